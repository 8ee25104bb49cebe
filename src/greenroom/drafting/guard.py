"""Whether a model's wording may stand in for an authored line. In doubt, it may not.

A rephrasing keeps the line's names, numbers, negation, yes or no and kind of sentence. Each of its
other words that carries meaning has a near twin in the line and the other way round, and the
encoder finds the two alike as wholes.
"""

from __future__ import annotations

import re

from greenroom.text.encoder import Encoder
from greenroom.text.words import stem, words
from greenroom.understanding.negation import Negation
from greenroom.wording.grammar.english import NUMBERS
from greenroom.wording.lexicon import is_word

ALIKE = 0.75
"""The least cosine between a line and its rephrasing."""
TWIN = 0.6
"""The least cosine between two words that can replace each other."""
MAX_SMALL_TALK = 30

_NUMBERS = {word: str(value) for value, word in enumerate(NUMBERS)} | {
    word: word
    for word in "thirty forty fifty sixty seventy eighty ninety hundred thousand million billion "
    "dozen half quarter twice once first second third fourth fifth sixth seventh eighth ninth "
    "tenth hundreds thousands millions dozens".split()
}
_LIGHT = frozenset(
    "a an the this that these those it its there here is are was were be been being am do does did "
    "have has had will would can could shall to of in on at for with about as by from and but so "
    "or if then just really quite very well oh ah um hmm look see know mean actually honestly "
    "frankly simply please sorry afraid now anyway got get not no never don doesn didn isn aren "
    "wasn weren haven hasn hadn won wouldn couldn cannot yes yeah nope okay ok what which who how "
    "when where why some any i me my myself you your he him his she her we us our they them "
    "their".split()
)
_OPENERS = frozenset("hello hi hey thanks maybe perhaps nothing something anything ha".split())
_PEOPLE = {
    word: forms.split()[0]
    for forms in (
        "i me my mine myself",
        "you your yours",
        "he him his",
        "she her hers",
        "we us our",
        "they them their",
    )
    for word in forms.split()
}
# An encoder takes the words of each pair for twins.
_CONTRASTS = frozenset(
    "before after left right more less most least up down above below over under early late always "
    "often sometimes rarely better worse best worst mother father brother sister son daughter "
    "husband wife aunt uncle niece nephew man woman boy girl morning afternoon evening night "
    "yesterday today tomorrow second seconds minute minutes hour hours day days week weeks month "
    "months year years red green blue yellow black white grey brown orange purple pink high low "
    "hot cold open closed buy bought sell sold upper lower inside outside north south east west "
    "arm leg hand foot knee elbow".split()
)
_ANSWER = re.compile(r"\W*(?:(yes|yeah|yep)\b|(no|nope)\s*(?:[,.!;:—-]|$))", re.IGNORECASE)
_ASIDE = re.compile(r"\b(?:I'm afraid|I'm sorry|I mean|you see,|you know,)", re.IGNORECASE)
_MARKUP = re.compile(r"[<>*#`{}\[\]\n]|https?:|www\.")
_OUT_OF_ROLE = re.compile(r"\b(?:AI|language model|assistant|chatbot|role-?play\w*)\b")
_NEGATION = Negation((), english=True)


def names_in(text: str) -> set[str]:
    """The words with a capital that does not come from opening a sentence."""
    found = re.findall(r"(?<=[\w,;] )[^\W\d_]+", text)
    return {word.casefold() for word in found if word[0].isupper() and word != "I"}


def numbers_in(text: str) -> set[str]:
    """Each number, the small ones in digits however they were written."""
    return set(_numbers(text))


def _numbers(text: str) -> list[str]:
    text = re.sub(r"\b(?:no|this|that|the|which) one\b", "", text.casefold())
    found = re.findall(r"\d+(?:[.,:]\d+)*|[^\W\d]+", text)
    numbers = (word for word in found if word[0].isdigit() or word in _NUMBERS)
    return list(dict.fromkeys(_NUMBERS.get(word) or word.replace(",", "") for word in numbers))


