"""The generator on The Little Prince, and the paper's comparison of news with conversation."""

from __future__ import annotations

import random
import time
from pathlib import Path

from benchmarks.harness import table
from greenroom.evaluation.wording import (
    compare_bleu,
    realize_timed,
    references_of,
    score_sentences,
)
from greenroom.measures import Estimate
from greenroom.wording.corpora import load_realizer
from greenroom.wording.graphs import read_graphs
from greenroom.wording.learning import learn_weights
from greenroom.wording.ngrams import LanguageModel
from greenroom.wording.realizer import Realizer, builtin_realizer

CONTEXTS = 20


def _worst_sum(model: LanguageModel) -> float:
    """How far the chances are from summing to one, over seen, half-seen and unseen contexts."""
    draw, words = random.Random(0), model.vocabulary()
    contexts = draw.sample(sorted(model.backoffs), CONTEXTS)
    contexts += [tuple(draw.sample(words, 2)) for _ in range(CONTEXTS)] + [("zzzz", "qqqq")]
    return max(abs(1 - sum(10 ** model.log_chance(w, past) for w in words)) for past in contexts)


def _shown(figure: Estimate, digits: int) -> str:
    return f"{figure.value:.{digits}f} [{figure.low:.{digits}f}, {figure.high:.{digits}f}]"


def run(data: Path) -> str:
    book = data / "generation" / "little-prince"
    dev = read_graphs(book / "dev.amr")
    references = references_of(dev)
    start = time.process_time()
    learn_weights([(g.meaning, g.sentences[0]) for g in read_graphs(book / "train.amr")])
    learning = time.process_time() - start
    paired = load_realizer([book / "train.amr"])
    start = time.process_time()
    talk = load_realizer([data / "corpora" / "switchboard" / "train.jsonl"]).model
    training = time.process_time() - start
    news = load_realizer([data / "generation" / "wikinews.txt"]).model
    # Every row writes contractions apart, as the references do.
    systems = {
        "Little Prince train: text and preferences": paired,
        "Little Prince train: text alone": Realizer(paired.model, spaced=True),
        "Wikinews": Realizer(news, spaced=True),
        "Switchboard": Realizer(talk, spaced=True),
        "Built-in": Realizer(builtin_realizer().model, spaced=True),
    }
    rows, said = [], {}
    for name, realizer in systems.items():
        said[name], median = realize_timed(realizer, dev)
        scores = score_sentences(said[name], references)
        accuracies = (_shown(each, 2) for each in (scores.string_accuracy, scores.tree_accuracy))
        rows.append([name, _shown(scores.bleu, 1), *accuracies, f"{median:.1f}"])
    gap = compare_bleu(said["Wikinews"], said["Switchboard"], references)
    checks = [
        ["BLEU, with the train split alone", rows[0][1], "16 or more; GoPhi reports 8"],
        ["Median time for a sentence", f"{rows[0][-1]} ms", "under 10 ms"],
        ["Reading Switchboard and training on it", f"{training:.1f} s", "under 10 s"],
        ["Worst distance of a context's sum from one", f"{_worst_sum(talk):.0e}", "0"],
        ["Learning preferences from the train split, once", f"{learning:.1f} s", ""],
    ]
    return f"""## Wording

The {len(dev)} dev graphs of The Little Prince (AMR Bank 1.6), scored against their sentences by
lower-cased sacrebleu, with 95% intervals. The grammar and its settings were developed on a
held-out part of the train split. Times are processor time. Tree accuracy uses trees that follow
the graphs. The sums are over {2 * CONTEXTS + 1} contexts of the Switchboard model.

{table(["Measure", "Result", "Target"], checks)}

{table(["Corpus", "BLEU", "String accuracy", "Tree accuracy", "Median ms"], rows)}

News minus conversation is {_shown(gap.difference, 1)} BLEU (p = {gap.p:.2f}). The paper made this
comparison with human raters and a far larger news model, and found it inconclusive. Wikinews is by
its authors (CC BY 2.5), and Switchboard is the SWBD-DAMSL release."""
