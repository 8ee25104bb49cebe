"""How quickly the studio opens a large character and follows an edit, timed in a real browser."""

from __future__ import annotations

import random
import statistics
import tempfile
from pathlib import Path

from benchmarks.browser import chromium
from benchmarks.harness import table
from benchmarks.serving_rig import Server
from greenroom.authored.examples import examples_of, untrained_understander
from greenroom.importers import import_character
from greenroom.loading import load_manager
from greenroom.understanding.refitting import Refitted

ROUNDS = 9
HELD_OUT, ADDED = 300, 20

# Both clocks run in the page, and stop on the frame after the change.
OPENING = """window.opened = new Promise((done) => new MutationObserver((_, watch) => {
  if (!document.querySelector(".sheaf")) return;
  watch.disconnect();
  requestAnimationFrame(() => setTimeout(() => done(performance.now())));
}).observe(document, {childList: true, subtree: true}))"""
UNTIL = """([selector, text]) => { window.took = new Promise((done) =>
  addEventListener("keydown", ({timeStamp}) => {
    const look = () => [...document.querySelectorAll(selector)].at(-1)?.textContent.includes(text)
      ? setTimeout(() => done(performance.now() - timeStamp)) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, {once: true, capture: true})) }"""
REPLY = ".exchange .message:not(.player)"


def run(data: Path) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "patient.yaml")
        counts = import_character(data / "characters/back-pain-patient.csv", file).counts()
        alike, quick, exact = _against_the_exact_fit(file)
        with Server(file.parent, command="studio") as server, chromium() as browser:
            times = _times(server, browser.new_page(viewport={"width": 1366, "height": 800}))
    rows = [
        (what, f"{statistics.median(taken):.0f}", f"{max(taken):.0f}", target)
        for (what, target), taken in times.items()
    ]
    return "\n\n".join(
        [
            "## The studio",
            f"The back-pain patient (Jin et al. 2017, Apache-2.0) as imported: "
            f"{counts['facts']} facts and {counts['examples']:,} examples. Times are taken in "
            f"Chromium, {ROUNDS} of each, with the server on the same machine. An edit is timed "
            "from the Enter key to the frame in which the rehearsal gives the new reply, by which "
            "time the file is on disk.",
            table(["Milliseconds", "Median", "Slowest", "Target"], rows),
            f"After an edit, a large character answers from a quick fit until the exact one is "
            f"ready. With {ADDED} examples added, the two chose the same act for {alike:.1%} of "
            f"{HELD_OUT} held-out examples, and got {quick:.1%} (quick) and {exact:.1%} (exact) "
            "right.",
        ]
    )


def _times(server, page) -> dict[tuple[str, str], list[float]]:
    page.set_default_timeout(120_000)
    page.add_init_script(OPENING)
    page.goto(server.printed["login"])
    address = f"{server.url}/owner/studio/patient"

    def opened(url: str) -> float:
        page.goto(f"{server.url}/owner/studio")
        page.goto(url)
        taken = page.evaluate("opened")
        page.wait_for_selector(".live:not(.busy)")
        return taken

    def until(field, text: str, reply: str) -> float:
        field.fill(text)
        page.evaluate(UNTIL, [REPLY, reply])
        page.keyboard.press("Enter")
        taken = page.evaluate("took")
        page.wait_for_timeout(1000)  # An author's pause.
        return taken

    fact = f"{address}#write/topics/general/facts/drink-alcohol"
    times = {
        ("Open it for the first time (once)", ""): [opened(address)],
        ("Open the character, with all its facts listed", "under 300"): [
            opened(address) for _ in range(ROUNDS)
        ],
        ("Open one fact", "under 300"): [opened(fact) for _ in range(ROUNDS)],
    }
    say, line = page.locator("#say"), page.get_by_label("answers, line 1")
    until(say, "do you drink alcohol", "")
    times["Change a line", "under 500"] = [
        until(line, text, text) for text in (f"About {n} beers a week." for n in range(ROUNDS))
    ]
    added = times["Add an example, so that a mishearing is put right", "under 500"] = []
    for drink in "ouzo mead grappa sake perry arak pisco kvass raki".split()[:ROUNDS]:
        page.get_by_label("Start again").click()
        until(say, text := f"does your mother bring you {drink}", "")
        if "beers a week" not in page.locator(REPLY).inner_text():
            added.append(until(page.get_by_label("Add a way to ask"), text, "beers a week"))
            # Taken out again, lest the next one be understood already.
            page.get_by_label("Undo").click()
            page.wait_for_timeout(1000)
    return times


def _against_the_exact_fit(file: Path) -> tuple[float, float, float]:
    manager = load_manager(file)
    examples = examples_of(manager)
    pairs = list(zip(examples.texts, examples.labels, strict=True))
    random.Random(0).shuffle(pairs)
    (texts, labels), kept = zip(*pairs[:HELD_OUT], strict=True), pairs[HELD_OUT:]

    def fitted(model, pairs):
        return model.fit(*zip(*pairs, strict=True), hints=examples.hints, builtin=examples.builtin)

    earlier = fitted(untrained_understander(manager.domain), kept[ADDED:])
    quick = fitted(Refitted(earlier), kept)
    assert not quick.exact
    exact = fitted(untrained_understander(manager.domain), kept)
    one, other = (model.predict(texts, reject=False) for model in (quick, exact))

    def share(first, second) -> float:
        return statistics.fmean(a == b for a, b in zip(first, second, strict=True))

    return share(one, other), share(one, labels), share(other, labels)
