"""Studies: statistics against known values, a report on public ratings, and the wizard's speed."""

from __future__ import annotations

import json
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from uuid import uuid4

import httpx
import numpy as np
import psutil
from scipy import stats
from sklearn.metrics import cohen_kappa_score

from benchmarks.harness import GREENROOM, machine, measured_process, table, timed
from benchmarks.serving_rig import Postgres, Server
from greenroom.corpus import Corpus, Dialogue, Turn, read_corpus
from greenroom.measures import cohen_kappa, krippendorff_alpha, rank_sum, signed_rank, spearman
from greenroom.selection import save, train

LINES, ROUNDS = 10_000, 60
RATERS = ("123321412...", "1233224125.3", ".3332342251.", "12332441251.")
ALPHAS = {"nominal": 0.743, "ordinal": 0.815, "interval": 0.849, "ratio": 0.797}
STUDY = "tasks: [{kind: talk, systems: {one: {character: model, wizard: words}}}]"


def run(data: Path) -> str:
    return "\n\n".join(["## Studies", _statistics(), _report(data), _wizard(data)])


def _statistics() -> str:
    rows = [[None if value == "." else int(value) for value in row] for row in RATERS]
    known = [[f"α, {k}", f"{krippendorff_alpha(rows, k):.3f}", v] for k, v in ALPHAS.items()]
    draw, gaps = np.random.default_rng(0), defaultdict(list)
    for _ in range(100):
        a, b = draw.integers(1, 6, (2, draw.integers(60, 300)))
        for weights in (None, "linear", "quadratic"):
            theirs = cohen_kappa_score(a, b, weights=weights, labels=range(1, 6))
            gaps["Cohen's κ, three weightings"].append(cohen_kappa(a, b, weights) - theirs)
        gaps["Rank-sum p"].append(rank_sum(a, b).p - stats.mannwhitneyu(a, b).pvalue)
        paired = stats.wilcoxon(a, b, correction=True).pvalue
        gaps["Signed-rank p"].append(signed_rank(a, b).p - paired)
        gaps["Spearman's ρ"].append(spearman(a, b) - stats.spearmanr(a, b).statistic)
    largest = [[name, f"{np.abs(each).max():.0e}"] for name, each in gaps.items()]
    return "\n\n".join(
        [
            "Krippendorff's example of four raters, twelve items and seven gaps:",
            table(["Statistic", "greenroom", "Published"], known),
            "On 100 random pairs of raters, against scikit-learn's κ and SciPy's defaults. The two "
            "p values come from SciPy, so those rows check how it is called.",
            table(["Statistic", "Largest difference"], largest),
        ]
    )


def _report(data: Path) -> str:
    path = data / "ratings" / "grade-convai2.jsonl"
    seconds, _, output = measured_process([*GREENROOM, "study", "report", path, "--json"])
    found = json.loads(output)["tasks"]["ratings"]["questions"]["rating"]

    def shown(estimate: dict[str, float]) -> str:
        return "{value:.3f} [{low:.3f}, {high:.3f}]".format(**estimate)

    systems = [[s["system"], s["items"], s["ratings"], shown(s["mean"])] for s in found["systems"]]
    tests = [
        [t["first"], t["second"], t["test"], f"{t['p']:.2g}", f"{t['corrected']:.2g}"]
        for t in found["tests"]
    ]
    measures = [
        [m["measure"], shown(m["r"]), shown(m["rho"]), f"{m['r_of_systems']:.2f}"]
        for m in found["measures"]
    ]
    agreed = found["agreement"]
    return "\n\n".join(
        [
            "### A report on ratings gathered elsewhere",
            f"`greenroom study report grade-convai2.jsonl` takes {seconds:.1f} s. It has ratings "
            "of coherence from 1 to 5, collected for GRADE (Huang et al. 2020). Their judges are "
            f"not named. Ordinal α is {shown(agreed['interval'])}, and Fleiss's κ is "
            f"{agreed['fleiss']:.3f}.",
            table(["System", "Contexts", "Ratings", "Mean [95% interval]"], systems),
            table(["First", "Second", "Test", "p", "Holm's p"], tests),
            table(["Measure", "r per reply", "ρ per reply", "r per system"], measures),
        ]
    )


