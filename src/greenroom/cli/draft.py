"""`greenroom draft`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from greenroom.cli import command_group
from greenroom.cli.output import check_outputs, progress, show
from greenroom.errors import GreenroomError
from greenroom.files import replacing

if TYPE_CHECKING:
    from greenroom.drafting.endpoint import Endpoint
    from greenroom.drafting.variants import Draft

app = command_group("draft", "Have a language model draft a character, examples or lines.")

Numbers = Annotated[tuple[int, ...], Parameter(consume_multiple=True)]


@Parameter(name="*")
@dataclass(frozen=True)
class Model:
    model_url: str | None = None
    """An OpenAI-compatible address, or set GREENROOM_MODEL_URL. Its key: GREENROOM_MODEL_KEY."""
    model: str | None = None
    """The model's name there, or set GREENROOM_MODEL."""
    timeout: float = 300
    """The seconds to wait for each answer."""

    def open(self) -> Endpoint:
        from greenroom.drafting.endpoint import require_endpoint

        return require_endpoint(self.model_url, self.model, seconds=self.timeout)


FROM_ENVIRONMENT = Model()


@app.command
def character(
    description: Path,
    /,
    *,
    output: Annotated[Path, Parameter(name=["--output", "-o"])],
    rounds: int = 4,
    overwrite: bool = False,
    options: Model = FROM_ENVIRONMENT,
    json: bool = False,
) -> None:
    """Draft a character file from a case description. The whole description is sent.

    Parameters
    ----------
    description
        A text or Word file that says who the character is, and what it knows and hides.
    output
        The character file to write.
    rounds
        How often to ask before leaving out whatever is still wrong.
    overwrite
        Replace that file if it exists.
    json
        Print the result as JSON.
    """
    from greenroom.drafting.characters import draft_character, read_description
    from greenroom.reports import Report, Section

    check_outputs([output], inputs=[description])
    if output.exists() and not overwrite:
        raise GreenroomError(f"{output} already exists. Name another file, or add --overwrite.")
    endpoint, text = options.open(), read_description(description)
    with progress(f"Asking {endpoint.model}") as advance:
        drafted = draft_character(endpoint, text, rounds=rounds, progress=advance)
    with replacing(output) as scratch:
        scratch.write_text(drafted.text, encoding="utf-8")
    notes = [f"Left out {entry}" for entry in drafted.dropped]
    notes.append(
        "Read it, try `greenroom check` and `greenroom chat`, then delete its line `draft`."
    )
    data = {"output": output, "rounds": drafted.rounds, "dropped": drafted.dropped}
    show(Report(f"{endpoint.model} wrote {output}.", [Section("", notes)], data), json=json)


@app.command
def questions(
    character: Path,
    /,
    *acts: str,
    count: int = 5,
    secrets: bool = False,
    options: Model = FROM_ENVIRONMENT,
    json: bool = False,
) -> None:
    """Draft more ways for the player to ask.

    Parameters
    ----------
    character
        The character file. It is not changed.
    acts
        Such as whq:van.driver. Left out: each of your own that has fewer than three examples.
    count
        How many for each act.
    secrets
        Allow the acts of secrets, whose words are then sent to the model.
    json
        Print the waiting drafts as JSON.
    """
    _draft(character, acts, count, secrets, options, json, player=True)


@app.command
def lines(
    character: Path,
    /,
    *acts: str,
    count: int = 3,
    secrets: bool = False,
    options: Model = FROM_ENVIRONMENT,
    json: bool = False,
) -> None:
    """Draft more ways for the character to say a line.

    Parameters
    ----------
    character
        The character file. It is not changed.
    acts
        Such as assert:van.colour. Left out: each act that has a single line.
    count
        How many for each act.
    secrets
        Allow the acts of secrets, whose words are then sent to the model.
    json
        Print the waiting drafts as JSON.
    """
    _draft(character, acts, count, secrets, options, json, player=False)


@app.command
def review(
    character: Path,
    /,
    *,
    accept: Numbers = (),
    discard: Numbers = (),
    discard_rest: bool = False,
    json: bool = False,
) -> None:
    """List the drafts that wait, and add those that you accept to the character.

    Parameters
    ----------
    character
        The character file.
    accept
        The numbers of the drafts to add.
    discard
        The numbers of the drafts to throw away.
    discard_rest
        Throw away all that are not accepted.
    json
        Print the waiting drafts as JSON.
    """
    from greenroom.drafting.waiting import numbered, release, waiting
    from greenroom.studio.accepting import add_drafts

    _check_file(character)
    if both := set(accept) & set(discard):
        raise GreenroomError(f"Draft {min(both)} is both accepted and discarded. Choose one.")
    drafts = waiting(character)
    accepted, discarded = numbered(drafts, accept), numbered(drafts, discard)
    if accepted:
        add_drafts(character, accepted)
        print(f"Added {len(accepted)} to {character}.", file=sys.stderr)
    release(character, drafts if discard_rest else accepted + discarded)
    _show_waiting(character, waiting(character), json)


def _check_file(path: Path) -> None:
    if not path.is_file():
        raise GreenroomError(f"There is no character file {path}. `greenroom new` starts one.")


def _draft(
    path: Path,
    acts: Sequence[str],
    count: int,
    secrets: bool,
    options: Model,
    json: bool,
    *,
    player: bool,
) -> None:
    from greenroom.drafting import variants
    from greenroom.drafting.waiting import hold, waiting
    from greenroom.loading import load_manager

    _check_file(path)
    endpoint, domain = options.open(), load_manager(path).domain
    acts = acts or variants.thin_acts(domain, player=player, secrets=secrets)
    if not acts:
        raise GreenroomError("No act is short of them. Name the acts that you want more for.")
    more = variants.more_questions if player else variants.more_lines
    with progress(f"Asking {endpoint.model}") as advance:
        for done, act in enumerate(acts, 1):
            hold(path, more(endpoint, domain, act, count, secrets))
            advance(done, len(acts))
    _show_waiting(path, waiting(path), json)


def _show_waiting(path: Path, drafts: Sequence[Draft], json: bool) -> None:
    from greenroom.reports import Block, Report, Section, Table

    rows = [[str(number), d.act, d.text, d.model] for number, d in enumerate(drafts, 1)]
    blocks: list[Block] = [
        Table(["No.", "Act", "Draft", "Written by"], rows),
        f"None is in use yet. To add some: greenroom draft review {path} --accept NUMBER …",
    ]
    title = "Model-written drafts that wait for your review" if drafts else "No drafts are waiting."
    show(Report(title, [Section("", blocks)] if drafts else [], {"drafts": drafts}), json=json)
