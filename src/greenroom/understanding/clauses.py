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
_ASKING = re.compile(
    rf"{_START}(?:{_AUXILIARY}(?:n.?t)? (?:i|we|{_SUBJECT})\b|{_WH}\b(?! about)(?:.*\?\W*|\W*)$"
    rf"|{_WH} {_AUXILIARY}\b)",
    re.IGNORECASE,
)
_TAG = re.compile(rf", {_AUXILIARY} (?:you|he|she|it|they|there)\W*$", re.IGNORECASE)
_FOLLOW_UP = re.compile(
    rf"{_START}(who|why|when|where|what time|how (?:much|many|long|often))"
    r"(?: not| (?:is|was) that|.s that)?(?:,? (?:exactly|then|roughly))?\W*",
    re.IGNORECASE,
)
_DOUBT = re.compile(
    rf"{_START}(?:i (?:just |really )?(?:do|can) ?(?:no|n.?|.?)t (?:believe|buy) (?:you|that|it)"
    r"|are you (?:quite |really |absolutely )?(?:sure|certain)(?: (?:about|of) that)?"
    r"|is that (?:really )?(?:true|so)|really(?=\?)|i doubt (?:that|it)"
    r"|you(?:.?re| are) lying|that(?:.?s| is) (?:not true|a lie))\W*",
    re.IGNORECASE,
)
_COMMITMENT = re.compile(
    rf"{_START}(?:what if we|(?:i|we)(?:.ll|.d| (?:will|would|can|could|promise|guarantee)))"
    r"\b(?!.t\b|.*\b(?:like|ask|know|wonder|hear|talk)\b)",
    re.IGNORECASE,
)
_ANOTHER = re.compile(r"\b(?:he|him|his|she|her)\b", re.IGNORECASE)
_LISTENER = re.compile(r"\byou(?:r|rs|rself)?\b", re.IGNORECASE)
_JOINT = re.compile(r",? (?:and|plus) |, ", re.IGNORECASE)
_OBJECT = re.compile(r"\b(?:all (?:of )?)?(?:the|your|his|her|their)\b", re.IGNORECASE)
_THING = re.compile(rf"{_OBJECT.pattern} \w+(?: too| as well)?\W*", re.IGNORECASE)


def split_clauses(text: str) -> list[str]:
    """The parts of an utterance that could each be an act."""
    text = " ".join(text.split())
    parts = [part for part in _BOUNDARY.split(text, MAX_CLAUSES - 1) if part]
    if len(parts) == 1 and (pair := _PAIR.fullmatch(text)):
        return [f"{pair[1]} {pair[2]}?", f"{pair[1]} {pair[3]}?"]
    return parts


def split_conjuncts(text: str) -> list[str]:
    """The parts of a statement like "We'll keep the staff and the name", each made whole."""
    parts = [part for part in _JOINT.split(text, MAX_CLAUSES - 1) if part]
    for index, part in enumerate(parts[1:]):
        if _THING.fullmatch(part) and (start := _OBJECT.search(parts[index], 1)):
            parts[index + 1] = parts[index][: start.start()] + part
    return parts


def is_question(text: str) -> bool:
    """Whether it has a question's word order, so that it is no yes, no or "I see"."""
    return _ASKING.match(text) is not None


def has_tag(text: str) -> bool:
    """Whether it ends like "You wouldn't take less, would you?", and so denies nothing."""
    return _TAG.search(text) is not None


def follow_up(text: str) -> str | None:
    """The question word, if that is all there is, as in "Who?" and "How long, exactly?"."""
    return match[1].casefold() if (match := _FOLLOW_UP.fullmatch(text)) else None


def is_doubt(text: str) -> bool:
    """Whether it does nothing but doubt what was said."""
    return _DOUBT.fullmatch(text) is not None


def is_commitment(text: str) -> bool:
    """Whether speakers say what they will do, other than ask."""
    return _COMMITMENT.match(text) is not None


def speaks_of_another(text: str) -> bool:
    """Whether it is about a "he" or a "she", and not about the listener."""
    return bool(_ANOTHER.search(text)) and not _LISTENER.search(text)


def addresses_listener(text: str) -> bool:
    """Whether it is about the listener, and not about a "he" or a "she"."""
    return bool(_LISTENER.search(text)) and not _ANOTHER.search(text)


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
