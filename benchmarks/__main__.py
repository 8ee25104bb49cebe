"""Run benchmarks, and keep docs/benchmarks.md in step with them."""

from __future__ import annotations

import re
from importlib import import_module
from pathlib import Path

import cyclopts

from benchmarks.harness import machine

PAGE = Path(__file__).parent.parent / "docs" / "benchmarks.md"
BENCHMARKS = """
    authored interviews understanding understanding_speed proofs studio serving serving_faults
    selection selection_manners selection_speed selection_scale evaluation studies
    quality_turns quality_dialogues quality_speed wording wording_questions reading commands
""".split()


def main(*names: str, data: Path, write: bool = False) -> None:
    """Run the named benchmarks, or all of them.

    Parameters
    ----------
    names
        Modules of this folder.
    data
        The folder of public data sets.
    write
        Replace each benchmark's section of docs/benchmarks.md.
    """
    for name in names or BENCHMARKS:
        body = import_module(f"benchmarks.{name}").run(data).strip()
        section = f"{body}\n\nMeasured by `{name}` on {machine()}.\n\n"
        print(section, flush=True)
        if write:
            head, *parts = re.split(r"^<!-- (\w+) -->\n", PAGE.read_text("utf-8"), flags=re.M)
            sections = dict(zip(parts[::2], parts[1::2], strict=True)) | {name: section}
            ordered = (
                f"<!-- {each} -->\n{sections[each]}" for each in BENCHMARKS if each in sections
            )
            PAGE.write_text(head + "".join(ordered), "utf-8")


if __name__ == "__main__":
    cyclopts.run(main)
