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


FUNCTION_WORDS = frozenset(
    stems("""
    a about actually after afternoon again ah all alright also am an and any anything are as at be
    because been before being both but by bye can can't could did didn't do does doesn't doing
    don't each else er even for from get go going good goodbye got great had has have haven't he
    hello her here hey hi him his hmm how huh i i'd i'll i'm i've if in into is isn't it it'll just
    kind know let like maybe me mean mhm might mm more morning much my no nope not now of off oh ok
    okay on only or other our out over please quite really right say see she should so some
    something sorry sort sound still sure than thank that the their them then there these they
    they're thing think this those to too uh um up us very was wasn't we we'll we're we've well
    were what when where which while who why will with won't would yeah yep yes you you'd you'll
    you're you've your
    """)
)
"""The stems of English words that are not about anything."""
