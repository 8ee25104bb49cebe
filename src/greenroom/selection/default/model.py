"""The default model as a selector, and its manners in live talk.

A score says how much likelier a reply is here than anywhere. To choose one, the towers make a
shortlist, and each reply on it gets

    score + log(times said) + recall − repetition − presupposition + agreement + a little chance

where recall rewards a reply that answered nearly these very words, and agreement rewards a reply
that means much the same as the other likely ones, since the top score alone is often an oddity.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Self

import numpy as np

from greenroom.selection.default.familiarity import Familiarity
from greenroom.selection.default.features import Context, Describer, Text
from greenroom.selection.default.mixture import Candidates
from greenroom.selection.default.presuppositions import Presuppositions, content, mentioned_in
from greenroom.selection.default.scorer import Scorer, Trainer
from greenroom.selection.embeddings import embed, embed_one
from greenroom.selection.history import History
from greenroom.selection.selector import Choice, Examples, Indexes, Scores, Selector
from greenroom.text.encoder import Vectors, unit
from greenroom.text.words import words

SHORTLIST = 48
# Roughly what the mixture makes of the towers' cosines.
TOWER_WEIGHT = 4
FREQUENCY = 0.7
RECALL = 12.0
AGREEMENT = 6.0
# The cost of saying the same thing again: a question, a statement, or an answer that was asked for.
ASKED_AGAIN, TOLD_AGAIN, ANSWERED_AGAIN = 8.0, 5.0, 1.5
# An interviewer's bare "OK." lets a speaker go on, but leaves a player with nothing to answer.
STALLING = 4.0
# Without one known word, a text must come this close to the transcripts.
NO_KNOWN_WORD = 0.5
SHORT_ANSWER = 6

_ASKS_FOR_NAME = re.compile(r"\b(?:name|called|who|where|spell)\b", re.I)
_BACKCHANNEL = re.compile(r"(?:(?:ok|okay|alright|right|yeah|no|i see|m+h*m+|u[hm]|huh)\W*)+", re.I)
_QUESTION = re.compile(
    r"\?|^(?:who|what|when|where|why|how|which|do|does|did|are|is|have|can|any|tell)\b", re.I
)


@dataclass(frozen=True, eq=False, repr=False)
class Default(Selector):
    scorer: Scorer
    candidates: Candidates
    familiarity: Familiarity
    presuppositions: Presuppositions
    opens: bool
    """Whether the role usually speaks first."""

    @classmethod
    def fit(cls, examples: Examples) -> Self:
        part = examples.part
        spoken = (turn.text for dialogue in examples.corpus for turn in dialogue.turns)
        texts = list(dict.fromkeys([*part.replies, *spoken]))
        rows = {text: row for row, text in enumerate(texts)}
        meanings = embed(texts, partial(examples.progress, "Reading the turns"))
        familiarity = Familiarity.fit(examples, meanings, rows)
        describer, described = Describer.fit(texts, meanings)
        del meanings
        scorer = Trainer(examples, describer, described, rows).train()
        replies = described.take(np.arange(len(part.replies)))
        candidates = scorer.prepare(replies, np.bincount(examples.replies))
        openings = sum(not history.position for history in examples.histories)
        opens = openings > 0.7 * len(set(examples.dialogues.tolist()))
        return cls(part, scorer, candidates, familiarity, Presuppositions.fit(examples), opens)

    @cached_property
    def _describe(self) -> Callable[[str], Text]:
        describer, described, places = self.scorer.describer, self.candidates.texts, self.places

        @lru_cache(maxsize=8192)
        def describe(text: str) -> Text:
            if text in places:
                return described[places[text]]
            return describer.describe([text], embed_one(text)[None])[0]

        return describe

    def _context(self, history: History) -> tuple[Context, Vectors]:
        turns = [self._describe(said.text) for said in history.turns]
        context = Context.of(history, turns, self.candidates.texts.vectors.shape[1])
        return context, self.scorer.history_tower(context.summary())

    def _prepare(self, candidates: Sequence[str]) -> list[tuple[Indexes, Candidates]]:
        """The training replies among the candidates, then the others, each with their rows."""
        places = self.find(candidates)
        known, new = np.flatnonzero(places >= 0), np.flatnonzero(places < 0)
        groups = [(known, self.candidates.take(places[known]))] if len(known) else []
        if texts := [candidates[row] for row in new.tolist()]:
            described = self.scorer.describer.describe(texts, embed(texts))
            groups.append((new, self.scorer.prepare(described, np.zeros_like(new))))
        return groups

    @cached_property
    def _prepare_again(self) -> Callable[[tuple[str, ...]], list[tuple[Indexes, Candidates]]]:
        # A long list of lines is usually ranked again at every turn.
        return lru_cache(maxsize=2)(self._prepare)

    def rate(self, history: History, candidates: Sequence[str]) -> Scores:
        context, query = self._context(history)
        prepare = self._prepare_again if len(candidates) > SHORTLIST else self._prepare
        scores = np.zeros(len(candidates))
        for rows, group in prepare(tuple(candidates)):
            scores[rows] = self.scorer.score(context, query, group)
        return scores

    def rate_replies(self, history: History) -> Scores:
        return self.scorer.score(*self._context(history), self.candidates).astype(float)

    def check(self, history: History) -> None:
        if not len(self.candidates.keys) == len(self.presuppositions.words) == len(self.replies):
            raise ValueError("replies")
        self.choose(history, np.random.default_rng(0), insist=True)

    @cached_property
    def _standing(self) -> Vectors:
        """Each reply's bonus in any dialogue."""
        counts = self.candidates.counts
        bonus = (FREQUENCY * np.log(counts)).astype(np.float32)
        if np.average(["?" in reply for reply in self.replies], weights=counts) > 0.5:
            stalls = [
                len(text) < 20 and bool(_BACKCHANNEL.fullmatch(text)) for text in self.replies
            ]
            bonus[stalls] = -STALLING
        return bonus

    def choose(self, history: History, rng: np.random.Generator, *, insist: bool = False) -> Choice:
        bonus, closeness = self._standing.copy(), 1.0
        if history.turns:
            said = history.turns[-1].text
            cosines = self.familiarity.landmarks @ embed_one(said)
            closeness = min(max(float(cosines.max()), 0), 1)
            if not insist and not self._follows(history, closeness):
                return Choice(None, closeness, "Nothing like this is said in the transcripts.")
            if len(self.familiarity.answers) and content(said):
                recall = self.familiarity.recall(cosines, len(bonus))
                bonus += RECALL * np.square(np.maximum(recall - 0.3, 0) / 0.7)
            if self.opens and history.position == 1 and not content(said):
                # A bare greeting leaves the role to open as it always does.
                history = History()
        mentioned = mentioned_in(history)
        bonus -= self.presuppositions.name_costs(mentioned)
        if self.part.concepts.cues:
            bonus -= self.presuppositions.concept_costs(history)
        used = self.find(list(history.own()))
        bonus[used[-1:]] = -1e4

        context, query = self._context(history)
        rough = self.candidates.keys @ (TOWER_WEIGHT * query) + bonus
        rough[used] -= ANSWERED_AGAIN
        shortlist = np.argpartition(rough, -min(SHORTLIST, len(rough)))[-SHORTLIST:]
        candidates = self.candidates.take(shortlist)
        meanings = unit(candidates.texts.vectors * self.scorer.describer.semantic)
        merit = self.scorer.score(context, query, candidates) + bonus[shortlist]
        merit -= self.presuppositions.word_costs(mentioned, shortlist.tolist())
        if len(used):
            merit -= self._repetition(history, context, shortlist.tolist(), meanings)
        chances = np.exp((merit - merit.max()) / 2)
        merit += AGREEMENT * (meanings @ (chances / chances.sum() @ meanings))
        merit += self.part.settings["variety"] * rng.gumbel(size=len(merit))
        reason = f"Of {len(self.replies):,} replies, this one best follows the dialogue so far."
        return Choice(int(shortlist[merit.argmax()]), closeness, reason)

    def _follows(self, history: History, closeness: float) -> bool:
        """Whether the player's last words are something that the role can go on from."""
        said, before = history.last(2)
        spoken = words(said.text)
        if spoken and not content(said.text):
            return True
        # No transcript can hold every name and number that a question may be answered with.
        short = before.own and 0 < len(spoken) <= SHORT_ANSWER and not _QUESTION.search(said.text)
        if short and (_ASKS_FOR_NAME.search(before.text) or re.search(r"\d", said.text)):
            return True
        known = any(word in self.scorer.describer.numbers for word in spoken)
        return closeness >= (self.familiarity.threshold if known else NO_KNOWN_WORD)

    def _repetition(
        self, history: History, context: Context, shortlist: list[int], meanings: Vectors
    ) -> Vectors:
        """The cost of each shortlisted reply for meaning what the role has already said."""
        earlier = unit(context.vectors[context.own] * self.scorer.describer.semantic)
        sameness = np.clip(((meanings @ earlier.T).max(axis=1) - 0.45) / 0.35, 0, 1)
        statement = ANSWERED_AGAIN if _QUESTION.search(history.turns[-1].text) else TOLD_AGAIN
        costs = [ASKED_AGAIN if "?" in self.replies[place] else statement for place in shortlist]
        repetition: Vectors = sameness * np.array(costs, dtype=np.float32)
        return repetition
