"""How well examples teach their acts: each is held out once, and heard by two models.

The rival is the relevance model of Gandhe (2014, section 3.4.3), given the very same texts.
"""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from greenroom.errors import GreenroomError
from greenroom.measures import Comparison, Estimate, Resampler
from greenroom.text.encoder import Progress
from greenroom.text.relevance import RelevanceModel
from greenroom.text.words import stems
from greenroom.understanding import UNKNOWN, Understander
from greenroom.understanding.examples import plain, spelling

ENOUGH = 3
"""Examples. With fewer, an act is learnt from one wording or none when one is held out."""
CONVINCED = 0.8
"""The confidence in another act from which an example looks mislabelled."""

Texts = Mapping[str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    act: str
    place: str = ""
    """Its file and line."""


@dataclass(frozen=True, slots=True)
class Lessons:
    """Examples to test, and what else `Understander.fit` is always given."""

    examples: Sequence[Example]
    hints: Texts = field(default_factory=dict)
    builtin: Texts = field(default_factory=dict)
    unexampled: Sequence[str] = ()
    """Acts that should have examples, and have none."""


@dataclass(frozen=True, slots=True)
class Trial:
    """An example as it was heard while it was held out."""

    example: Example
    best: str
    confidence: float
    rejected: bool
    by_relevance: str


@dataclass(frozen=True, slots=True)
class Confusion:
    acts: tuple[str, str]
    count: int
    example: Example


@dataclass(frozen=True, slots=True)
class Suspect:
    """An example that may belong to `other`. Without a confidence, it stands there as well."""

    example: Example
    other: str
    confidence: float | None


@dataclass(frozen=True, slots=True)
class Understanding:
    examples: int
    acts: int
    folds: int
    accuracy: Estimate
    """The share whose likeliest act was the right one."""
    relevance_accuracy: Estimate
    lead: Comparison
    outcomes: dict[str, Estimate]
    """With rejection: the shares that were right, wrong and rejected."""
    confused: list[Confusion]
    too_few: dict[str, int]
    mislabelled: list[Suspect]


def measure_understanding(
    lessons: Lessons,
    untrained: Callable[[], Understander],
    *,
    folds: int = 5,
    seed: int = 0,
    progress: Progress | None = None,
) -> Understanding:
    """Cross-validate, and find what the author could mend."""
    dealt = _deal(lessons.examples, folds, seed)
    trials = []
    for done, held in enumerate(dealt, start=1):
        trials += _try(lessons, held, untrained())
        if progress:
            progress(done, len(dealt))
    model = untrained()
    resampler = Resampler(
        (_wording(trial.example) for trial in trials),
        seed=seed,
        folds=len(dealt),
        encoder=model.encoder,
        strictness=model.strictness,
    )
    right = [trial.best == trial.example.act for trial in trials]
    rival = [trial.by_relevance == trial.example.act for trial in trials]
    outcomes = [
        "rejected" if trial.rejected else "right" if hit else "wrong"
        for trial, hit in zip(trials, right, strict=True)
    ]
    sizes = Counter(act for act, _ in {(t.example.act, _wording(t.example)) for t in trials})
    thin = {act: n for act, n in sizes.items() if n < ENOUGH and not lessons.builtin.get(act)}
    thin |= dict.fromkeys(lessons.unexampled, 0)
    return Understanding(
        examples=len(trials),
        acts=len(sizes),
        folds=len(dealt),
        accuracy=resampler.mean(right),
        relevance_accuracy=resampler.mean(rival),
        lead=resampler.compare_means(right, rival),
        outcomes={
            name: resampler.mean([outcome == name for outcome in outcomes])
            for name in ("right", "wrong", "rejected")
        },
        confused=_confusions(trials),
        too_few=dict(sorted(thin.items(), key=lambda item: item[::-1])),
        mislabelled=_suspects(trials, thin),
    )


def relevance_classifier(texts: Sequence[str], acts: Sequence[str]) -> Callable[[str], str]:
    """The thesis's understanding: the relevance model, with each act as a one-word document."""
    index = {act: place for place, act in enumerate(dict.fromkeys(acts))}
    names = list(index)
    queries = [[stems(text)] for text in texts]
    model = RelevanceModel.fit(queries, [[act] for act in names], [index[act] for act in acts])
    return lambda text: names[int(model.score([stems(text)]).argmax())]


def _wording(example: Example) -> str:
    return spelling(plain(example.text))


def _deal(examples: Sequence[Example], folds: int, seed: int) -> list[set[int]]:
    """Places of the examples in scope. Copies stay together, and each act is spread out."""
    copies = defaultdict(list)
    for place, example in enumerate(examples):
        if example.act != UNKNOWN and (wording := _wording(example)):
            copies[wording].append(place)
    if len(copies) < 2:
        raise GreenroomError(
            "There are too few examples to test. Give each question some ways of asking it."
        )
    groups = random.Random(seed).sample(list(copies.values()), len(copies))
    groups.sort(key=lambda group: examples[group[0]].act)
    hands = (groups[start::folds] for start in range(min(folds, len(groups))))
    return [{place for group in hand for place in group} for hand in hands]


def _try(lessons: Lessons, held: set[int], model: Understander) -> list[Trial]:
    kept = [example for place, example in enumerate(lessons.examples) if place not in held]
    texts, acts = [each.text for each in kept], [each.act for each in kept]
    model.fit(texts, acts, hints=lessons.hints, builtin=lessons.builtin)
    given = [*lessons.hints.items(), *lessons.builtin.items()]
    pairs = [*zip(texts, acts, strict=True), *((text, act) for act, some in given for text in some)]
    by_relevance = relevance_classifier(*zip(*(p for p in pairs if p[1] != UNKNOWN), strict=True))
    trials = []
    for example in (lessons.examples[place] for place in sorted(held)):
        heard = model.interpret(example.text)
        rejected = heard.label == UNKNOWN
        trials.append(Trial(example, *heard.ranked[0], rejected, by_relevance(example.text)))
    return trials


def _confusions(trials: Sequence[Trial]) -> list[Confusion]:
    """Pairs of acts of which one was taken for the other, the most often first."""
    pairs = defaultdict(list)
    for trial in sorted(trials, key=lambda trial: -trial.confidence):
        if not trial.rejected and trial.best != (act := trial.example.act):
            pairs[frozenset((act, trial.best))].append(trial)
    found = [
        Confusion((first.example.act, first.best), 1 + len(more), first.example)
        for first, *more in pairs.values()
    ]
    return sorted(found, key=lambda confusion: -confusion.count)


def _suspects(trials: Sequence[Trial], thin: Mapping[str, int]) -> list[Suspect]:
    by_wording: dict[str, list[Trial]] = defaultdict(list)
    for trial in trials:
        by_wording[_wording(trial.example)].append(trial)
    suspects = []
    for copies in by_wording.values():
        first, acts = copies[0], Counter(trial.example.act for trial in copies)
        convinced = first.confidence >= CONVINCED and not first.rejected
        if len(acts) > 1:
            usual = max(acts, key=lambda act: (acts[act], act == first.best))
            others = {t.example.act: t.example for t in copies if t.example.act != usual}
            suspects += [Suspect(example, usual, None) for example in others.values()]
        # An act with too few examples loses them to its neighbours, whatever they say.
        elif convinced and first.best not in acts and first.example.act not in thin:
            suspects.append(Suspect(first.example, first.best, first.confidence))
    return sorted(suspects, key=lambda suspect: -(suspect.confidence or 2))
