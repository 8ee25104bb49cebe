"""Reference sentences, with the dependency trees that tree accuracy needs."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from greenroom.text.decoding import MB, read_text, refusal
from greenroom.text.words import stem
from greenroom.wording import lexicon
from greenroom.wording.grammar.english import PRONOUNS
from greenroom.wording.grammar.rewriting import rewrite, spelled
from greenroom.wording.meaning import Meaning
from greenroom.wording.tokens import tokenize

MAX_BYTES = 200 * MB


@dataclass(frozen=True, slots=True)
class Reference:
    text: str
    heads: tuple[int, ...] | None = None
    """For each of the text's tokens, the index of its head. The root has −1."""


def read_sentences(path: Path) -> list[str]:
    """A sentence a line. An empty line keeps its place, unless it ends the file."""
    return [line.strip() for line in read_text(path, limit=MAX_BYTES).rstrip().split("\n")]


def read_references(path: Path) -> list[Reference]:
    """A sentence a line, or parsed sentences if the name ends in .conllu."""
    lines = read_sentences(path)
    if path.suffix.lower() != ".conllu":
        return list(map(Reference, lines))
    references = []
    rows: list[tuple[int, list[str]]] = []
    for number, line in enumerate([*lines, ""], 1):
        if line and not re.match(r"#|\d+[-.]", line):
            rows.append((number, line.split("\t")))
        elif not line and rows:
            references.append(_parsed(path, rows))
            rows = []
    return references


def _parsed(path: Path, rows: list[tuple[int, list[str]]]) -> Reference:
    starts = [0]
    for number, row in rows:
        if len(row) < 7 or not re.fullmatch(r"[0-9]{1,6}", row[6]) or int(row[6]) > len(rows):
            fix = "Give ten columns with tabs between them, and the head's number in the seventh."
            raise refusal(path, number, "conllu", "This is not a word of a CoNLL-U sentence.", fix)
        starts.append(starts[-1] + len(tokenize(row[1])))
    heads: list[int] = []
    for (_, row), start, end in zip(rows, starts, starts[1:], strict=False):
        head = starts[int(row[6]) - 1] if int(row[6]) else -1
        heads += [head, *[start] * (end - start)][: end - start]
    return Reference(" ".join(row[1] for _, row in rows), tuple(heads))


def with_tree(text: str, meaning: Meaning) -> Reference:
    """A tree that follows the graph. A word without a concept hangs on the next that has one."""
    tokens = tokenize(text)
    heads: dict[int, int] = {}

    def align(node: Meaning, above: int) -> None:
        places = [i for i in _matches(node, tokens) if i not in heads]
        if places and not node.again:
            place = min(places, key=lambda i: abs(i - above))
            heads[place], above = above, place
        for _, child in node.edges:
            align(child, above)

    align(rewrite(meaning), -1)
    whole, following = [], max(heads, default=-1)
    for index in reversed(range(len(tokens))):
        following = index if index in heads else following
        whole.append(heads.get(index, following))
    return Reference(text, tuple(reversed(whole)))


def _matches(node: Meaning, tokens: Sequence[str]) -> list[int]:
    lemma = node.lemma.lower().partition("-")[0]
    forms = {
        *lexicon.verb(lemma),
        lexicon.plural(lemma),
        spelled(lemma),
        *PRONOUNS.get(lemma, ())[:4],
    }
    forms.update(lexicon.derived(lemma, "noun"))
    return [i for i, token in enumerate(tokens) if token in forms or stem(token) == stem(lemma)]
