"""`greenroom realize`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from greenroom.cli.output import check_outputs, print_json, progress


def realize(
    file: Path,
    /,
    *,
    corpus: tuple[Path, ...] = (),
    best: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=50))] = 1,
    variety: Annotated[float, Parameter(validator=validators.Number(gte=0, lte=1))] = 0.0,
    seed: int = 0,
    heard: str = "",
    save_arpa: Path | None = None,
    json: bool = False,
) -> None:
    """Turn meanings, as AMR graphs, into sentences: one line for each graph.

    Parameters
    ----------
    file
        Graphs in PENMAN notation.
    corpus
        What to learn from: text, transcripts, graphs with their sentences, or an ARPA model.
        It can be repeated. Without it, a small built-in model is used.
    best
        Print up to this many sentences for each graph, with an empty line after them.
    variety
        From 0, always the best wording, to 1, readily another.
    seed
        With variety, another number gives other wordings.
    heard
        What the listener has said. Their words are preferred.
    save_arpa
        Also save the language model to this file.
    json
        Print each graph's sentences and their scores as JSON.
    """
    from greenroom.wording.arpa import write_arpa
    from greenroom.wording.corpora import load_realizer
    from greenroom.wording.graphs import read_graphs

    check_outputs([save_arpa], inputs=[file, *corpus])
    graphs, results = read_graphs(file), []
    with progress("Learning") as advance:
        realizer = load_realizer(corpus, advance)
        if save_arpa:
            write_arpa(realizer.model, save_arpa)
    with progress("Realizing") as advance:
        for done, graph in enumerate(graphs, 1):
            own_seed = (seed << 32) + done
            results.append(
                realizer.realize(
                    graph.meaning, count=best, variety=variety, seed=own_seed, heard=heard
                )
            )
            advance(done, len(graphs))
    if json:
        rows = zip(graphs, results, strict=True)
        print_json([{"id": g.id, "line": g.line, "text": s[0].text, "best": s} for g, s in rows])
        return
    for sentences in results:
        print(
            *(sentence.text for sentence in sentences), sep="\n", end="\n\n" if best > 1 else "\n"
        )
