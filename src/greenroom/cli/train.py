"""`greenroom train`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from json import loads
from pathlib import Path
from shlex import quote
from typing import Annotated, Any

from cyclopts import Parameter

from greenroom.cli.output import progress, show
from greenroom.errors import GreenroomError

FEW_DIALOGUES = 10


def train(
    corpus: Path,
    /,
    *,
    role: str,
    output: Annotated[Path, Parameter(name=["--output", "-o"])],
    model: str = "default",
    concepts: Path | None = None,
    clean: bool = False,
    split: int | None = None,
    settings: Annotated[tuple[str, ...], Parameter(name="--set")] = (),
    seed: int = 0,
    json: bool = False,
) -> None:
    """Make a character from transcripts. It says only what the role said in them.

    Parameters
    ----------
    corpus
        A file or a folder of transcripts.
    role
        The speaker whom the character plays.
    output
        The folder to write: a new one, or one that this command wrote before.
    model
        default, random, segmented-random, nearest-context, segmented-nearest-context, relevance,
        perceptron-surface, perceptron or perceptron-topic.
    concepts
        A text file of key concepts, a line each, as in "move: move, relocate".
    clean
        Remove fillers such as "um", and words that were said twice.
    split
        Divide the role's turns of more than so many words, between sentences.
    settings
        One of the model's settings, as NAME=NUMBER.
    seed
        Fixes the random choices made in training.
    json
        Print the summary as JSON.
    """
    from greenroom import selection
    from greenroom.corpus import read_corpus
    from greenroom.reports import Report, Section
    from greenroom.selection.storage import check_destination

    checked: dict[str, Any] = selection.check_settings(model, dict(map(read_setting, settings)))
    check_destination(output)
    cues = selection.read_concepts(concepts) if concepts else None
    dialogues = read_corpus(corpus)
    if clean or split is not None:
        dialogues = selection.prepare(dialogues, role, clean=clean, split=split)
    with _stages() as advance:
        selector = selection.train(
            dialogues, role, model, seed=seed, progress=advance, concepts=cues, **checked
        )
    selection.save(selector, output)

    part = selector.part
    data = {
        "folder": str(output),
        "role": part.role,
        "model": model,
        "settings": part.settings,
        "dialogues": len(dialogues),
        "replies": len(part.replies),
        "concepts": part.concepts.cues,
    }
    lines = [f"Transcripts read: {len(dialogues):,}. Different replies: {len(part.replies):,}."]
    if part.concepts.cues:
        lines.append(f"Key concepts: {', '.join(part.concepts.cues)}.")
    if len(dialogues) < FEW_DIALOGUES:
        lines.append("With so few transcripts it will often miss. More will help.")
    lines.append("It repeats the transcripts word for word, with any names or private details.")
    lines.append(f"Talk to it: greenroom chat {quote(str(output))}")
    show(Report(f"Trained {part.role} into {output}", [Section("", lines)], data), json=json)


def read_setting(argument: str) -> tuple[str, Any]:
    """A model's setting from NAME=NUMBER."""
    name, _, value = argument.partition("=")
    try:
        return name.strip().replace("-", "_"), loads(value)
    except ValueError:
        raise GreenroomError(
            f"--set takes NAME=NUMBER, as in ridge=0.5, not '{argument}'."
        ) from None


@contextmanager
def _stages() -> Iterator[Callable[[str, int, int], None]]:
    """One progress bar after another."""
    with ExitStack() as stack:
        current: dict[str, Callable[[int, int], None]] = {}

        def advance(stage: str, done: int, total: int) -> None:
            if stage not in current:
                stack.close()
                current.clear()
                current[stage] = stack.enter_context(progress(stage))
            current[stage](done, total)

        yield advance
