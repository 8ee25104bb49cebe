"""The Cross-lingual Relevance Model as a selector (Gandhe 2014, section 4.6.5).

The query's fields are the last two turns and, if there are key concepts, the topic signature.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from greenroom.selection.history import History
from greenroom.selection.selector import Examples, Part, Scores, Selector
from greenroom.text.relevance import RelevanceModel
from greenroom.text.words import stems


@dataclass(frozen=True, eq=False, repr=False)
class Relevance(Selector):
    model: RelevanceModel

    @classmethod
    def fit(cls, examples: Examples) -> Self:
        part, settings = examples.part, examples.part.settings
        topic = settings["topic_weight"] if part.concepts.cues else 0
        last = settings["last_turn_weight"]
        model = RelevanceModel.fit(
            [_query(part, history) for history in examples.histories],
            [stems(reply) for reply in part.replies],
            examples.replies,
            weights=[(1 - topic) * last, (1 - topic) * (1 - last), topic],
            query_smoothing=settings["context_smoothing"],
            document_smoothing=settings["reply_smoothing"],
        )
        return cls(part, model)

    def recognises(self, text: str) -> bool:
        return bool(self.model.fields[0].vocabulary.find(stems(text)))

    def rate(self, history: History, candidates: Sequence[str]) -> Scores:
        return self.model.score(_query(self.part, history), [stems(text) for text in candidates])

    def rate_replies(self, history: History) -> Scores:
        return self.model.score(_query(self.part, history))


def _query(part: Part, history: History) -> list[list[str]]:
    signature = [f"{bit}={history.topics >> bit & 1}" for bit in range(len(part.concepts.cues))]
    return [*(stems(said.text) for said in history.last(2)), signature]
