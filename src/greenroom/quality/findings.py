"""What many dialogues show together: the worst, where trouble starts, and how versions compare."""

from __future__ import annotations

import heapq
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from greenroom.corpus import Dialogue
from greenroom.measures import Estimate, Resampler, holm, rank_sum
from greenroom.quality.assessment import Assessment, Assessor
from greenroom.quality.labels import version_of
from greenroom.quality.trouble import SIGNS

MOST_SOURCES = 8
MOST_VERSIONS = 20
TO_RATE = 20
POOL = 400
MOST_RESAMPLED = 5000

_FIXES = {
    "rejection": "Add what was not understood to the examples of what the character hears.",
    "complaint": "Read the replies just before the objections: they often answer something else.",
    "silence": "Find out why replies come back empty.",
    "user_repeat": "Check that the first answer to a repeated question really answers it.",
    "reprompt": "Write more than one line for the replies that come up again.",
    "no_data": "Add answers for what is asked and not covered.",
    "unsure": "Add examples for the questions that are understood with doubt.",
    "slow": "Shorten the time that replies take.",
}


@dataclass(slots=True)
class Source:
    """An act or a topic: how often it came up in calm, and how often trouble then began."""

    name: str
    chances: int = 0
    onsets: int = 0
    example: str = ""


@dataclass(frozen=True, slots=True)
class Version:
    name: str
    since: str | None
    """When its first dialogue began, if the log says."""
    dialogues: int
    overall: Estimate
    troubled: float
    p: float | None
    """Of a rank-sum test against the best version, with Holm's correction."""


@dataclass(slots=True)
class Findings:
    assessor: Assessor
    dialogues: int = 0
    troubled: int = 0
    worst: list[Assessment] = field(default_factory=list)
    signs: Counter[str] = field(default_factory=Counter)
    acts: list[Source] = field(default_factory=list)
    topics: list[Source] = field(default_factory=list)
    versions: list[Version] = field(default_factory=list)
    to_rate: list[Dialogue] = field(default_factory=list)
    """The unrated dialogues that ratings would teach most about."""

    @property
    def basis(self) -> str:
        if not (model := self.assessor.model):
            return (
                "No model has been learned from ratings, so this goes by visible trouble: "
                "misunderstandings, repetitions, objections and missing answers. It cannot see a "
                "reply that is fluent but wrong."
            )
        basis = f"Ranked by the {model.name} model, which was learned from ratings."
        if not self.assessor.learned_turns:
            basis += " It had no ratings of turns, so the curves go by visible trouble."
        return " ".join([basis, *model.warnings])

    @property
    def advice(self) -> str:
        """What to fix first."""
        if not self.troubled:
            return "No dialogue shows trouble."
        places = [f"on the topic “{source.name}”" for source in self.topics[:1]]
        places += [f"after the act “{source.name}”" for source in self.acts[:1]]
        sentences = [f"Look first at what happens {', and '.join(places)}."] if places else []
        if self.signs:
            sign = max(self.signs, key=lambda name: self.signs[name] * SIGNS[name][0])
            times = "once" if self.signs[sign] == 1 else f"{self.signs[sign]:,} times"
            sentences += [
                f"The main sign of trouble is “{SIGNS[sign][1]}” ({times}).",
                _FIXES[sign],
            ]
        return " ".join(sentences) or "Read the worst dialogues from where their trouble begins."

    @property
    def verdict(self) -> str:
        """How the two best versions compare."""
        best, other = self.versions[:2]
        if other.p is not None and other.p < 0.05:
            return f"{best.name} does better than {other.name} (p = {other.p:.2g})."
        return f"{best.name} scores highest, but its lead over {other.name} could be chance."


