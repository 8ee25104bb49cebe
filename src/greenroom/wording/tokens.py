"""Text as the tokens that the language model counts, and tokens as text again."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

_TOKEN = re.compile(r"\w+(?=n't\b)|n't\b|'(?:s|m|d|ll|re|ve)\b|\d+(?:[.,:]\d+)+|\w+|\.\.\.|[^\w\s]")
_SENTENCE_END = re.compile(r"(?<=[.?!])(?<!\b[A-Z]\.)(?<!\b[DM][rs]\.)(?<!Mrs\.)\s+(?=[A-Z\"“])")
_MARKS = frozenset(",.?!:;")


def tokenize(text: str) -> list[str]:
    """Lower-case words and marks. A contraction is two tokens: `do n't`, `van 's`."""
    text = text.lower().replace("’", "'").replace("“", '"').replace("”", '"')
    return _TOKEN.findall(text.replace("cannot", "can not"))


def sentences(text: str) -> Iterator[list[str]]:
    """The tokens of each sentence in a paragraph or a turn."""
    return filter(None, map(tokenize, _SENTENCE_END.split(text)))


def is_tokenized(texts: Sequence[str]) -> bool:
    """Whether these texts mostly set their last mark apart, as tokenised corpora do."""
    endings = [match[1] for text in texts if (match := re.search(r"(.)[.?!]\W*$", text[-20:]))]
    return 2 * endings.count(" ") > len(endings)


def detokenize(tokens: Sequence[str], *, spaced: bool = False) -> str:
    """A sentence with its capitals. `spaced` leaves the marks and contractions apart."""
    text, capital, quoting, glued, last = "", True, False, True, ""
    for index, token in enumerate(tokens):
        if token == "," and (
            not last or last in _MARKS or _MARKS & {*tokens[index + 1 : index + 2]}
        ):
            continue
        closes = token == '"' and quoting
        attached = closes or token in _MARKS or token in ("n't", "'s", "'", "%")
        attached = attached or (last, token) == ("can", "not")
        word = token[0].upper() + token[1:] if capital or token == "i" else token
        text += word if not text or (not spaced and (glued or attached)) else f" {word}"
        quoting ^= token == '"'
        glued = token == '"' and quoting
        capital = glued or token in (".", "?", "!")
        last = token
    return text
