"""`greenroom evaluate wording`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from greenroom.cli import command_group
from greenroom.cli.output import check_outputs, progress, show
from greenroom.errors import GreenroomError

wording = command_group("wording", "Score generated sentences against references.")


@wording.default
def score(
    file: Path,
    /,
    *,
    corpus: tuple[Path, ...] = (),
    references: tuple[Path, ...] = (),
    versus: tuple[Path, ...] = (),
    html: Path | None = None,
    json: bool = False,
) -> None:
    """Score sentences by BLEU, simple string accuracy and tree accuracy.

    Parameters
    ----------
    file
        Graphs to realize, whose ::snt lines are the references; or sentences, one a line.
    corpus
        What the generator learns from, as for `realize`.
    references
        A file with a reference for each sentence, as lines or as .conllu. It can be repeated.
    versus
        A second corpus, or a second file of sentences, to compare with.
    html
        Also save the report as a page.
    json
        Print the scores and every sentence as JSON.
    """
    from greenroom.evaluation.wording import evaluate_wording

    check_outputs([html], inputs=[file, *corpus, *references, *versus])
    with progress("Working") as advance:
        report = evaluate_wording(
            file, references=references, corpus=corpus, versus=versus, progress=advance
        )
    show(report, json=json, html=html)


@wording.command
def replace(
    transcripts: Path,
    /,
    *,
    role: str,
    output: Annotated[Path, Parameter(name=["--output", "-o"])],
    character: str | None = None,
    corpus: tuple[Path, ...] = (),
    overwrite: bool = False,
    seed: int = 0,
    json: bool = False,
) -> None:
    """Replace one speaker's turns, for a transcript-replacement study.

    Parameters
    ----------
    transcripts
        Real dialogues. Left as they are, they are the study's control.
    role
        The speaker whose turns are replaced.
    output
        The .jsonl, .csv or .xlsx file to write.
    character
        Use this character's replies. Without it, each turn that has a graph as `amr` is realized.
    corpus
        What the generator learns from, as for `realize`.
    overwrite
        Replace the output if it exists.
    seed
        Another number gives other choices among the character's lines.
    json
        Print the counts as JSON.
    """
    from greenroom.cli.options import open_character
    from greenroom.corpus import read_corpus, write_corpus
    from greenroom.evaluation.replacement import realize_turns, replace_turns
    from greenroom.reports import Report
    from greenroom.wording.corpora import load_realizer

    check_outputs([output], inputs=[transcripts, *corpus])
    if output.exists() and not overwrite:
        raise GreenroomError(f"{output} already exists. Name another file, or add --overwrite.")
    if character and corpus:
        raise GreenroomError("Give --character or --corpus, not both.")
    real = read_corpus(transcripts)
    with progress("Replacing") as advance:
        if character:
            made = replace_turns(real, role, open_character(character), seed=seed, progress=advance)
        else:
            made = realize_turns(real, role, load_realizer(corpus, advance), progress=advance)
    write_corpus(made, output)
    count = sum("original" in turn.meta for dialogue in made for turn in dialogue.turns)
    data = {"output": output, "dialogues": len(made), "replaced": count}
    show(
        Report(f"Wrote {output}. Dialogues: {len(made):,}. Turns replaced: {count:,}.", [], data),
        json=json,
    )
