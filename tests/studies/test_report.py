import json

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score

from greenroom.errors import FileError
from greenroom.reports import plain, render_html
from greenroom.studies.analysis.findings import Baselines
from greenroom.studies.gathered import read_gathered
from greenroom.studies.report import ratings_report

# Krippendorff's own example (Computing Krippendorff's Alpha-Reliability, 2011).
RATERS = ("123321412...", "1233224125.3", ".3332342251.", "12332441251.")
ALPHAS = {"nominal": 0.743, "ordinal": 0.815, "interval": 0.849, "ratio": 0.797}
LONG = "item,judge,rating\n" + "\n".join(
    f"{item},{judge},{value.strip('.')}"
    for judge, row in zip("ABCD", RATERS, strict=True)
    for item, value in enumerate(row)
)
WIDE = "Ratings, spring\n\nItem;Rater 1;Rater 2;Rater 3;Rater 4\n" + "\n".join(
    f"{item};{';'.join(values).replace('.', 'NA')}"
    for item, values in enumerate(zip(*RATERS, strict=True))
)
OBJECTS = "\n".join(
    json.dumps({"ratings": [int(value) for value in values if value != "."]})
    for values in zip(*RATERS, strict=True)
)


def report(tmp_path, text, name="ratings.csv", **baselines):
    (tmp_path / name).write_text(text, "utf-8")
    return ratings_report(name, read_gathered(tmp_path / name), Baselines(**baselines))


def findings(*arguments, **options):
    return plain(report(*arguments, **options).data)["tasks"]["ratings"]["questions"]["rating"]


@pytest.mark.parametrize(("text", "name"), [(LONG, "a.csv"), (WIDE, "a.csv"), (OBJECTS, "a.jsonl")])
def test_the_known_alphas_from_each_layout(tmp_path, text, name):
    assert findings(tmp_path, text, name)["agreement"]["alpha"] == pytest.approx(ALPHAS, abs=5e-4)


def test_every_figure_agrees_with_scipy_and_scikit_learn(tmp_path):
    draw, names = np.random.default_rng(0), ("human", "ours", "random")
    given = np.clip(draw.integers(0, 4, (3, 40, 2)) + np.array([2, 1, 0])[:, None, None], 1, 5)
    means, bleu = given.mean(axis=2), draw.random((3, 40)).round(3)
    rows = (
        f"{names[s]},{item},j{judge},{given[s, item, judge]},{bleu[s, item]}"
        for s, item, judge in np.ndindex(given.shape)
    )
    found = findings(tmp_path, "\n".join(["system,item,judge,rating,bleu", *rows]))

    human, ours, random = means.mean(axis=1)
    assert [s["mean"]["value"] for s in found["systems"]] == pytest.approx([human, ours, random])
    level = found["systems"][1]["human_level"]["value"]
    assert level == pytest.approx((ours - random) / (human - random))
    ps = [
        stats.wilcoxon(means[a], means[b], correction=True).pvalue
        for a, b in [(0, 1), (0, 2), (1, 2)]
    ]
    assert [test["p"] for test in found["tests"]] == pytest.approx(ps)
    assert min(test["corrected"] for test in found["tests"]) == pytest.approx(3 * min(ps))
    [pair], judges = found["agreement"]["pairs"], given.reshape(-1, 2).T
    assert pair["kappa"] == pytest.approx(cohen_kappa_score(*judges))
    assert pair["r"] == pytest.approx(stats.pearsonr(*judges).statistic)
    assert pair["r_of_systems"] == pytest.approx(stats.pearsonr(*given.mean(axis=1).T).statistic)
    [measure] = found["measures"]
    assert measure["rho"]["value"] == pytest.approx(stats.spearmanr(bleu.flat, means.flat)[0])
    assert measure["r_of_systems"] == pytest.approx(stats.pearsonr(bleu.mean(1), means.mean(1))[0])


def test_labels_get_nominal_agreement(tmp_path):
    found = findings(
        tmp_path, "item,coder 1,coder 2\n1,ask,Ask\n2,tell,tell\n3,ask,tell\n4,tell,tell"
    )
    assert found["labels"] == {"": {"tell": 5, "ask": 3}}
    assert found["agreement"]["pairs"][0]["kappa"] == pytest.approx(0.5)
    assert list(found["agreement"]["alpha"]) == ["nominal"]


def test_ratings_written_as_text_and_contexts_with_stray_spaces(tmp_path):
    lines = (
        '{"context": "Hi", "system": "a", "ratings": ["4", NaN, "n/a"]}',
        '{"context": ["Hi "], "system": "b", "ratings": [2.5, null]}',
    )
    found = findings(tmp_path, "\n".join(lines), "a.jsonl")
    assert [each["mean"]["value"] for each in found["systems"]] == [4, 2.5]
    assert found["tests"][0]["test"] == "signed-rank"


def test_one_rating_is_reported_without_inventing_more(tmp_path):
    found = findings(tmp_path, "system,rating\na,3")
    assert (found["systems"][0]["mean"]["low"], found["agreement"], found["tests"]) == (
        None,
        None,
        [],
    )


def test_names_stay_text_on_the_page(tmp_path):
    page = render_html(report(tmp_path, "system,rating\n<b>a</b>,3\n$x^$,4\n$x^$,2"))
    assert "<b>a" not in page
    assert "&lt;b&gt;a" in page


@pytest.mark.parametrize(
    ("text", "name", "line", "words"),
    [
        ("item,judge,rating\n1,a,3\n1,b,good", "a.csv", 3, "'good' is not a number"),
        ("item,judge,points\n1,a,3", "a.csv", 1, "No column is headed 'rating'"),
        ("judge,rating\na,3", "a.csv", 1, "headed item"),
        ('{"ratings": [1]}\n{"ratings": "high"}', "a.jsonl", 2, "not a rated reply"),
        ('{"ratings": [1],}', "a.jsonl", 1, "not JSON"),
        ("item,rating\n1,", "a.csv", None, "no ratings"),
        ("item,rating", "a.csv", None, "no ratings"),
    ],
)
def test_a_bad_file_is_refused_at_its_line(tmp_path, text, name, line, words):
    with pytest.raises(FileError, match=words) as refusal:
        report(tmp_path, text, name)
    assert refusal.value.problems[0].line == line
