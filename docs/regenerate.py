"""Write the pages that follow from the code: the commands and the character file's schema."""

import json
import re
from pathlib import Path

from greenroom.cli import app
from greenroom.domain.schema import json_schema


def commands() -> str:
    page = app.generate_docs().replace("# greenroom\n", "# Commands\n", 1)
    return re.sub(r" \*\[default: (False|\(\))\]\*", "", page).strip() + "\n"


PAGES = {
    "commands.md": commands,
    "character.schema.json": lambda: json.dumps(json_schema(), indent=1) + "\n",
}

if __name__ == "__main__":
    for name, make in PAGES.items():
        Path(__file__).with_name(name).write_text(make(), "utf-8")
