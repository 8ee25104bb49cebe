"""Find a secret's wording in text that a player can get without unlocking it. A heuristic.

A secret's telling words are those of its true lines, less function words, the words of the
questions that ask for it, and those of its lies. An open text is suspect if it holds

- most of the telling words of one of the secret's sentences, or a long run of its words;
- or its key words: the name of a true value that the lines use too, all that a short line tells,
  or a name or a number that is said nowhere else.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from greenroom.checking.findings import finding
from greenroom.checking.lines import authored_lines
from greenroom.domain import Act, Domain, Fact
from greenroom.domain.conditions import Mark, Node, Not
from greenroom.domain.knowledge import in_words
from greenroom.domain.source import Keys
from greenroom.errors import Problem
from greenroom.manager.prover import Prover
from greenroom.manager.prover.causes import permitted
from greenroom.manager.prover.logic import TRUE, every, may_hold, some
from greenroom.text.phrases import listed
from greenroom.text.words import FUNCTION_WORDS, stem, stems, words

MOST = 0.6
"""The share of a sentence's telling words that an open text must hold, if that is three or more."""
RUN = 3
"""So many telling words in a row are a quotation, however long the sentence."""
RARE = 4
"""A word in more open texts than this is common knowledge, and no key word."""

_SENTENCE_END = re.compile(r"(?<=[.?!…])\s+")
_NAME_OR_NUMBER = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+|\b\d{3,}\b")


@dataclass
class Open:
    """A text that a player may get while `gate` holds."""

    what: str
    text: str
    keys: Keys
    gate: Node = TRUE

    @cached_property
    def content(self) -> list[str]:
        return _content(self.text)


def check_wording(prover: Prover) -> Iterator[Problem]:
    domain = prover.manager.domain
    hidden = [fact for fact in domain.facts.values() if fact.secrets]
    texts = list(_open_texts(prover)) if hidden else []
    holders = defaultdict[str, set[int]](set)
    for index, text in enumerate(texts):
        for word in text.content:
            holders[word].add(index)
    asked = defaultdict[str, list[str]](list)
    for act in domain.player_acts.values():
        if act.type == "whq" and act.fact:
            asked[act.fact.id] += act.examples
    reported: set[int] = set()
    for fact in hidden:
        wording = _Wording(domain, fact, asked[fact.id], holders)
        barred = every(Not(Mark(fact.told)), Not(permitted(fact)))
        suspects = {index for word in wording.spelling for index in holders.get(word, ())}
        for index in sorted(suspects - reported):
            text = texts[index]
            shared = wording.shared_with(text)
            if shared and may_hold(every(text.gate, barred), prover.causes.ranges):
                reported.add(index)
                quoted = listed([f"'{wording.spelling[word]}'" for word in shared[:6]])
                message = f"{text.what} may give away {fact.id}: both have {quoted}."
                fix = "Reword it"
                if isinstance(text.keys[-1], int):
                    fix += f", or give the line `when: {fact.told}`"
                fix += ". This is a heuristic, so it may be harmless."
                yield finding(domain, text.keys, "wording-leak", message, fix)


class _Wording:
    def __init__(
        self, domain: Domain, fact: Fact, questions: list[str], holders: dict[str, set[int]]
    ) -> None:
        acts = [domain.character_acts[id] for id in fact.truths]
        lines = [line.text for act in acts for line in act.lines + act.confess]
        lies = domain.character_acts[fact.lie].lines if fact.lie else ()
        known = " ".join([in_words(fact.id), *questions, *(line.text for line in lies)])
        self.known = set(_content(known))
        values = [in_words(act.subject.partition("=")[2]) for act in acts]
        # A value with no lines is spoken by its name.
        lines += (value for value, act in zip(values, acts, strict=True) if not act.lines)
        self.spelling = {stem(word): word for line in lines for word in words(line)[::-1]}
        sentences = (sentence for line in lines for sentence in _SENTENCE_END.split(line))
        self.sentences = [self._telling(_content(sentence)) for sentence in sentences]
        names = _content(" ".join(_NAME_OR_NUMBER.findall(" . ".join(lines))))
        self.keys = [[name] for name in self._telling(names) if len(holders.get(name, ())) == 1]
        keys = [value for value in map(_content, values) if set(value) <= self.spelling.keys()]
        for key in keys + [self._telling(_content(line)) for line in lines]:
            if any(0 < len(holders.get(word, ())) <= RARE for word in self._telling(key)):
                self.keys.append(key)

    def _telling(self, content: list[str]) -> list[str]:
        return [word for word in dict.fromkeys(content) if word not in self.known]

    def shared_with(self, text: Open) -> list[str]:
        """The words that make a text suspect, if any do."""
        present, sequence = set(text.content), self._telling(text.content)
        runs = set(zip(*(sequence[offset:] for offset in range(RUN)), strict=False))
        for sentence in self.sentences:
            shared = [word for word in sentence if word in present]
            quoted = runs.intersection(zip(*(sentence[n:] for n in range(RUN)), strict=False))
            if quoted or len(shared) >= max(3, MOST * len(sentence)):
                return shared
        return next((key for key in self.keys if present.issuperset(key)), [])


def _content(text: str) -> list[str]:
    return [word for word in stems(text) if word not in FUNCTION_WORDS and len(word) > 1]


def _open_texts(prover: Prover) -> Iterator[Open]:
    domain = prover.manager.domain
    yield Open("The scene", domain.spec.scene, ("scene",))
    for topic in domain.topics.values():
        if topic.mention and not topic.secret:
            yield Open(f"The name of the topic {topic.id}", topic.called, (*topic.keys, "called"))
    for act, line, keys in authored_lines(domain):
        if not (act and act.type == "assert" and act.fact and act.fact.secrets):
            gate = every(line.when.tree if line.when else TRUE, _gate(prover, act))
            yield Open("This line", line.text, keys, gate)


def _gate(prover: Prover, act: Act | None) -> Node:
    """What must hold for an act to be spoken, as far as its own entry shows."""
    if act is None or act.type == "assert":
        return TRUE
    if act.type == "response-confront":
        return Mark(f"confronted({act.subject})")
    ways, (name, _, _) = prover.causes.ways, act.subject.partition(".")
    if act.type in ("response-accept", "response-reject"):
        act = prover.manager.domain.character_acts[f"offer:{name}"]
    elif act.type == "response-answer":
        act = prover.manager.domain.character_acts[f"ask:{name}"]
    dues = [due for due in prover.manager.domain.initiatives if act.id in due.acts]
    if act.type in ("remark", "ask") and dues and not prover.causes.custom:
        return some(*(way for due in dues for way in ways.get(due.mark, ())))
    return act.when.tree
