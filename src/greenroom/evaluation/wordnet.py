"""The senses by which METEOR matches words: stems, and synonym sets from a WordNet folder."""

from __future__ import annotations

import re
from collections.abc import Hashable
from pathlib import Path

from greenroom.errors import GreenroomError
from greenroom.text.words import stem

# The endings that WordNet's morphy takes off each part of speech, and what it puts back.
ENDINGS = {
    "noun": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "verb": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "adj": "er: est: er:e est:e",
    "adv": "",
}


class WordSenses:
    """Call with a word for its senses. `name` says which kinds of match that allows."""

    def __init__(self, wordnet: Path | None = None) -> None:
        self.name = "exact+stem"
        self.entries: dict[str, dict[str, str]] = {}
        self.irregular: dict[str, dict[str, str]] = {}
        if wordnet is None:
            return
        folder = wordnet / "dict" if (wordnet / "dict").is_dir() else wordnet
        for part in ENDINGS:
            index = _read(folder / f"index.{part}")
            self.entries[part] = _by_first_word(index)
            self.irregular[part] = _by_first_word(_read(folder / f"{part}.exc"))
        version = re.search(r"WordNet (\d[\d.]*)", index)
        self.name += f"+wordnet{version[1] if version else ''}"

    def __call__(self, word: str) -> set[Hashable]:
        senses: set[Hashable] = {stem(word)}
        for part, entries in self.entries.items():
            for form in self._base_forms(word, part):
                senses |= {(part, n) for n in re.findall(r"\b\d{8}\b", entries.get(form, ""))}
        return senses

    def _base_forms(self, word: str, part: str) -> list[str]:
        forms = [word, *self.irregular[part].get(word, "").split()]
        if len(word) > 3:  # "is" and "as" are not the plurals of "i" and "a".
            rules = (rule.split(":") for rule in ENDINGS[part].split())
            forms += [word.removesuffix(old) + new for old, new in rules if word.endswith(old)]
        return forms


def _read(path: Path) -> str:
    if not path.is_file():
        raise GreenroomError(
            f"{path.parent} is not a WordNet folder: it has no {path.name}. On Debian and Ubuntu, "
            "the package wordnet-base puts one in /usr/share/wordnet."
        )
    return path.read_text("latin-1")


def _by_first_word(text: str) -> dict[str, str]:
    return dict(line.partition(" ")[::2] for line in text.splitlines())
