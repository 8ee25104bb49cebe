"""Run benchmarks, and keep docs/benchmarks.md in step with them."""

from __future__ import annotations

import re
from importlib import import_module
from pathlib import Path

import cyclopts

from benchmarks.harness import machine

PAGE = Path(__file__).parent.parent / "docs" / "benchmarks.md"


def main(*names: str, data: Path, write: bool = False) -> None:
    """Run the named benchmarks, or every one that has a section on the page.

    Parameters
    ----------
    names
        Modules of this folder.
    data
        The folder of public data sets.
    write
        Replace each benchmark's section of docs/benchmarks.md.
    """
    for name in names or re.findall(r"^<!-- (\w+) -->$", PAGE.read_text("utf-8"), re.M):
        body = import_module(f"benchmarks.{name}").run(data).strip()
        section = f"<!-- {name} -->\n{body}\n\nMeasured by `{name}` on {machine()}.\n\n"
        print(section, flush=True)
        if write:
            parts = re.split(r"^(?=<!-- \w+ -->$)", PAGE.read_text("utf-8"), flags=re.M)
            sections = {part.partition("\n")[0]: part for part in parts}
            sections[f"<!-- {name} -->"] = section
            PAGE.write_text("".join(sections.values()), "utf-8")


if __name__ == "__main__":
    cyclopts.run(main)
