"""How well a character with no `hear` lists understands the examples that were taken from it."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from benchmarks.harness import table
from greenroom.authored.examples import train_understander
from greenroom.domain.source import read_source
from greenroom.domain.writing import to_yaml
from greenroom.loading import example_names, load_manager, locate
from greenroom.measures import Resampler


def stripped(data: Any, *, answers: bool) -> Any:
    """A copy without its `hear` lists, and without its lines unless `answers`."""
    if not isinstance(data, dict):
        return data
    gone = ("hear",) if answers else ("hear", "say", "confess")
    return {key: stripped(item, answers=answers) for key, item in data.items() if key not in gone}


def hits(name: str, *, answers: bool, generate: bool) -> tuple[list[str], list[bool], list[bool]]:
    """Each removed question's fact, whether that was ranked first, and whether also accepted."""
    path = locate(name)
    data = read_source(path).data
    data |= {"topics": stripped(data["topics"], answers=answers), "generate": generate}
    manager = load_manager(path, to_yaml(data))
    model, acts = train_understander(manager), manager.domain.player_acts
    facts, ranked, accepted = [], [], []
    for act in load_manager(path).domain.player_acts.values():
        for text in act.examples if act.fact and act.type in ("whq", "ynq") else ():
            heard = model.interpret(text)
            fact = acts[heard.ranked[0][0]].fact
            facts.append(act.fact.id)
            ranked.append(fact is not None and fact.id == act.fact.id)
            accepted.append(ranked[-1] and heard.label != "unknown")
    return facts, ranked, accepted


def run(data: Path) -> str:
    rows = []
    for answers in (True, False):
        for name in example_names():
            facts, *before = hits(name, answers=answers, generate=False)
            _, *after = hits(name, answers=answers, generate=True)
            gain = Resampler(facts).compare_means(after[1], before[1]).difference
            shares = [
                f"{100 * sum(each) / len(each):.1f}"
                for each in (before[1], after[1], before[0], after[0])
            ]
            interval = f"{100 * gain.value:+.1f} [{100 * gain.low:+.1f}, {100 * gain.high:+.1f}]"
            kept = "names and lines" if answers else "names alone"
            rows.append([name, kept, len(facts), *shares[:2], interval, *shares[2:]])
    header = ["Character", "Facts keep", "Questions", "Without", "With", "Gain [95%]"]
    return f"""## Generated questions

Every `hear` list under `topics` is removed from each example character. The table gives the
percentage of the removed questions that reach the right fact and are not rejected, without and
with generated questions. The last two columns ignore rejection. Intervals resample facts.

{table([*header, "Ranked first, without", "Ranked first, with"], rows)}

The rules were developed on the witness. The examples are model-written, as the rules are, and
real players will differ."""
