"""English word classes, inflection and derivation, from LemmInflect's tables.

The tables are searched as sorted lines. Importing the library and letting it parse them would
take longer than a character has for its first reply.
"""

from __future__ import annotations

import gzip
import re
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from greenroom.errors import GreenroomError

_PLURALS = {"person": "people", "fish": "fish"}
_NOUN_ENDINGS = "ation ion ition ment ance ence al ure y ness ity ing".split()
_ADJECTIVE_ENDINGS = "y ful ous ent ive".split()
_IRREGULAR = {
    kind: dict(pair.split(":") for pair in pairs.split())
    for kind, pairs in {
        "noun": "die:death live:life think:thought sing:song speak:speech know:knowledge "
        "fly:flight see:sight choose:choice believe:belief lose:loss prove:proof grow:growth "
        "laugh:laughter explain:explanation describe:description decide:decision sell:sale "
        "succeed:success respond:response advise:advice weigh:weight true:truth strong:strength "
        "beautiful:beauty endanger:danger long:length high:height marry:marriage steal:theft "
        "analyze:analysis behave:behaviour complain:complaint conclude:conclusion bear:birth "
        "produce:production reduce:reduction solve:solution permit:permission opine:opinion",
        "adj": "hunger:hungry anger:angry fear:afraid shame:ashamed sleep:asleep",
    }.items()
}


class Verb(NamedTuple):
    base: str
    past: str
    participle: str
    gerund: str
    third: str


@cache
def _table(name: str) -> list[str]:
    if not ((spec := find_spec("lemminflect")) and spec.origin):
        raise GreenroomError("The package lemminflect is missing. Install greenroom again.")
    path = Path(spec.origin).with_name("resources") / f"{name}_lu.csv.gz"
    return sorted(gzip.decompress(path.read_bytes()).decode().split("\n"))


@lru_cache(maxsize=2**16)
def _entries(name: str, word: str) -> dict[str, list[str]]:
    """For each class of the word, the commonest spelling of each form."""
    lines, found = _table(name), {}
    index = bisect_left(lines, f"{word},")
    while index < len(lines) and lines[index].startswith(f"{word},"):
        _, kind, *forms = lines[index].strip().split(",")
        found[kind] = [form.partition("/")[0] for form in forms]
        index += 1
    return found


def classes(lemma: str) -> frozenset[str]:
    """Those of noun, verb, adj and adv that the lemma can be."""
    return frozenset(_entries("infl", lemma))


def is_word(word: str) -> bool:
    """Whether it is a form of some noun, verb, adjective or adverb."""
    return bool(_entries("lemma", word))


def lemma_of(word: str, kind: str) -> str | None:
    """The lemma of an inflected word, if it can be of that class."""
    return _entries("lemma", word).get(kind, [None])[0]


def plural(noun: str) -> str:
    return _PLURALS.get(noun) or _entries("infl", noun).get("noun", [""])[0] or _with_s(noun)


def is_plural(noun: str) -> bool:
    return noun == "people" or (lemma_of(noun, "noun") or noun) != noun


@lru_cache(maxsize=2**14)
def verb(lemma: str) -> Verb:
    if lemma == "be":
        return Verb("be", "was", "been", "being", "is")
    forms = _entries("infl", lemma).get("verb", [])
    if len(forms) == 4 and forms[0] and all(forms[2:]):
        return Verb(lemma, forms[0], forms[1] or forms[0], *forms[2:])
    past = _suffixed(lemma, "ed")
    return Verb(lemma, past, past, _suffixed(lemma, "ing"), _with_s(lemma))


def compared(adjective: str, degree: str) -> str:
    """The adjective with `more` or `most`, as one word if it is short."""
    entries = _entries("infl", adjective)
    forms = entries.get("adj") or entries.get("adv") or []
    short = len(re.findall(r"[aeiou]+", adjective.rstrip("e"))) < 2 or adjective.endswith("y")
    return (short and len(forms) == 2 and forms[degree == "most"]) or f"{degree} {adjective}"


@lru_cache(maxsize=2**14)
def derived(lemma: str, kind: str) -> tuple[str, ...]:
    """The nouns, adjectives, adverbs or agents made from a lemma, the likeliest first."""
    if kind == "adv":
        bases = (lemma, *derived(lemma, "adj"), verb(lemma).participle)
        made = [
            re.sub(r"(?<=[^aeiou])y$", "i", re.sub(r"(?<=[bp])le$", "", b)) + "ly" for b in bases
        ]
        made += [f"{lemma}ally", "truly" * (lemma == "true")]
    else:
        endings = {"noun": _NOUN_ENDINGS, "adj": _ADJECTIVE_ENDINGS, "agent": ["er", "or"]}[kind]
        made = [_IRREGULAR.get(kind, {}).get(lemma, "")]
        made += [_suffixed(lemma, ending) for ending in endings if len(lemma) > 3]
        made += [verb(lemma).gerund[:-3] + "er"] if kind == "agent" else []
    if kind == "noun" and lemma.endswith("ate") and not classes(lemma):
        return (_suffixed(lemma, "ion"),)  # A technical verb that the tables lack.
    wanted = "noun" if kind == "agent" else kind
    return tuple(dict.fromkeys(word for word in made if word and wanted in classes(word)))


def takes_an(word: str) -> bool:
    return bool(
        re.match(r"(?!uni(?![mn])|us[eu]|ut[ei]|eu|one\b|once)[aeiou8]|hour|hon[eo]|heir", word)
    )


def _suffixed(stem: str, ending: str) -> str:
    if ending[0] in "aeiouy" and stem.endswith("e") and not stem.endswith("ee"):
        return stem[:-1] + ending
    return (stem if ending[0] == "i" else re.sub(r"(?<=[^aeiou])y$", "i", stem)) + ending


def _with_s(word: str) -> str:
    return _suffixed(word, "es") if re.search(r"(?:[sxz]|[cs]h|[^aeiou]y)$", word) else f"{word}s"
