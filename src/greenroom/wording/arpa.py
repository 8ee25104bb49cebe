"""Language models in the ARPA text format, which other toolkits read and write."""

from __future__ import annotations

import math
import re
from pathlib import Path

from greenroom.errors import FileError
from greenroom.files import replacing
from greenroom.text.decoding import read_lines, refusal
from greenroom.wording.ngrams import UNKNOWN, Gram, LanguageModel

ORDER = 3
CLOSED = -7.0
"""The log chance of an unseen word, in a model that has no `<unk>`."""


def write_arpa(model: LanguageModel, path: Path) -> None:
    orders = {n: sorted(gram for gram in model.chances if len(gram) == n) for n in (1, 2, 3)}
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", errors="replace") as file:
        file.write("\\data\\\n")
        file.writelines(f"ngram {n}={len(grams)}\n" for n, grams in orders.items())
        for n, grams in orders.items():
            file.write(f"\n\\{n}-grams:\n")
            for gram in grams:
                backoff = f"\t{model.backoffs[gram]:.7f}" if gram in model.backoffs else ""
                file.write(f"{model.chances[gram]:.7f}\t{' '.join(gram)}{backoff}\n")
        file.write("\n\\end\\\n")


def read_arpa(path: Path) -> LanguageModel:
    """The model's n-grams up to trigrams, in lower case."""
    chances: dict[Gram, float] = {}
    backoffs: dict[Gram, float] = {}
    spellings: dict[str, str] = {}
    order = number = 0
    for number, line in enumerate(map(str.strip, read_lines(path)), 1):
        if line == "\\end\\" and spellings:
            chances.setdefault((UNKNOWN,), CLOSED)
            return LanguageModel(chances, backoffs)
        if heading := re.fullmatch(r"\\(\d{1,2})-grams:", line):
            order = int(heading[1])
        elif line and 0 < order <= ORDER:
            fields = line.lower().split()
            try:
                chance, *backoff = map(float, [fields[0], *fields[order + 1 :]])
            except ValueError:
                chance, backoff = math.nan, []
            if len(fields) - order not in (1, 2) or not chance <= 0 or not sum(backoff) < math.inf:
                raise _damaged(
                    path, number, f"This is not a log chance followed by a {order}-gram."
                )
            gram = tuple([spellings.setdefault(word, word) for word in fields[1 : order + 1]])
            # Of `The` and `the`, the commoner stands for both.
            if chance > chances.get(gram, -math.inf):
                chances[gram] = chance
                backoffs.update({gram: backoff[0]} if backoff and order < ORDER else {})
    raise _damaged(path, number, "The model has no n-grams, or stops before `\\end\\`.")


def _damaged(path: Path, line: int, message: str) -> FileError:
    return refusal(path, line, "arpa", message, "Write or copy the ARPA file again.")
