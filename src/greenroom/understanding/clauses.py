"""The shape of an utterance: its clauses, and whether it leans on the topic. The cues are English;
in other languages only sentence ends count."""

from __future__ import annotations

import re

MAX_CLAUSES = 6

_WH = r"(?:who|whom|whose|what|when|where|why|how|which)"
_AUXILIARY = r"(?:is|are|was|were|do|does|did|have|has|had|can|could|will|would|should)"
_SUBJECT = r"(?:you|your|it|he|she|they|there|that|this|the|any\w*|some\w+)"
_QUESTION = rf"(?:{_WH}\b|{_AUXILIARY} {_SUBJECT} \w)"
_TITLES = r"(?<!\bmr)(?<!\bmrs)(?<!\bms)(?<!\bdr)(?<!\bst)(?<!\bprof)(?<!\b\w)"
_BOUNDARY = re.compile(
    rf"(?:(?<=[?!;]) |(?<=[。？！])|{_TITLES}\. )(?=\W*\w)"
    rf"|,? (?:and|also|and also) (?={_QUESTION})"
    rf"|, but | but (?=(?:i|we)\b|{_QUESTION})"
    rf"|, (?:so |now )?(?={_QUESTION})",
    re.IGNORECASE,
)
_PAIR = re.compile(  # "Do you smoke or drink?" asks two things.
    rf"({_AUXILIARY} you(?: ever| have| had| noticed| feel| felt)*(?: any)?|any)"
    r" (\w+(?: \w+){0,2}) (?:or|and) (\w+(?: \w+){0,2})\W*",
    re.IGNORECASE,
)
_START = r"\W*(?:(?:and|so|but|okay|ok|well|then|now|also|alright|please)\W+)*"
_OPEN = re.compile(rf"{_START}{_WH}\b(?! about)", re.IGNORECASE)
_REQUEST = re.compile(
    rf"{_START}(?:{_WH}|{_AUXILIARY}(?:n.?t)?|any\w*|tell|describe|explain|give|may)\b|.*[?？]\W*$",
    re.IGNORECASE,
)
_PRONOUN = re.compile(r"\b(?:he|him|his|she|her|it|its|they|them|their)\b", re.IGNORECASE)
_FRAGMENT = re.compile(r"\W*(?:and|what about|how about)\b", re.IGNORECASE)


def split_clauses(text: str) -> list[str]:
    """The parts of an utterance that could each be an act."""
    text = " ".join(text.split())
    parts = [part for part in _BOUNDARY.split(text, MAX_CLAUSES - 1) if part]
    if len(parts) == 1 and (pair := _PAIR.fullmatch(text)):
        return [f"{pair[1]} {pair[2]}?", f"{pair[1]} {pair[3]}?"]
    return parts


def is_request(text: str) -> bool:
    """Whether it is put as a question or a request, with or without a question mark."""
    return _REQUEST.match(text) is not None


def is_open_question(text: str) -> bool:
    """Whether it begins with who, what, when or the like, so that yes is no answer to it."""
    return _OPEN.match(text) is not None


def leans_on_topic(text: str) -> bool:
    """Whether it is as short and unanchored as "and his name?"."""
    return len(text.split()) <= 8 and bool(_FRAGMENT.match(text) or _PRONOUN.search(text))


def with_topic(text: str, topic: str) -> str:
    """The utterance with the topic spelt out."""
    named, count = _PRONOUN.subn(lambda _: topic, text, count=1)
    return named if count else f"{text.rstrip('?. ')} of {topic}?"