def find(
    dialogues: Iterable[Dialogue],
    assessor: Assessor,
    *,
    worst: int = 10,
    progress: Callable[[int], object] | None = None,
) -> Findings:
    """Go through the dialogues once, keeping only the worst and a sample of the rest."""
    found, chance = Findings(assessor), random.Random(0)
    heap: list[tuple[float, int, Assessment]] = []
    pool: list[tuple[float, int, Assessment]] = []
    acts: dict[str, Source] = {}
    topics: dict[str, Source] = {}
    versions: defaultdict[str, list[tuple[float, bool]]] = defaultdict(list)
    since: dict[str, str | None] = {}
    for each in assessor.assess(dialogues):
        troubled = bool(each.onsets)
        found.dialogues += 1
        found.troubled += troubled
        found.signs.update(sign for point in each.points if point.troubled for sign in point.signs)
        _keep(heap, (-each.overall, found.dialogues, each), worst)
        if any(each.systems) and not any(turn.ratings for turn in each.dialogue.turns):
            # Trouble is the rarer case, and so the likelier to be sampled.
            _keep(pool, (chance.random() ** (0.2 if troubled else 1), found.dialogues, each), POOL)
        _count_sources(each, acts, topics)
        if (version := version_of(each.dialogue)) is not None:
            versions[version].append((each.overall, troubled))
            since.setdefault(version, each.dialogue.meta.get("started"))
        if progress:
            progress(found.dialogues)
    found.worst = [each for *_, each in sorted(heap, reverse=True)]
    found.acts, found.topics = _ranked(acts), _ranked(topics)
    found.versions = _compared(versions, since)
    found.to_rate = most_informative([each for *_, each in sorted(pool)])
    return found


def _keep(
    heap: list[tuple[float, int, Assessment]], entry: tuple[float, int, Assessment], most: int
) -> None:
    heapq.heappush(heap, entry)
    if len(heap) > most:
        heapq.heappop(heap)


def _count_sources(each: Assessment, acts: dict[str, Source], topics: dict[str, Source]) -> None:
    calm = True
    for point in each.points:
        for name, sources in ((point.act, acts), (point.topic, topics)) if calm else ():
            source = sources.setdefault(name, Source(name))
            source.chances += 1
            source.onsets += point.troubled
            if point.troubled:
                source.example = each.user_words(point)[:160]
        calm = not point.troubled


def _ranked(sources: dict[str, Source]) -> list[Source]:
    """By how many more onsets each has than its share, so that being common is not enough."""
    chances = sum(source.chances for source in sources.values())
    rate = sum(source.onsets for source in sources.values()) / max(chances, 1)
    named = [s for s in sources.values() if s.name and s.onsets and s.onsets >= rate * s.chances]
    return sorted(named, key=lambda s: rate * s.chances - s.onsets)[:MOST_SOURCES]


def _compared(
    scores: dict[str, list[tuple[float, bool]]], since: dict[str, str | None]
) -> list[Version]:
    largest = sorted(scores, key=lambda name: -len(scores[name]))[:MOST_VERSIONS]
    if len(largest) < 2:
        return []
    tables = {name: np.array(scores[name]).T for name in largest}
    best, *others = order = sorted(tables, key=lambda name: -tables[name][0].mean())
    ps = [None, *holm([rank_sum(tables[best][0], tables[name][0]).p for name in others])]
    versions = []
    for name, p in zip(order, ps, strict=True):
        overall, troubled = tables[name]
        # Many dialogues are resampled in groups, which gives the same interval sooner.
        mean = Resampler(np.arange(len(overall)) % MOST_RESAMPLED, resamples=500).mean(overall)
        versions.append(Version(name, since[name], len(overall), mean, float(troubled.mean()), p))
    return versions


def most_informative(pool: Sequence[Assessment], count: int = TO_RATE) -> list[Dialogue]:
    """Dialogues that differ most from each other, in their quality and in what happens in them.

    Each next one adds most to a cover of acts, signs and levels of quality, in which whatever is
    already covered counts for less.
    """
    traits = [
        {("overall", round(each.overall * 2))}
        | {("act", point.act) for point in each.points}
        | {("level", round(point.value * 2)) for point in each.points}
        | {("sign", sign, point.topic) for point in each.points for sign in point.signs}
        for each in pool
    ]
    covered: Counter[object] = Counter()

    def gain(at: int) -> float:
        # Raters' time goes by the turn, so length alone must not win.
        novelty = sum(0.5 ** covered[trait] for trait in traits[at])
        return float(novelty / (5 + len(pool[at].points)) ** 0.5)

    left = list(range(len(pool)))
    chosen: list[Dialogue] = []
    while left and len(chosen) < count:
        left.remove(best := max(left, key=gain))
        covered.update(traits[best])
        chosen.append(pool[best].dialogue)
    return chosen
