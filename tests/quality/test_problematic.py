import math

import numpy as np
import pytest

from greenroom.corpus import Dialogue
from greenroom.quality.problematic.identifier import COMPLETION, Identifier, features
from greenroom.quality.problematic.report import experiment, experiment_report
from greenroom.quality.problematic.tree import Tree
from greenroom.quality.sides import Sides
from greenroom.reports import render_html
from tests.quality.desk import desk, talk

ASK = "about-task:request-info:day"


def test_unigrams_are_shares_and_bigrams_counts():
    row = features(talk("a", ("", ASK), "b", ("", ASK), "c", ("", "closing")), Sides())
    assert row[f"share {ASK}"] == pytest.approx(2 / 3)
    assert (row[f"count {ASK} + USER"], row["reached day"], row["turns_on_task"]) == (2, 1, 2)
    assert math.isnan(row["elapsed_time"])


def test_feature_usage_frequency_counts_the_questions_asked():
    rows = [{"a": a, "b": b} for a in (0, 1) for b in (0, 1)] * 10
    tree = Tree.grow(rows, np.array([0, 0, 10, 12.0] * 10), classify=False)
    assert tree.usage() == pytest.approx({"a": 40 / 60, "b": 20 / 60})
    assert [tree.predict(row) for row in rows[:4]] == [0, 0, 10, 12]
    assert ("a > 0.5 and b ≤ 0.5", 10, 10) in tree.rules()


def test_a_missing_value_is_not_a_zero():
    rows = [{"time": value} for value in (0, 5, math.nan)] * 10
    tree = Tree.grow(rows, np.array([1, 1, 0.0] * 10), classify=True)
    assert [tree.predict(row) for row in rows[:3]] == [1, 1, 0]


def test_satisfaction_goes_by_completion_given_or_predicted():
    completed = np.array([0, 1, 1, 1.0] * 10)
    trees = Identifier.fit([{"user_turns": 3}] * 40, completed, 1 + 4 * completed)
    assert trees.satisfaction[0].usage() == {COMPLETION: 1}
    assert (trees.predict({}), trees.predict({}, given=0)) == ((1, 5), (1, 1))


def test_the_experiment_with_ternary_completion():
    def ternary(dialogues):
        levels = ({"completed": max(d.meta["satisfaction"] - 3, 0)} for d in dialogues)
        return [Dialogue(d.id, d.turns, d.meta | m) for d, m in zip(dialogues, levels, strict=True)]

    result = experiment(ternary(desk(80)), Sides(), test=ternary(desk(30, seed=1)))
    figures = result.figures["log, unigrams and bigrams"]
    assert len(figures) == 6
    for name, majority in result.majority.items():
        assert figures[name] > majority + 0.2
    page = render_html(experiment_report(result))
    assert page.count("<svg") == 2
    assert "Feature Usage Frequency" in page
