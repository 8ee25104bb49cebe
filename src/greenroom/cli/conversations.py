"""`greenroom conversations`."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from greenroom.cli import command_group
from greenroom.errors import GreenroomError
from greenroom.text.phrases import counted

if TYPE_CHECKING:
    from greenroom.corpus import Dialogue
    from greenroom.store import Store, StoredConversation

DEFAULT_DATABASE = "greenroom.db"
Database = Annotated[str, Parameter(env_var="GREENROOM_DATABASE")]

app = command_group("conversations", "List, export, import and delete stored conversations.")
app.command(
    "greenroom.cli.maintaining:import_",
    name="import",
    help="Store logs from elsewhere, for the inbox.",
)
app.command(
    "greenroom.cli.maintaining:retry", name="retry", help="Show what an edit has gained and lost."
)


@app.default
@app.command(name="list")
def list_(
    *,
    database: Database = DEFAULT_DATABASE,
    character: str | None = None,
    participant: str | None = None,
    link: str | None = None,
    limit: int | None = None,
    json: bool = False,
) -> None:
    """List conversations, newest first.

    Parameters
    ----------
    database
        A SQLite file, or postgresql://user:password@host/name.
    character
        Only those with this character.
    participant
        Only this participant's.
    link
        Only those of this share link: its address or its name.
    limit
        How many to show. Left out: 50 in a table, and all as JSON.
    json
        Print them as JSON.
    """
    from greenroom.cli.output import print_json, print_report
    from greenroom.hosting.export import filters, summary
    from greenroom.reports import Note, Report, Section, Table

    with _open(database) as store:
        chosen = filters(store, character, participant, link)
        most = max(limit, 0) if limit is not None else None if json else 50
        found = [
            summary(each) for each in store.conversations.select(limit=most, offset=0, **chosen)
        ]
        total = store.conversations.count(**chosen)
    if json:
        return print_json(found)
    header = ["id", "started", "character", "participant", "turns", "ending"]
    table = Table(header, [[each[name] for name in header] for each in found])
    note = Note(f"{len(found):,} of {total:,}. Times are in UTC.")
    return print_report(Report("Conversations", [Section("", [table, note])]))


@app.command
def export(
    output: Annotated[Path, Parameter(name=["--output", "-o"])],
    *,
    database: Database = DEFAULT_DATABASE,
    character: str | None = None,
    participant: str | None = None,
    link: str | None = None,
    json: bool = False,
) -> None:
    """Write conversations as a corpus (.jsonl) or a table (.csv, .tsv or .xlsx).

    Parameters
    ----------
    output
        The file to write. Its ending decides the format.
    database
        A SQLite file, or postgresql://user:password@host/name.
    character
        Only those with this character.
    participant
        Only this participant's.
    link
        Only those of this share link: its address or its name.
    json
        Report as JSON.
    """
    from greenroom.cli.output import progress
    from greenroom.hosting.export import dialogues, filters, write

    written = 0
    with _open(database) as store, progress("Exporting") as advance:
        chosen = filters(store, character, participant, link)
        total = store.conversations.count(**chosen)

        def watched() -> Iterator[Dialogue]:
            nonlocal written
            for written, dialogue in enumerate(dialogues(store, **chosen), 1):
                advance(written, total)
                yield dialogue

        write(watched(), output)
    data = {"conversations": written, "file": str(output)}
    _report(json, data, f"Wrote {counted(written, 'conversation')} to {output}.")


@app.command
def delete(
    *,
    participant: str | None = None,
    conversation: str | None = None,
    database: Database = DEFAULT_DATABASE,
    yes: bool = False,
    json: bool = False,
) -> None:
    """Erase for good a participant's conversations and study answers, or one conversation.

    Parameters
    ----------
    participant
        The participant's id, exactly as it was stored.
    conversation
        A conversation's id.
    database
        A SQLite file, or postgresql://user:password@host/name.
    yes
        Do not ask first. Only a terminal is asked.
    json
        Report as JSON.
    """
    from greenroom.hosting.export import filters

    if (participant is None) == (conversation is None):
        raise GreenroomError(
            "Say what to erase, with either --participant ID or --conversation ID."
        )
    with _open(database) as store:
        id = find_conversation(store, conversation).id if conversation is not None else None
        if sys.stdin.isatty() and not yes:
            what = "this conversation" if id else f"all that {participant} said and answered"
            if input(f"Erase {what} for good? [y/N] ").strip().lower() not in ("y", "yes"):
                raise GreenroomError("Nothing was erased.")
        if participant is None:
            deleted, studies = store.conversations.delete("id", id or ""), 0
        else:
            deleted, studies = store.delete_participant(participant)
        if not deleted and not studies:
            filters(store, participant=participant)  # It names the likely spelling.
    also = f", and their answers in {studies} of your studies" if studies else ""
    _report(
        json,
        {"deleted": deleted, "studies": studies},
        f"Erased {counted(deleted, 'conversation')}{also}.",
    )


@app.command
def backup(copy: Path, *, database: Database = DEFAULT_DATABASE) -> None:
    """Copy a SQLite database safely, even while the server runs.

    Parameters
    ----------
    copy
        The file to write.
    database
        A SQLite file.
    """
    if copy.exists():
        raise GreenroomError(f"{copy} exists already. Give another name.")
    with _open(database) as store:
        store.database.back_up(copy)
    print(f"Wrote {copy}.")


@app.command
def replay(conversation: str, *, database: Database = DEFAULT_DATABASE, json: bool = False) -> None:
    """Play a conversation again on its own version, and fail if any reply differs.

    Parameters
    ----------
    conversation
        A conversation's id.
    database
        A SQLite file, or postgresql://user:password@host/name.
    json
        Print the turns as JSON.
    """
    from greenroom.cli.output import print_json, print_report
    from greenroom.hosting import turns
    from greenroom.hosting.library import Library
    from greenroom.reports import Report, Section, Table

    with _open(database) as store:
        found = find_conversation(store, conversation)
        stored = [turn for turn in store.conversations.turns(found.id) if turn.said is not None]
        replies = turns.replay(Library(store).edition(found.version).character, found, stored)
    header = ["said", "heard", "text", "same"]
    rows = [
        [turn.said, " ".join(now.heard), now.text, turns.same(turn, now)]
        for turn, now in zip(stored, replies, strict=True)
    ]
    if json:
        print_json([dict(zip(header, row, strict=True)) for row in rows])
    else:
        table = Table(header, [[*row[:3], "yes" if row[3] else "NO"] for row in rows])
        print_report(Report("Replay", [Section("", [table])]))
    if not all(row[3] for row in rows):
        raise GreenroomError("The replay differs. Has greenroom or its encoder changed since?")


def _open(database: str) -> Store:
    from greenroom.store import Store

    return Store(database, create=False)


def find_conversation(store: Store, id: str) -> StoredConversation:
    if (found := store.conversations.get(id)) is None:
        raise GreenroomError(
            f"There is no conversation '{id}'. `greenroom conversations` lists them."
        )
    return found


def _report(json: bool, data: object, sentence: str) -> None:
    from greenroom.cli.output import print_json

    print_json(data) if json else print(sentence)
