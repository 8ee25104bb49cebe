"""How well automatic measures stand in for the judges (Gandhe 2014, sections 5.1 and 5.2.5).

Beside the measures that come with the ratings, these are worked out from the text:

    words                   the reply's length
    likeness to context     the encoder's cosine with the turn before
    likeness to reference   its cosine with the closest reference, such as what was really said
    METEOR                  against the closest reference, by words and stems
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from greenroom.evaluation.wordnet import WordSenses
from greenroom.measures import Estimate, Resampler, pearson, spearman
from greenroom.measures.meteor import Meteor
from greenroom.measures.similarity import Utterances
from greenroom.studies.analysis.systems import resampling_groups
from greenroom.studies.ratings import Rating, counted_once, grouped, mean_value
from greenroom.text.encoder import Progress, load_encoder
from greenroom.text.vector_cache import recall
from greenroom.text.words import words

FEWEST_REPLIES, FEWEST_SYSTEMS = 4, 3


@dataclass(frozen=True, slots=True)
class Understudy:
    measure: str
    replies: int
    r: Estimate
    p: float
    rho: Estimate
    systems: int
    r_of_systems: float


Points = tuple[list[float], list[float]]
"""A measure's values, and the mean ratings."""


def understudies(
    ratings: Sequence[Rating], progress: Progress | None = None
) -> list[tuple[Understudy, Points]]:
    """Each measure that varies, the one that follows the judges best first."""
    from scipy.stats import pearsonr

    groups = list(
        grouped(ratings, lambda r: (r.item, r.context, r.reply, r.reply or r.system)).values()
    )
    firsts = [own[0] for own in groups]
    means = [mean_value(counted_once(own)) for own in groups]
    rows = [a.measures | b for a, b in zip(firsts, _from_text(firsts, progress), strict=True)]
    found = []
    for name in {name: None for row in rows for name in row}:
        places = [at for at, row in enumerate(rows) if name in row]
        x, y = [rows[at][name] for at in places], [means[at] for at in places]
        if len(places) < FEWEST_REPLIES or math.isnan(pearson(x, y)):
            continue
        resampler = Resampler(resampling_groups([firsts[at] for at in places]), resamples=500)
        r, rho = (
            resampler.estimate(f, x, y, within=(-1, 1), measure=name) for f in (pearson, spearman)
        )
        given = {(each.system, at) for at in places for each in groups[at]}
        systems = grouped(sorted(given), lambda each: each[0]).values()
        overall = [
            (fmean(rows[at][name] for _, at in s), fmean(means[at] for _, at in s)) for s in systems
        ]
        by_system = (
            pearson(*zip(*overall, strict=True)) if len(overall) >= FEWEST_SYSTEMS else math.nan
        )
        p = float(pearsonr(x, y).pvalue)
        found.append((Understudy(name, len(places), r, p, rho, len(overall), by_system), (x, y)))
    return sorted(found, key=lambda each: -abs(each[0].r.value))


def _from_text(ratings: Sequence[Rating], progress: Progress | None) -> list[dict[str, float]]:
    measured = [each for each in ratings if each.reply and (each.context or each.references)]
    if not measured:
        return [{} for _ in ratings]
    texts = list({text: None for r in measured for text in (r.reply, r.context, *r.references)})
    row = {text: at for at, text in enumerate(texts)}
    vectors = recall(load_encoder(), texts, disk=True, progress=progress)
    meteor = None
    if any(each.references for each in measured):
        meteor = Meteor(Utterances([words(text) or [text] for text in texts]), WordSenses())

    def measure(rating: Rating) -> dict[str, float]:
        if not (rating.reply and (rating.context or rating.references)):
            return {}
        own, found = row[rating.reply], {"words": float(len(words(rating.reply)))}
        if rating.context:
            found["likeness to context"] = float(vectors[own] @ vectors[row[rating.context]])
        if meteor and (references := [row[text] for text in rating.references]):
            found["likeness to reference"] = float((vectors[references] @ vectors[own]).max())
            found["METEOR"] = max(meteor.score(own, reference) for reference in references)
        return found

    return list(map(measure, ratings))