def added(draft: str, known: str) -> str | None:
    """The name or number that `draft` has and `known` lacks, as the end of a sentence."""
    if names := names_in(draft) - set(_bare(known)):
        return f"added the name '{min(names).title()}'"
    if numbers := numbers_in(draft) - numbers_in(known):
        return f"added the number {min(numbers)}"
    return None


def rephrasing_fault(line: str, draft: str, encoder: Encoder) -> str | None:
    """Why `draft` cannot replace `line`, or None if it can."""
    if not words(draft):
        return "was empty"
    if fault := added(draft, line):
        return fault
    if len(draft) > 2 * len(line) + 40 or set(_MARKUP.findall(draft)) - set(_MARKUP.findall(line)):
        return "was more than a spoken line"
    ours, theirs = _bare(line), _bare(draft)
    if lost := (names_in(line) - set(theirs)) | (numbers_in(line) - numbers_in(draft)):
        return f"dropped '{min(lost)}'"
    if _answer(line) != _answer(draft) or _negations(line) != _negations(draft):
        return "changed a yes, a no or a negation"
    if ("?" in line) != ("?" in draft):
        return "added or dropped a question"
    if _people(line) != _people(draft):
        return "changed who is spoken of"
    if _numbers(line) != _numbers(draft):
        return "changed the order of the numbers"
    if word := _without_twin(theirs, ours, encoder):
        return f"added '{word}'"
    if word := _without_twin(ours, theirs, encoder):
        return f"dropped '{word}'"
    if encoder.encode_one(line) @ encoder.encode_one(draft) < ALIKE:
        return "changed the meaning"
    return None


def small_talk_fault(draft: str, known: str) -> str | None:
    """Why `draft` is more than small talk, given the scene and what the character has said."""
    if not words(draft):
        return "was empty"
    if fault := added(draft, known):
        return fault
    for word in re.findall(r"\b[A-Z][a-z]+", draft):
        # The first word of a sentence is a name if English has no such word.
        if not (word.lower() in {*_LIGHT, *_OPENERS, *_bare(known)} or is_word(word.lower())):
            return f"added the name '{word}'"
    if _OUT_OF_ROLE.search(draft):
        return "stepped out of the role"
    if len(words(draft)) > MAX_SMALL_TALK or _MARKUP.search(draft):
        return "was more than a spoken line"
    if _answer(draft):
        return "answered yes or no"
    return None


def _bare(text: str) -> list[str]:
    return [word.partition("'")[0] for word in words(text)]


def _answer(text: str) -> int | None:
    return match.lastindex if (match := _ANSWER.match(text)) else None


def _negations(text: str) -> int:
    return sum(word in _NEGATION.cues for word in _NEGATION.read(text).text.split())


def _people(text: str) -> list[str]:
    """Who is spoken of, in the order of first mention."""
    said = _bare(_ASIDE.sub("", text.replace("’", "'")))
    return list(dict.fromkeys(_PEOPLE[word] for word in said if word in _PEOPLE))


def _without_twin(these: list[str], those: list[str], encoder: Encoder) -> str | None:
    stems = set(map(stem, those))
    spare = [word for word in set(those) - set(these) if word not in _LIGHT | _CONTRASTS]
    for word in these:
        if word in _LIGHT or word in _NUMBERS or word.isdigit() or stem(word) in stems:
            continue
        if word in _CONTRASTS:
            return word
        vector = encoder.encode_one(word)
        # Rare words, such as two medicines, look alike to an encoder.
        twins = (
            other for other in spare if _is_common(word, encoder) and _is_common(other, encoder)
        )
        if all(vector @ encoder.encode_one(other) < TWIN for other in twins):
            return word
    return None


def _is_common(word: str, encoder: Encoder) -> bool:
    """Whether the encoder has the word as one token, between its two marks."""
    return len(encoder.tokens(word)) <= 3
