"""From votes to the ratings that judges would give (Gandhe 2014, section 5.1.2).

    voted-appropriateness = intercept + slope · votes                              (equation 5.2)
    soft-appropriateness  = intercept + slope · soft-votes

Each line is fitted by least squares to the mean rating of every distinct rated reply. A reply is
always scored by the line fitted without its own dialogue.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from greenroom.errors import GreenroomError
from greenroom.evaluation.judgements import Place, Ratings, Votes, Wording
from greenroom.evaluation.wizards import mean_measures, vote_measures
from greenroom.measures import Estimate, Resampler, krippendorff_alpha, pearson

Values = dict[Place, dict[str, float]]
"""One model's measures at each place."""

FITTED = {"voted-appropriateness": "votes", "soft-appropriateness": "soft-votes"}
UNDERSTUDIES = ("weak-agreement", "voted-appropriateness", "soft-agreement", "soft-appropriateness")
# A model's mean rating stands for the model only if most of its replies were rated.
RATED_SHARE = 0.8
ANY = (-math.inf, math.inf)


@dataclass(frozen=True, slots=True)
class Line:
    """A fit to all the rated replies, with the points that it was fitted to."""

    intercept: Estimate
    slope: Estimate
    x: list[float]
    ratings: list[float]


@dataclass(frozen=True, slots=True)
class Validity:
    """Pearson's r between each measure and the judges, over replies and over models' means."""

    lines: dict[str, Line]
    by_reply: dict[str, Estimate]
    by_model: dict[str, Estimate]
    models: list[str]


class Panel:
    """Scores replies by whatever votes and ratings there are."""

    def __init__(self, votes: Votes, ratings: Ratings) -> None:
        self.votes, self.ratings = votes, ratings
        self.rated = [(p, reply) for p in ratings if p in votes for reply in ratings[p]]
        self.dialogues = np.array([place[0] for place, _ in self.rated])
        if votes and ratings and len(set(self.dialogues)) < 2:
            raise GreenroomError(
                "Voted appropriateness is fitted on some dialogues and used on others, so at "
                "least two dialogues need turns that have both votes and ratings."
            )
        rows = [self._unfitted(place, reply) for place, reply in self.rated]
        self.columns = {
            name: np.array([row[name] for row in rows]) for row in rows[:1] for name in row
        }
        self.lines = {
            (dialogue, name): _fit(self.columns[x][others], self.columns["rating"][others])
            for dialogue in ({place[0] for place in votes} if rows else ())
            for others in [self.dialogues != dialogue]
            for name, x in FITTED.items()
        }

    def score(self, place: Place, replies: Sequence[Wording]) -> dict[str, float]:
        """The measures expected of a reply drawn from these at random."""
        measures = mean_measures([self._unfitted(place, reply) for reply in replies])
        if self.ratings:
            measures["rated"] = float("rating" in measures)
        for name, x in FITTED.items() if self.lines and place in self.votes else ():
            intercept, slope = self.lines[place[0], name]
            measures[name] = intercept + slope * measures[x]
        return measures

    def validity(self, models: Mapping[str, Values], seed: int = 0) -> Validity:
        """How well the measures stand in for the judges."""
        resampler = Resampler(self.dialogues, seed=seed, fit="leave-one-dialogue-out")
        rating = self.columns["rating"]
        lines = {}
        for name, x in FITTED.items():
            points = self.columns[x], rating
            intercept = resampler.estimate(
                lambda *xy: _fit(*xy)[0], *points, within=ANY, intercept=name
            )
            slope = resampler.estimate(lambda *xy: _fit(*xy)[1], *points, within=ANY, slope=name)
            lines[name] = Line(intercept, slope, points[0].tolist(), rating.tolist())
        rows = [self.score(place, [reply]) for place, reply in self.rated]
        by_reply = {
            name: resampler.estimate(
                pearson, [row[name] for row in rows], rating, within=(-1, 1), r=name
            )
            for name in UNDERSTUDIES
        }

        places = [place for place in self.votes if place in self.ratings]
        rated = {
            m: {p for p in places if "rating" in values.get(p, {})} for m, values in models.items()
        }
        names = [model for model in models if len(rated[model]) >= RATED_SHARE * len(places)]
        places = [place for place in places if all(place in rated[model] for model in names)]
        if len(names) < 3 or not places:
            return Validity(lines, by_reply, {}, [])

        def table(measure: str) -> list[list[float]]:
            return [[models[model][place][measure] for model in names] for place in places]

        resampler = Resampler([place[0] for place in places], seed=seed, models=len(names))
        by_model = {
            name: resampler.estimate(
                correlation_of_means, table(name), table("rating"), within=(-1, 1), r=name
            )
            for name in UNDERSTUDIES
        }
        return Validity(lines, by_reply, by_model, names)

    def _unfitted(self, place: Place, reply: Wording) -> dict[str, float]:
        measures = vote_measures(reply, self.votes[place]) if place in self.votes else {}
        if judged := self.ratings.get(place, {}).get(reply):
            measures["rating"] = fmean(judged.values())
        return measures


def correlation_of_means(first: NDArray[np.float64], second: NDArray[np.float64]) -> float:
    """Pearson's r over models, from two tables with a row per place and a column per model."""
    return pearson(first.mean(axis=0), second.mean(axis=0))


def judge_agreement(ratings: Ratings, seed: int = 0) -> Estimate:
    """Krippendorff's alpha of the ratings, as an interval scale."""
    items = [(p[0], list(judged.values())) for p in ratings for judged in ratings[p].values()]
    width = max(len(values) for _, values in items)
    # Alpha does not ask who gave which rating.
    table = [values + [math.nan] * (width - len(values)) for _, values in items]
    resampler = Resampler([dialogue for dialogue, _ in items], resamples=500, seed=seed)
    return resampler.estimate(
        lambda rows: krippendorff_alpha(rows.T.tolist(), "interval"),
        table,
        within=(-1, 1),
        alpha="interval",
    )


def _fit(x: NDArray[np.float64], y: NDArray[np.float64]) -> tuple[float, float]:
    """The least-squares intercept and slope. If x does not vary, the line is flat."""
    deviations = x - x.mean()
    slope = deviations @ y / (deviations @ deviations) if np.ptp(x) > 1e-9 else 0.0
    return float(y.mean() - slope * x.mean()), float(slope)
