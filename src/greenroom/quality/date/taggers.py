"""Taggers that label the turns of a log which has no acts (Hastie, Prasad and Walker 2002, §3).

A label is a DATE tag, or any act that `tags_of` can read.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from greenroom.corpus import Dialogue
from greenroom.errors import FileError, GreenroomError, needing
from greenroom.quality.date.english import english_tags
from greenroom.quality.date.scheme import DOMAINS, SPEECH_ACTS, Tag
from greenroom.quality.grams import grams, tokens
from greenroom.text.tables import read_table

NEAR = 85
"""How alike, out of 100, an utterance and a pattern must be where none is the same."""
MOST_NEAR = 20_000
MOST_TERMS = 100_000
MOST_LABELS = 500

Entities = Mapping[str, str]
"""The kind of each name, such as {"Milan": "city"}."""

_TIMES = dict.fromkeys("monday tuesday wednesday thursday friday saturday sunday".split(), "day")
_TIMES |= dict.fromkeys(
    "january february april june july august september october november december".split(), "month"
)


class Tagger(Protocol):
    def label(self, dialogue: Dialogue) -> list[str | None]:
        """A label for each turn, from its words and not its act."""


def tagged(dialogue: Dialogue, labels: Sequence[str | None]) -> Dialogue:
    """The dialogue with its label on each turn that has no act."""
    pairs = zip(dialogue.turns, labels, strict=True)
    return replace(dialogue, turns=tuple(replace(t, act=t.act or label) for t, label in pairs))


class EnglishTagger:
    """The built-in cues."""

    def label(self, dialogue: Dialogue) -> list[str | None]:
        found = (english_tags(turn.text) for turn in dialogue.turns)
        return [str(tags[0]) if tags else None for tags in found]


class PatternTagger:
    """Looks an utterance up among labelled patterns, with named entities masked in both.

    What no pattern fits gets the label that is usual between its neighbours' labels.
    """

    def __init__(
        self,
        patterns: Iterable[tuple[str, str]],
        entities: Entities | None = None,
        *,
        speakers: Iterable[str] = (),
    ) -> None:
        names = {**_TIMES, **(entities or {})}
        self._entities = {tuple(tokens(name)): f"<{kind}>" for name, kind in names.items()}
        self._longest = max(map(len, self._entities))
        self._speakers = {speaker.casefold() for speaker in speakers}
        votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for text, label in patterns:
            votes[self.mask(text)][label] += 1
        votes.pop("", None)
        self._labels = {masked: each.most_common(1)[0][0] for masked, each in votes.items()}
        self._usual = sorted(votes, key=lambda masked: -votes[masked].total())[:MOST_NEAR]
        self._between: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)

    @classmethod
    def learn(
        cls, dialogues: Sequence[Dialogue], entities: Entities | None = None
    ) -> PatternTagger:
        """Take every tagged turn as a pattern, and the contextual rules from their order."""
        turns = [(t.text, t.act) for dialogue in dialogues for t in dialogue.turns if t.act]
        tagger = cls(turns, entities, speakers=_tagged_speakers(dialogues))
        for dialogue in dialogues:
            tagger._observe([turn.act for turn in dialogue.turns if turn.act])
        return tagger

    def mask(self, text: str) -> str:
        """The text's words with each name and number replaced by its kind."""
        said, masked, at = tokens(text), [], 0
        while at < len(said):
            spans = (tuple(said[at : at + size]) for size in range(self._longest, 0, -1))
            name = next((span for span in spans if span in self._entities), ())
            word = self._entities[name] if name else said[at]
            if word[0].isalnum() or name or word == "?":
                masked.append("<number>" if word[0].isdigit() else word)
            at += len(name) or 1
        return re.sub(r"(<number> )+<number>", "<number>", " ".join(masked))

    def match(self, text: str) -> str | None:
        """The label of the same pattern, or else of one that is nearly the same."""
        from rapidfuzz import fuzz, process

        if (masked := self.mask(text)) in self._labels:
            return self._labels[masked]
        near = process.extractOne(masked, self._usual, scorer=fuzz.ratio, score_cutoff=NEAR)
        return self._labels[near[0]] if near else None

    def label(self, dialogue: Dialogue) -> list[str | None]:
        places = _places(dialogue, self._speakers)
        matched = [self.match(dialogue.turns[place].text) for place in places]
        labels: list[str | None] = [None] * len(dialogue.turns)
        around = ["^", *matched, "$"]
        for at, place in enumerate(places, 1):
            speaker, before = dialogue.turns[place].speaker, dialogue.turns[places[at - 2]].speaker
            goes_on = at > 1 and place == places[at - 2] + 1 and speaker == before
            labels[place] = around[at] or self._infer(around[at - 1], around[at + 1], goes_on)
        return labels

    def _observe(self, labels: Sequence[str]) -> None:
        around = ["^", *labels, "$"]
        for before, label, after in zip(around, labels, around[2:], strict=False):
            for context in _contexts(before, after):
                self._between[context][label] += 1

    def _infer(self, before: str | None, after: str | None, goes_on: bool) -> str | None:
        for context in _contexts(before, after):
            if context in self._between:
                return self._between[context].most_common(1)[0][0]
        # With no tagged dialogues to go by, an utterance belongs with those around it.
        return before if before == after or goes_on else None


def _contexts(before: str | None, after: str | None) -> list[tuple[str, str]]:
    before, after = before or "", after or ""
    return list(dict.fromkeys([(before, after), (before, ""), ("", after), ("", "")]))


