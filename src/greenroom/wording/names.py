"""What the names in a character file mean, as far as their words can tell."""

from __future__ import annotations

import re
from dataclasses import dataclass

from greenroom.domain import Domain, Fact, Topic
from greenroom.domain.knowledge import in_words
from greenroom.wording import lexicon
from greenroom.wording.grammar.english import MASS_NOUNS, MONTHS, PEOPLE
from greenroom.wording.meaning import Meaning, concept, literal

MAX_NAME = 80

_SELF = frozenset("me myself self himself herself themselves you yourself personal patient".split())
_PERSONAL = frozenset("name age job occupation address".split())
_YOURS = {"my": "your", "our": "your", "me": "you", "us": "you", "myself": "yourself", "i": "you"}
_NOT_NOUNS = frozenset("what when where who why how whether is has any smokes drives".split())
_THINGS = frozenset("number offer manner matter counter computer container shower corner".split())
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_CAPITALS = {word.lower(): word for word in (*_DAYS, *MONTHS) if word not in ("May", "March")}
_ABSTRACT = re.compile(r"(?:ity|tion|ness|ence|ance|ncy|ecy|acy|ety|dom|ing)$")
_HAS_DETERMINER = re.compile(r"(?:an?|the|no|some|more|less|my|your|his|her|their|\d\S*) ")


@dataclass(frozen=True, slots=True)
class About:
    """A fact's name and whose it is: all that the generator is told of a fact."""

    name: str
    owner: str
    """The topic as the character calls it, `me` for the character, or nothing."""


def about(domain: Domain, fact: Fact) -> About:
    topic = domain.topics[fact.topic]
    personal = not topic.mention and fact.called in _PERSONAL
    owner = "me" if personal or _is_self(domain, topic) else topic.called if topic.mention else ""
    return About(fact.called.strip(), owner)


def _is_self(domain: Domain, topic: Topic) -> bool:
    return bool(
        {topic.id.lower(), topic.called.lower()} & {*_SELF, (domain.spec.name or "").lower()}
    )


def is_wordable(name: str) -> bool:
    """Whether a name is a few plain words, and not a code such as `q17`."""
    return len(name) <= MAX_NAME and bool(re.fullmatch(r"(?:(?:[^\W\d_]|')+\b ?|\d+\b ?)+", name))


def is_noun(name: str) -> bool:
    """Whether a name is that of a thing, unlike `married` and `when he left`."""
    first, last = name.partition(" ")[0], name.rpartition(" ")[2]
    if first in _NOT_NOUNS or (
        last.endswith("ed") and not lexicon.classes(last) & {"verb"} and inflected_verb(last)
    ):
        return False
    return lexicon.lemma_of(last, "noun") is not None


def is_person(name: str) -> bool:
    """Whether a name such as `driver` asks for who, and not for what."""
    last = name.rpartition(" ")[2]
    stems = (stem for stem in (last[:-1], last[:-2], last[:-3]) if "verb" in lexicon.classes(stem))
    agent = any(last in lexicon.derived(stem, "agent") for stem in stems)
    return last in PEOPLE or (agent and last not in _THINGS)


def in_prose(domain: Domain, name: str) -> str:
    """A key in words, with the capitals that the scene and the calendar give them."""
    public = f"a {domain.spec.name} {domain.spec.scene}"
    capitals = {word.lower(): word for word in re.findall(r"(?<=[\w,] )[A-Z][a-z]+", public)}
    known = {low: word for low, word in capitals.items() if not lexicon.classes(low)} | _CAPITALS
    if in_words(name) == (domain.spec.name or "").lower():
        return domain.spec.name or ""
    return " ".join(known.get(word, word) for word in in_words(name).split())


def turned(text: str) -> str:
    """The character's words as the player would put them."""
    return re.sub(r"[\w']+", lambda word: _YOURS.get(word[0].lower(), word[0]), text)


def owner_of(fact: About, speaker: str) -> Meaning | None:
    """The topic as a noun phrase. `speaker` is how the character is spoken of: i or you."""
    if fact.owner == "me":
        return Meaning(speaker)
    return literal(turned(fact.owner) if speaker == "you" else fact.owner) if fact.owner else None


def attribute(fact: About, speaker: str) -> Meaning:
    """`the colour of the van`, or `my age`."""
    name, owner = fact.name, owner_of(fact, speaker)
    if own := re.match(r"(?:his|her|their|my) (?:own )?(.+)", name):
        name, owner = own[1], Meaning(speaker)
    elif fact.owner.startswith("my ") and lexicon.classes(fact.owner[3:]) and _is_abstract(fact):
        owner = Meaning(speaker)
    return noun(name.removeprefix("the "), det="the", poss=owner)


def _is_abstract(fact: About) -> bool:
    """The medicines of my health are just my medicines."""
    return fact.owner[3:] in ("health", "history", "life", "background", "lifestyle", "habits")


def noun(name: str, **roles: Meaning | str | None) -> Meaning:
    """A noun phrase whose number is that of the name."""
    *first, last = name.split()
    singular = "person" if last == "people" else lexicon.lemma_of(last, "noun") or last
    if singular != last and lexicon.plural(singular) == last and " " not in singular:
        return concept(" ".join([*first, singular]), number="plural", **roles)
    return concept(name, number="singular", **roles)


def indefinite(name: str) -> Meaning:
    """`a discount`, but `anonymity` and `no fine`."""
    last = name.rpartition(" ")[2]
    countable = "noun" in lexicon.classes(last) and last not in MASS_NOUNS
    if countable and not _ABSTRACT.search(last) and not _HAS_DETERMINER.match(name):
        name = f"{'an' if lexicon.takes_an(name) else 'a'} {name}"
    return as_it_stands(name)


def as_it_stands(text: str) -> Meaning:
    """Words that take no article and no preposition."""
    return literal(text).plus(("bare", literal("+")))


def inflected_verb(word: str) -> tuple[str, str] | None:
    """The lemma and tense of a word such as `arrived` or `smokes`."""
    if word in ("am", "is", "are", "was", "were"):
        return "be", "past" if word[0] == "w" else "present"
    if lemma := lexicon.lemma_of(word, "verb"):
        forms = lexicon.verb(lemma)
        if word in (lemma, forms.third, forms.past):
            return lemma, "present" if word in (lemma, forms.third) else "past"
    return None


def action(lemma: str, rest: str, **roles: Meaning | str | None) -> Meaning:
    """A verb with the words that follow it."""
    return concept(f"{lemma}-01", **roles, rest=as_it_stands(rest) if rest else None)
