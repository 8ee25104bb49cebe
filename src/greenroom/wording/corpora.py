"""A realizer from the user's text, transcripts, paired graphs or ARPA model."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from greenroom.corpus import iter_dialogues
from greenroom.corpus.plain import split_label
from greenroom.errors import GreenroomError
from greenroom.text.array_cache import ArrayCache, digest, pack, unpack
from greenroom.text.decoding import read_lines, refusal
from greenroom.wording.arpa import read_arpa
from greenroom.wording.choices import Weights
from greenroom.wording.graphs import read_graphs
from greenroom.wording.learning import learn_weights
from greenroom.wording.meaning import Meaning
from greenroom.wording.ngrams import train_model
from greenroom.wording.realizer import Realizer, builtin_realizer
from greenroom.wording.remembered import code_stamp
from greenroom.wording.tokens import is_tokenized, sentences, tokenize

SAMPLE = 200

_TRANSCRIPTS = ".jsonl .ndjson .json .csv .tsv .xlsx .xlsm .xls .ods .docx .vtt .srt .trs".split()
_TEXT = (".txt", ".text", ".md", ".amr", ".penman", ".arpa", ".lm")
_GRAPH = re.compile(r"\(\s*[^\s()/]+\s*/")


def load_realizer(
    paths: Sequence[Path], progress: Callable[[int, int], None] | None = None
) -> Realizer:
    """A model of all the text in these files and folders; with none, the built-in one.

    Paired graphs also teach the grammar's preferences. An ARPA file takes the place of the text.
    """
    if not paths:
        return builtin_realizer()
    kinds = {file: kind_of(file) for path in paths for file in _files(path)}
    pairs = [pair for file, kind in kinds.items() if kind == "graphs" for pair in _pairs(file)]
    models = [file for file, kind in kinds.items() if kind == "arpa"]
    if models and len(kinds) > 1 + list(kinds.values()).count("graphs"):
        raise GreenroomError("An ARPA model can be combined only with paired graphs.")
    sample = [text for _, text in pairs[:SAMPLE]]

    def tokenized() -> Iterator[list[str]]:
        yield from (tokenize(text) for _, text in pairs)
        for file, kind in kinds.items():
            for text in _texts(file, kind):
                if len(sample) < SAMPLE:
                    sample.append(text)
                yield from sentences(text)

    model = read_arpa(models[0]) if models else train_model(tokenized())
    return Realizer(model, _weights(pairs, progress) if pairs else {}, is_tokenized(sample))


def kind_of(path: Path) -> str:
    """What a file holds: graphs, arpa, dialogues or text."""
    if path.suffix.lower() in _TRANSCRIPTS:
        return "dialogues"
    lines = (line.strip() for line in read_lines(path))
    head = list(islice((line for line in lines if line and line[0] != "#"), SAMPLE))
    if "\\data\\" in head:
        return "arpa"
    if any(map(_GRAPH.match, head[:5])) or path.suffix.lower() in (".amr", ".penman"):
        return "graphs"
    labelled = sum(split_label(line[:300]) is not None for line in head)
    return "dialogues" if 2 * labelled > len(head) and path.suffix.lower() == ".txt" else "text"


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise refusal(path, None, "missing", "There is no such file or folder.", "Check its name.")
    if not path.is_dir():
        return [path]
    readable = (*_TEXT, *_TRANSCRIPTS)
    files = (file for file in sorted(path.rglob("*")) if file.suffix.lower() in readable)
    return [file for file in files if file.is_file() and not file.name.startswith((".", "~$"))]


def _texts(path: Path, kind: str) -> Iterator[str]:
    if kind == "dialogues":
        yield from (turn.text for dialogue in iter_dialogues(path) for turn in dialogue.turns)
    elif kind == "text":
        yield from read_lines(path)


def _pairs(path: Path) -> list[tuple[Meaning, str]]:
    pairs = [(graph.meaning, text) for graph in read_graphs(path) for text in graph.sentences]
    if not pairs:
        fix = "Put a line `# ::snt …` above each graph."
        raise refusal(path, None, "unpaired", "These graphs have no sentences to learn from.", fix)
    return pairs


def _weights(
    pairs: list[tuple[Meaning, str]], progress: Callable[[int, int], None] | None
) -> Weights:
    store, key = ArrayCache("wording"), digest(code_stamp(), pairs)
    if arrays := store.get(key):
        return dict(unpack(arrays["weights"]))
    weights = learn_weights(pairs, progress)
    store.put(key, {"weights": pack(weights)})
    return weights
