"""Lines for the character's acts that have none, generated from their names.

A line says only what its act says. Acts that manage the dialogue keep their templates.
"""

from __future__ import annotations

from greenroom.domain import Act, Domain
from greenroom.wording import lexicon
from greenroom.wording.grammar.english import MEN, WOMEN
from greenroom.wording.meaning import UNKNOWN, Meaning, concept, literal
from greenroom.wording.names import (
    About,
    about,
    action,
    as_it_stands,
    attribute,
    in_prose,
    indefinite,
    inflected_verb,
    is_noun,
    is_person,
    is_wordable,
    noun,
    owner_of,
)
from greenroom.wording.realizer import builtin_realizer

VARIETY = 1.0

_I, _YOU = Meaning("i"), Meaning("you")
_USUALLY_VERBS = frozenset(
    "go keep stay get see take make pay leave buy sell find help stop call talk sleep meet "
    "return move drop save give show drive walk quit".split()
)
_WORKERS = (
    "er",
    "or",
    "ist",
    "ian",
    "ant",
    "man",
    "ic",
    "nurse",
    "chef",
    "clerk",
    "guard",
    "student",
)
_NOW = ("tense", literal("present"))


def generate_line(domain: Domain, act: Act, *, seed: int = 0, heard: str = "") -> str | None:
    """A wording of the act, or None where its names do not make a safe sentence."""
    meanings = meanings_of(domain, act)
    realizer = builtin_realizer()
    texts = [
        realizer.realize(each, variety=VARIETY, seed=seed, heard=heard)[0].text for each in meanings
    ]
    return " ".join(texts) or None


def meanings_of(domain: Domain, act: Act) -> list[Meaning]:
    """What the act says, a meaning for each sentence."""
    name = in_prose(domain, act.subject.rpartition("=")[2])
    if not is_wordable(name):
        return []
    if act.type == "assert" and act.fact and "=" in act.subject:
        fact = about(domain, act.fact)
        if not is_wordable(fact.name):
            return []
        stated = _statement(fact, name, several=len(act.fact.truths) > 1)
        return [stated if stated.get("tense") else stated.plus(_NOW)] if stated else []
    if act.type == "goal":
        return [concept("want-01", ARG0=_I, ARG1=_wanted(name, _I)).plus(_NOW)]
    if act.type == "offer":
        if (offered := _wanted(name, _I)).is_frame:
            proposal = offered.plus(("modal", literal("can")))
        else:
            proposal = concept("offer-01", ARG0=_I, ARG1=offered, modal="can")
        return [
            proposal.plus(_NOW),
            concept("agree-01", ARG0=_YOU, mode="interrogative").plus(_NOW),
        ]
    if act.type == "elicit-offer":
        promise = concept("promise-01", ARG0=_YOU, ARG1=_wanted(name, _YOU), modal="can")
        return [promise.plus(("mode", literal("interrogative")), _NOW)]
    if act.type == "ask" and is_noun(name):
        answers = domain.spec.questions[act.subject].answers
        if "yes" not in answers and "no" not in answers:
            return [concept(UNKNOWN, domain=noun(name, det="the", poss=_YOU)).plus(_NOW)]
    return []


def _wanted(name: str, doer: Meaning) -> Meaning:
    """`go home` as something to do, and `discount` as something to have."""
    first, _, rest = name.partition(" ")
    kinds = lexicon.classes(first)
    if "verb" in kinds and "adj" not in kinds and ("noun" not in kinds or first in _USUALLY_VERBS):
        return action(first, rest, ARG0=doer, form="to")
    return indefinite(name)


def _statement(fact: About, value: str, *, several: bool) -> Meaning | None:
    owner = owner_of(fact, "i")
    if value in ("yes", "no", "true", "false"):
        return _yes_or_no(fact.name, owner, "-" if value in ("no", "false") else None)
    if not is_noun(fact.name):
        return None
    subject = attribute(fact, "i")
    if value in ("none", "nothing"):
        lacking = subject.without("poss", "det").plus(("det", literal("no")))
        holder = subject.get("poss")
        return concept("have-03", ARG0=holder, ARG1=lacking) if holder else lacking
    if fact.name == "age" and owner and value.isdigit():
        return literal(f"{value} years old" if value != "1" else "one").plus(("domain", owner))
    if fact.name in ("job", "occupation", "profession") and owner and value.endswith(_WORKERS):
        return indefinite(value).plus(("domain", owner))
    if fact.name.endswith("name"):
        value = value.title()
    elif value in MEN | WOMEN or (is_person(fact.name) and "noun" in lexicon.classes(value)):
        value = f"the {value}"
    if several or subject.text("number") == "plural":
        plural = subject.without("number").plus(("number", literal("plural")))
        return concept("include-01", ARG0=plural, ARG1=as_it_stands(value))
    return literal(value).plus(("domain", subject))


def _yes_or_no(name: str, owner: Meaning | None, polarity: str | None) -> Meaning | None:
    first, _, rest = name.partition(" ")
    verb = inflected_verb(first)
    if owner is None:
        return None
    if not rest and ("adj" in lexicon.classes(name) or (verb and verb[1] == "past")):
        return literal(name).plus(*concept("", domain=owner, polarity=polarity).edges)
    if verb and first in ("smokes", "drinks", "drives", "works", "exercises", "has", "is"):
        return action(verb[0], rest, ARG0=owner, polarity=polarity)
    return None