def _wizard(data: Path) -> str:
    corpus = read_corpus(data / "corpora" / "osce")
    doctor = (t.text for each in corpus for t in each.turns if t.speaker == "doctor" and t.text)
    kept = set(islice(dict.fromkeys(doctor), LINES))

    def cut(dialogue: Dialogue) -> Dialogue:
        turns = (t for t in dialogue.turns if t.speaker != "doctor" or t.text in kept)
        return Dialogue(dialogue.id, tuple(turns))

    # How well the model has learned does not change how long it takes to rank.
    selector = train(Corpus(tuple(map(cut, corpus))), "doctor", epochs=1, max_pairs=500)
    said = [t for t in corpus[-1].turns + corpus[-2].turns if t.speaker != "doctor" and t.text]
    rows = []
    with tempfile.TemporaryDirectory() as scratch, Postgres() as postgres:
        save(selector, Path(scratch, "model"))
        Path(scratch, "study.yaml").write_text(STUDY)
        for name, database, workers in (
            ("One worker, SQLite", "greenroom.db", 1),
            ("Two workers, PostgreSQL", postgres.new_database(), 2),
        ):
            with ExitStack() as stack:
                # Two servers stand for two workers, so that every line has to cross between them.
                arguments = Path(scratch), "study.yaml", "--database", database
                servers = [
                    stack.enter_context(Server(*arguments, command="study serve"))
                    for _ in range(workers)
                ]
                for what, (times, target) in _talk(servers[0], servers[-1], said).items():
                    clock, cpu = 1000 * np.array(times).T
                    figures = [*np.quantile(clock, [0.5, 0.95]), cpu.mean()]
                    figures = ["–" if np.isnan(each) else f"{each:.1f}" for each in figures]
                    rows.append([name, what, *figures, f"under {target}"])
    return "\n\n".join(
        [
            "### The wizard",
            f"{ROUNDS} exchanges over HTTP on loopback ({machine()}). A line's time runs from the "
            "start of the wizard's request until the participant's waiting request has its text, "
            "and includes the write to disk. With two workers, the two sides are always on "
            f"different ones. Suggestions rank {len(selector.replies):,} different doctors' lines "
            "(Fareez et al. 2022) by the default model, and each context and query is new.",
            table(["Server", "What", "Median, ms", "95%, ms", "Server's CPU, ms", "Target"], rows),
        ]
    )


def _talk(ours: Server, theirs: Server, said: list[Turn]) -> dict[str, tuple[list, int]]:
    link, key = (ours.printed[name]["study"].rpartition("/")[2] for name in ("studies", "wizards"))
    options = {"timeout": 120, "event_hooks": {"response": [httpx.Response.raise_for_status]}}
    lines, suggestions, searches = [], [], []
    process = psutil.Process(theirs.process.pid)
    with (
        httpx.Client(base_url=ours.url, **options) as player,
        httpx.Client(base_url=theirs.url, **options) as wizard,
        ThreadPoolExecutor(1) as pool,
    ):
        joined = player.post(
            f"/api/studies/{link}/participants",
            json={"consent": True},
            headers={"Idempotency-Key": uuid4().hex},
        )
        player.post(talk := f"/api/participants/{joined.json()['id']}/steps/0/talk")
        console = f"/api/wizards/{key}/talks"
        console += f"/{wizard.get(console).json()['talks'][0]['id']}"
        wizard.post(f"{console}/take", json={"wizard": "benchmark"})
        wizard.get(f"{console}/suggestions")

        def suggest(times: list[tuple[float, float]], query: str) -> httpx.Response:
            before = sum(process.cpu_times()[:2])
            seconds, found = timed(
                lambda: wizard.get(f"{console}/suggestions", params={"q": query})
            )
            times.append((seconds, sum(process.cpu_times()[:2]) - before))
            return found

        def listen(query: dict[str, int]) -> tuple[str, float]:
            return player.get(talk, params=query).json()["turns"][-1]["text"], time.perf_counter()

        for number, pause in enumerate(np.random.default_rng(0).uniform(0.03, 0.05, ROUNDS)):
            text = f"{said[number % len(said)].text[:500]} {number}"
            player.post(f"{talk}/turns", json={"text": text})
            found = suggest(suggestions, "")
            suggest(searches, " ".join(text.split()[-4:]))
            state = player.get(talk).json()
            waiting = pool.submit(listen, {"after": 2 * number + 1, "revision": state["revision"]})
            time.sleep(pause)
            reply, start = found.json()["suggestions"][0]["text"].strip(), time.perf_counter()
            wizard.post(f"{console}/replies", json={"text": reply})
            heard, end = waiting.result()
            assert heard == reply
            lines.append((end - start, np.nan))
    return {
        "A line reaches the participant": (lines, 100),
        "Suggestions for a new turn": (suggestions, 50),
        "A search": (searches, 50),
    }
