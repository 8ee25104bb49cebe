import json

import numpy as np
import pytest
from scipy import stats

from greenroom import GreenroomError
from greenroom.quality.paradise.measures import Measures, measures_of, measures_table
from greenroom.quality.paradise.regression import analyse
from greenroom.quality.paradise.report import paradise_report
from greenroom.quality.paradise.success import chance_agreement, task_kappa
from greenroom.quality.sides import Sides
from greenroom.reports import render_html
from tests.quality.desk import desk, talk


def made_up(rows=200):
    success, delay, noise, error = np.random.default_rng(1).normal(size=(4, rows))
    liked = 20 + 0.6 * success - 0.8 * delay + 0.05 * error
    return {"liked": liked, "success": 7 * success + 3, "delay": 100 * delay, "noise": noise}


def written(path, columns, separator=","):
    rows = [columns, *zip(*columns.values(), strict=True)]
    path.write_text("\n".join(separator.join(map(str, row)) for row in rows))
    return path


def test_kappa_takes_chance_from_the_keys():
    keys = [{"to": "Ayr", "at": "noon"}, {"to": "Oban", "at": "noon"}]
    assert chance_agreement(keys) == (1 + 1 + 4) / 16
    outcomes = [{"to": "AYR", "at": "noon"}, {"at": "noon"}]
    assert task_kappa(list(zip(keys, outcomes, strict=True))) == pytest.approx(0.6)
    pairs = zip(keys, outcomes, strict=True)
    corpus = [talk("a", "b", key=key, outcome=outcome) for key, outcome in pairs]
    assert measures_of(corpus, Sides()).columns["kappa"] == pytest.approx([1, 0.2])


def test_the_command_recovers_a_known_function(cli, tmp_path):
    columns = {"id": range(200), "note": ["fine"] * 200, **made_up()}
    done = cli(
        "paradise", written(tmp_path / "t.csv", columns), "--satisfaction", "Liked", "--json"
    )
    found = json.loads(done.stdout)
    spread = columns["liked"].std()
    expected = {"success": 0.6 * columns["success"].std() / 7 / spread}
    expected["delay"] = -0.8 * columns["delay"].std() / 100 / spread
    assert found["weights"] == pytest.approx(expected, abs=0.01)
    assert 0.99 < found["cross_validated_r2"] < found["r2"] < 1
    assert list(found["eliminated"]) == ["noise"]
    assert found["advice"].startswith("Reduce delay first")


def test_the_tests_agree_with_scipy():
    columns = made_up(30)
    final = analyse(Measures("liked", {k: columns[k] for k in ("liked", "success")}), alpha=1).final
    reference = stats.linregress(columns["success"], columns["liked"])
    term = final.terms["success"]
    assert (term.weight.value, term.p, final.p) == pytest.approx(
        (reference.rvalue, reference.pvalue, reference.pvalue)
    )


def test_cross_validation_is_not_fooled_by_elimination():
    noise = np.random.default_rng(0).normal(size=(25, 40))
    analysis = analyse(Measures("0", {str(at): column for at, column in enumerate(noise)}))
    assert analysis.cross_validated_r2 < 0 < analysis.final.r2


def test_awkward_columns_are_named():
    columns = made_up()
    columns |= {"seconds": columns["delay"] / 60, "flat": np.full(200, 0.1)}
    columns["nearly"] = columns["success"] + np.random.default_rng(5).normal(size=200)
    analysis = analyse(Measures("liked", columns))
    assert "follows exactly" in analysis.unused["seconds"]
    assert "'flat' is left out: it is constant" in analysis.warnings[0]
    assert "'success' with 'nearly'" in analysis.warnings[-1]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        (made_up(5), "Too few dialogues: 5"),
        (made_up() | {"liked": [3] * 200}, "'liked' is constant"),
        ({"liked": range(20), "turns": [4] * 20}, "'turns': it is constant"),
        ({"liked": range(20), "turns": [*range(19), "lots"]}, "t.csv:21: .*'lots' is not a number"),
        ({"score": range(20), "turns": range(20)}, "No column is headed 'liked'"),
    ],
)
def test_a_table_that_cannot_be_analysed(tmp_path, columns, message):
    with pytest.raises(GreenroomError, match=message):
        analyse(measures_table(written(tmp_path / "t.csv", columns), "liked"))


def test_decimal_commas_give_the_same_columns(tmp_path):
    columns = made_up(20)
    commas = {k: [str(value).replace(".", ",") for value in v] for k, v in columns.items()}
    read = measures_table(written(tmp_path / "t.csv", commas, ";"), "liked")
    assert read.columns["delay"] == pytest.approx(columns["delay"])


@pytest.mark.parametrize(("label", "summary"), [("Mean", np.mean), ("", np.sum)])
def test_a_row_of_totals_is_not_a_dialogue(tmp_path, label, summary):
    columns = {name: [*column, summary(column)] for name, column in made_up(20).items()}
    path = written(tmp_path / "t.csv", {"id": [*range(20), label], **columns})
    analysis = analyse(measures_table(path, "liked"))
    assert (analysis.rows, analysis.warnings[0][:14]) == (20, "Row 22 sums up")


def test_a_corpus_is_measured_and_its_systems_compared():
    measures = measures_of(desk(), Sides(), "satisfaction")
    analysis = analyse(measures.only(["rejection count", "user_turns"], []))
    assert analysis.final.terms["rejection_count"].weight.value < -0.9
    assert [(d.better, d.worse, d.p < 0.01) for d in analysis.differences] == [("new", "old", True)]
    assert "new performs best" in render_html(paradise_report(analysis))
    assert analyse(measures).unused["elapsed_time"] == "the log lacks it"
