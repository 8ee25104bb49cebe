"""Score sentences against references, whether the generator made them or something else did."""

from __future__ import annotations

import math
import statistics
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from greenroom.errors import GreenroomError
from greenroom.evaluation.wording_references import (
    Reference,
    read_references,
    read_sentences,
    with_tree,
)
from greenroom.measures import Comparison, Estimate, Resampler
from greenroom.measures.wording import bleu, bleu_counts, string_accuracy, tree_accuracy
from greenroom.reports import Block, Cell, Note, Report, Section, Table
from greenroom.text.decoding import refusal
from greenroom.text.encoder import Progress
from greenroom.text.phrases import counted
from greenroom.wording.corpora import kind_of, load_realizer
from greenroom.wording.graphs import Graph, read_graphs
from greenroom.wording.realizer import Realizer
from greenroom.wording.tokens import tokenize

SHOWN = 5

Item = TypeVar("Item")
References = Sequence[Sequence[Reference]]
"""For each sentence, one or more."""


@dataclass(frozen=True, slots=True)
class Scores:
    bleu: Estimate
    string_accuracy: Estimate
    tree_accuracy: Estimate
    """NaN if no reference has a tree."""


def score_sentences(sentences: Sequence[str], references: References) -> Scores:
    """Each accuracy is the mean over sentences, taken against the reference that suits it best."""
    resampler = Resampler(range(len(sentences)), references=max(map(len, references)), case="lower")
    strings, trees = [], []
    for sentence, own in zip(map(tokenize, sentences), references, strict=True):
        pairs = [(tokenize(each.text), each.heads) for each in own]
        strings.append(max(string_accuracy(sentence, tokens) for tokens, _ in pairs))
        scores = (tree_accuracy(sentence, tokens, heads) for tokens, heads in pairs if heads)
        trees.append(max(scores, default=math.nan))
    corpus = resampler.estimate(bleu, _counts(sentences, references), within=(0, 100), tokens="13a")
    return Scores(corpus, resampler.mean(strings), resampler.mean(trees))


def compare_bleu(first: Sequence[str], second: Sequence[str], references: References) -> Comparison:
    sides = _counts(first, references), _counts(second, references)
    return Resampler(range(len(first))).compare(bleu, *sides)


def _counts(sentences: Sequence[str], references: References) -> list[list[int]]:
    pairs = zip(sentences, references, strict=True)
    return [bleu_counts(sentence, [each.text for each in own]) for sentence, own in pairs]


def realize_timed(
    realizer: Realizer, graphs: Sequence[Graph], progress: Progress | None = None
) -> tuple[list[str], float]:
    """The best sentence of each graph, and the median milliseconds of processor time for one."""
    sentences, times = [], []
    for graph in graphs:
        start = time.process_time()
        sentences.append(realizer.realize(graph.meaning)[0].text)
        times.append(time.process_time() - start)
        if progress:
            progress(len(times), len(graphs))
    return sentences, 1000 * statistics.median(times)


def references_of(graphs: Sequence[Graph]) -> list[list[Reference]]:
    return [[with_tree(text, graph.meaning) for text in graph.sentences] for graph in graphs]


def evaluate_wording(
    file: Path,
    *,
    references: Sequence[Path] = (),
    corpus: Sequence[Path] = (),
    versus: Sequence[Path] = (),
    progress: Progress | None = None,
) -> Report:
    """`file` holds graphs to realize, or sentences. `versus` is a second corpus or file of them."""
    if not file.is_file():
        raise refusal(file, None, "missing", "There is no such file.", "Check its name.")
    graphs = read_graphs(file) if kind_of(file) == "graphs" else []
    if corpus and not graphs:
        raise GreenroomError(f"{file} holds sentences, and --corpus is for graphs. Leave it out.")
    gold = references_of(graphs) if graphs else [[] for _ in read_sentences(file)]
    for path in references:
        for index, reference in enumerate(_as_many(read_references(path), len(gold), path, file)):
            if graphs and not reference.heads:
                reference = with_tree(reference.text, graphs[index].meaning)
            gold[index] += [reference] if reference.text else []
    if [] in gold:
        line = graphs[gold.index([])].line if graphs else gold.index([]) + 1
        fix = "Give a file of them with --references, or put `# ::snt …` above each graph."
        raise refusal(file, line, "unpaired", "There is no reference for this.", fix)
    systems, speeds = {}, {}
    if graphs:
        for paths in [corpus, versus] if versus else [corpus]:
            name = " + ".join(map(str, paths)) or "built-in"
            realizer = load_realizer(paths, progress)
            systems[name], speeds[name] = realize_timed(realizer, graphs, progress)
    else:
        systems = {str(p): _as_many(read_sentences(p), len(gold), p, file) for p in (file, *versus)}
    return _report(systems, gold, speeds)


def _as_many(items: list[Item], count: int, path: Path, file: Path) -> list[Item]:
    if len(items) != count:
        message = f"There are {len(items):,} sentences here, and {count:,} in {file}."
        raise refusal(path, None, "mismatch", message, "Give one for each, in the same order.")
    return items


def _report(
    systems: Mapping[str, Sequence[str]], references: References, speeds: Mapping[str, float]
) -> Report:
    scores = {name: score_sentences(sentences, references) for name, sentences in systems.items()}
    header = ["Corpus" if speeds else "File", "BLEU", "String accuracy", "Tree accuracy"]
    rows: list[list[Cell]] = [
        [name, s.bleu, s.string_accuracy, s.tree_accuracy, *([speeds[name]] if speeds else [])]
        for name, s in scores.items()
    ]
    table = Table(header + ["Median ms"] * bool(speeds), rows, "With 95% intervals.")
    blocks: list[Block] = [table]
    (first, sentences), *others = systems.items()
    comparisons = {name: compare_bleu(sentences, other, references) for name, other in others}
    for name, each in comparisons.items():
        gap = f"{each.difference.value:+.1f} BLEU against {name} (p = {each.p:.3f})"
        blocks.append(f"{first} scores {gap}.")
    if math.isnan(scores[first].tree_accuracy.value):
        blocks.append("Tree accuracy needs graphs, or references in a .conllu file.")
    blocks.append(Note(scores[first].bleu.signature))
    texts = [[each.text for each in own] for own in references]
    samples = [[own[0], text] for own, text in zip(texts[:SHOWN], sentences, strict=False)]
    data = {"scores": scores, "median_ms": speeds, "comparisons": comparisons}
    return Report(
        f"Wording of {counted(len(references), 'sentence')}",
        [Section("", blocks), Section("The first few", [Table(["Reference", first], samples)])],
        data | {"sentences": systems, "references": texts},
    )