@dataclass(frozen=True)
class LearnedTagger:
    """A linear SVM on a turn's words and on the edges of the turns around it."""

    labels: list[str]
    terms: list[str]
    weights: NDArray[np.float32]
    biases: NDArray[np.float32]
    speakers: set[str]

    @classmethod
    def learn(cls, dialogues: Sequence[Dialogue]) -> LearnedTagger:
        with needing("baselines", "Learning a tagger"):
            from sklearn.feature_extraction.text import CountVectorizer
            from sklearn.preprocessing import normalize
            from sklearn.svm import LinearSVC

        speakers = _tagged_speakers(dialogues)
        acts = [turn.act for dialogue in dialogues for turn in dialogue.turns if turn.act]
        if not 2 <= len(set(acts)) <= MOST_LABELS:
            raise GreenroomError(
                f"A tagger is learned from 2 to {MOST_LABELS} different acts, and these turns have "
                f"{len(set(acts)):,}. Use --method patterns."
            )
        bags = (_clues(d, at) for d in dialogues for at, turn in enumerate(d.turns) if turn.act)
        counter = CountVectorizer(analyzer=iter, binary=True, max_features=MOST_TERMS)
        svm = LinearSVC(C=1.0, tol=0.1, dual=True, random_state=0)
        svm.fit(normalize(counter.fit_transform(bags)), acts)
        weights, biases = svm.coef_, svm.intercept_
        if len(svm.classes_) == 2:
            weights, biases = np.vstack([-weights, weights]), np.hstack([-biases, biases])
        terms = counter.get_feature_names_out().tolist()
        return cls(svm.classes_.tolist(), terms, weights.T.astype("f", "C"), biases, speakers)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {term: row for row, term in enumerate(self.terms)}

    def label(self, dialogue: Dialogue) -> list[str | None]:
        labels: list[str | None] = [None] * len(dialogue.turns)
        for place in _places(dialogue, self.speakers):
            rows = sorted({self._rows[c] for c in _clues(dialogue, place) if c in self._rows})
            scores = self.weights[rows].sum(axis=0) / max(len(rows), 1) ** 0.5 + self.biases
            labels[place] = self.labels[int(scores.argmax())]
        return labels


def _clues(dialogue: Dialogue, place: int) -> Iterator[str]:
    turn = dialogue.turns[place]
    said = tokens(turn.text)
    yield from grams(said)
    yield f"length {min(len(said), 12)}"
    yield f"start {' '.join(said[:3])}"
    for step in (-2, -1, 1):
        if 0 <= place + step < len(dialogue.turns):
            other = dialogue.turns[place + step]
            mark, near = f"{step} {other.speaker == turn.speaker}", tokens(other.text)
            yield from (f"{mark} {len(near) > 3}", f"{mark} ^{near[:2]}", f"{mark} ${near[-1:]}")
        else:
            yield f"{step} nobody"


def _tagged_speakers(dialogues: Sequence[Dialogue]) -> set[str]:
    speakers = {t.speaker.casefold() for dialogue in dialogues for t in dialogue.turns if t.act}
    if not speakers:
        raise GreenroomError("No turn has an `act`, so there is nothing to learn tags from.")
    return speakers


def _places(dialogue: Dialogue, speakers: set[str]) -> list[int]:
    """The turns of the speakers whose tags were learned; of anyone, if none of them speaks."""
    turns = list(enumerate(dialogue.turns))
    return [at for at, t in turns if t.speaker.casefold() in speakers] or [at for at, _ in turns]


def choose_tagger(
    patterns: Path | None, learn: Sequence[Dialogue], entities: Path | None, method: str | None
) -> Tagger:
    """From a table of patterns, from tagged dialogues, or with neither the built-in one."""
    names = read_entities(entities) if entities else None
    if patterns and (learn or method == "learned"):
        raise GreenroomError("Give either --patterns or --learn, and not both.")
    if patterns:
        return PatternTagger(read_patterns(patterns), names)
    if not learn:
        if names or method:
            raise GreenroomError("Give the tags to go by, with --patterns or --learn.")
        return EnglishTagger()
    if method == "learned" and names:
        raise GreenroomError("--entities is for --method patterns.")
    by_pattern = names or method == "patterns"
    return PatternTagger.learn(learn, names) if by_pattern else LearnedTagger.learn(learn)


def read_patterns(path: Path) -> list[tuple[str, str]]:
    """Utterances with their tags, from the columns text, speech act, domain and task."""
    columns = {
        "text": ["pattern", "utterance"],
        "speech act": ["act"],
        "domain": ["conversational domain"],
        "task": ["subtask"],
    }
    patterns, problems = [], []
    for record in read_table(path, columns, optional=["task"]):
        act, domain = (re.sub(r"[\s_]+", "-", record[c].lower()) for c in ("speech act", "domain"))
        act, domain = act.replace("dgment", "dgement"), f"about-{domain.removeprefix('about-')}"
        for column, value, choices in ("speech act", act, SPEECH_ACTS), ("domain", domain, DOMAINS):
            if value not in choices:
                message = f"'{record[column]}' is not a DATE {column}."
                problems.append(record.problem("bad-tag", message, f"Use {', '.join(choices)}."))
        if not record["text"]:
            problems.append(record.problem("no-text", "This row has no text.", "Fill it in."))
        patterns.append((record["text"], str(Tag(domain, act, record["task"] or "meta"))))
    if problems:
        raise FileError(problems[:20])
    if not patterns:
        raise GreenroomError(f"{path} has headings but no patterns.")
    return patterns


def read_entities(path: Path) -> dict[str, str]:
    """Names with their kinds, from the columns name and kind."""
    table = read_table(path, {"name": ["entity", "value"], "kind": ["type", "class"]})
    return {record["name"]: record["kind"].lower() for record in table if record["name"]}
