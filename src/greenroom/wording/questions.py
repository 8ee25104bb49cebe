"""Questions that a player might ask about a fact, generated from its name, values and lines.

A secret fact gets questions from its name alone. Were its values or lines used, a player could
learn them by trying which questions are understood.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from greenroom.domain import Domain
from greenroom.domain.everyday import is_english
from greenroom.errors import GreenroomError, suggest
from greenroom.wording import lexicon
from greenroom.wording.grammar.english import PRONOUNS
from greenroom.wording.graphs import parse_graphs
from greenroom.wording.meaning import UNKNOWN, Meaning, concept, literal
from greenroom.wording.names import (
    About,
    about,
    action,
    as_it_stands,
    attribute,
    in_prose,
    inflected_verb,
    is_noun,
    is_person,
    is_wordable,
    noun,
    owner_of,
    turned,
)
from greenroom.wording.realizer import builtin_realizer

MAX_CLAUSES = 3

_YOU = Meaning("you")
_CLAUSE_NAME = re.compile(r"(when|where|why|what|who|how(?: \w+)?) (he|she|they|i|it) (.+)", re.I)
_STATEMENT = re.compile(r"(I|We|He|She|It|They|(?:My|The|Our) \w+)(?: |(?='))([\w' -]+)")
_SPELLED_OUT = {"'m ": "am ", "'ve ": "have ", "'re ": "are ", "'s ": "is "}
_SKIPPED = re.compile(r"\b(?:never|always|just|only|usually|really|not) |^last |n't\b")
_AFFIRMED = {"no": "any", "nothing": "anything", "nobody": "anybody", "none": "any"}


def propose_questions(domain: Domain, fact: str) -> dict[str, list[str]]:
    """Questions for the fact's `whq` act and for its values' `ynq` acts. None if not in English."""
    if fact not in domain.facts:
        raise GreenroomError(f"There is no fact '{fact}'. {suggest(fact, domain.facts)}")
    if not is_english(domain.spec.language):
        return {}
    found = domain.facts[fact]
    named = about(domain, found)
    proposed = {f"whq:{fact}": list(_about_name(named))}
    if not found.secrets:
        entry = domain.spec.topics[found.topic].facts[str(found.keys[-1])]
        for line in entry.say[:1]:
            proposed[f"whq:{fact}"] += _about_line(line.text)
        for name, value in entry.values.items():
            questions = list(_about_value(named, in_prose(domain, name)))
            questions += _about_line(value.say[0].text)[:1] if value.say and value.truthful else ()
            proposed[f"ynq:{fact}={name}"] = questions
    return {act: list(dict.fromkeys(texts)) for act, texts in proposed.items() if texts}


def _worded(meanings: Iterator[Meaning]) -> tuple[str, ...]:
    realizer, now = builtin_realizer(), ("tense", literal("present"))
    return tuple(realizer.realize(m if m.get("tense") else m.plus(now))[0].text for m in meanings)


@lru_cache(maxsize=2**13)
def _about_name(fact: About) -> tuple[str, ...]:
    return _worded(_name_meanings(fact)) if is_wordable(fact.name) else ()


@lru_cache(maxsize=2**13)
def _about_value(fact: About, value: str) -> tuple[str, ...]:
    if not (is_wordable(fact.name) and is_wordable(value)) or value in ("yes", "no", "none"):
        return ()
    return _worded(_value_meanings(fact, value))


@lru_cache(maxsize=2**13)
def _about_line(line: str) -> tuple[str, ...]:
    return _worded(_line_meanings(line))


def _name_meanings(fact: About) -> Iterator[Meaning]:
    name, owner = fact.name, owner_of(fact, "you")
    last, clause = name.rpartition(" ")[2], _CLAUSE_NAME.fullmatch(name)
    for names, meaning in _attributes():
        if last in names and not clause:
            yield _filled(meaning, owner or Meaning("it"))
    if clause:
        subject = (owner or Meaning("it")) if clause[2] == "it" else _YOU
        if event := _event(subject, clause[3]):
            yield event.plus(("ARG1", concept(UNKNOWN, word=clause[1].lower())))
    elif is_noun(name) or not (lexicon.classes(last) or inflected_verb(last)):
        yield from _noun_meanings(fact, owner)
    elif "adj" not in lexicon.classes(name) and (event := _event(_YOU, name)):
        yield event.plus(("mode", literal("interrogative")))
        yield event.plus(("time", Meaning(UNKNOWN)))
    else:
        yield literal(name).plus(("domain", owner or _YOU), ("mode", literal("interrogative")))


def _noun_meanings(fact: About, owner: Meaning | None) -> Iterator[Meaning]:
    thing, word = attribute(fact, "you"), "who" if is_person(fact.name) else "what"
    yield concept(UNKNOWN, word=word, domain=thing)
    if thing.text("poss") != "you":
        yield concept(UNKNOWN, word=word, domain=thing.without("poss"))
    yield action("tell", "me about", ARG0=_YOU, mode="imperative").plus(("op", thing))
    if thing.text("number") == "plural":
        some = noun(fact.name, det="any")
        yield concept(
            "have-03", ARG0=thing.get("poss") or owner or _YOU, ARG1=some, mode="interrogative"
        )


def _value_meanings(fact: About, value: str) -> Iterator[Meaning]:
    thing, owner = attribute(fact, "you"), owner_of(fact, "you")
    asking = ("mode", literal("interrogative"))
    if thing.text("number") == "plural":
        holder = thing.get("poss") or _YOU
        yield concept("have-03", ARG0=holder, ARG1=as_it_stands(value)).plus(asking)
        return
    if is_noun(fact.name):
        yield literal(value).plus(("domain", thing), asking)
    if owner and "adj" in lexicon.classes(value):
        yield literal(value).plus(("domain", owner), asking)


def _line_meanings(line: str) -> Iterator[Meaning]:
    """`I sold the boat.` answers `Did you sell the boat?`"""
    clauses = re.split(r"[.,;:!?]\s*(?:and |but )?| (?:and|but) ", line.replace("’", "'")[:500])
    found = (match for clause in clauses if (match := _STATEMENT.fullmatch(clause)))
    for match, _ in zip(found, range(MAX_CLAUSES), strict=False):
        who, rest = turned(match[1].lower()).replace("we", "you", match[1] == "We"), match[2]
        for short, long in _SPELLED_OUT.items():
            rest = long + rest.removeprefix(short) if rest.startswith(short) else rest
        subject = Meaning(who) if who in PRONOUNS else literal(who)
        rest = " ".join(_AFFIRMED.get(word, word) for word in turned(rest).split())
        if (event := _event(subject, rest)) and event.get("rest"):
            yield event.plus(("mode", literal("interrogative")))


def _event(subject: Meaning | None, words: str) -> Meaning | None:
    first, _, rest = _SKIPPED.sub("", words).partition(" ")
    if (verb := inflected_verb(first)) is None or first in ("can", "will"):
        return None
    lemma, tense = verb
    following, _, after = rest.partition(" ")
    done = lexicon.lemma_of(following, "verb")
    if lemma == "do" and following == done:
        return action(following, after, ARG0=subject, tense=tense)
    if lemma == "have" and done and following == lexicon.verb(done).participle != done:
        return action(done, after, ARG0=subject, tense=tense, aspect="perfect")
    return action(lemma, rest, ARG0=subject, tense=tense)


@cache
def _attributes() -> list[tuple[list[str], Meaning]]:
    graphs = parse_graphs(Path(__file__).with_name("attributes.amr").read_text(encoding="utf-8"))
    return [(graph.id.split(), graph.meaning) for graph in graphs]


def _filled(node: Meaning, owner: Meaning) -> Meaning:
    if node.concept == "owner":
        return owner
    return replace(node, edges=tuple((role, _filled(child, owner)) for role, child in node.edges))
