"""Text as words and stems."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

import Stemmer

# Chinese and Japanese put no spaces between words, so each character stands for one.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_LETTERS = rf"[^\W_{_UNSPACED}]+"
_WORD = re.compile(rf"{_LETTERS}(?:'{_LETTERS})*|[{_UNSPACED}]")


def words(text: str) -> list[str]:
    """The words in lower case, without punctuation. A contraction stays one word."""
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold().replace("’", "'"))


@lru_cache(maxsize=2**16)
def stem(word: str) -> str:
    """The English Snowball stem of a lower-case word."""
    # A stemmer cannot be shared between threads, and costs little to make.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def stems(text: str) -> list[str]:
    """The stem of each word."""
    return list(map(stem, words(text)))
