"""`greenroom conversations import` and `greenroom conversations retry`."""

from __future__ import annotations

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from greenroom.cli.conversations import DEFAULT_DATABASE, Database
from greenroom.errors import GreenroomError

SHOWN = 10


def import_(
    character: str,
    logs: Path,
    /,
    *,
    role: str | None = None,
    database: Database = DEFAULT_DATABASE,
    json: bool = False,
) -> None:
    """Store logs from elsewhere, for the inbox.

    The player's turns are played against the published version of the character, whose replies
    take the place of the logged ones. A character that the database does not have is published.

    Parameters
    ----------
    character
        A character file, a trained character's folder, or an example's name.
    logs
        A file or folder of transcripts.
    role
        The player's name in the logs, if it is not user, student or the like.
    database
        A SQLite file, or postgresql://user:password@host/name.
    json
        Report as JSON.
    """
    from greenroom.cli.output import print_json, progress
    from greenroom.corpus import read_corpus
    from greenroom.hosting import Host
    from greenroom.hosting.logs import import_logs
    from greenroom.store import Store

    with progress("Playing the logs") as advance:
        corpus = read_corpus(logs)
        with closing(Host(Store(database))) as host:
            done = import_logs(host, character, corpus, role, advance)
    if json:
        print_json(done._asdict())
        return
    print(f"Conversations stored: {done.conversations:,}.")
    if done.skipped:
        print(f"Passed over, as imported before or with no word from the player: {done.skipped:,}.")
    if done.turns:
        print(f"Turns understood: {done.understood:,} of {done.turns:,}.")
        print("Review the others in the inbox of `greenroom studio`.")


def retry(
    character: str,
    /,
    *,
    database: Database = DEFAULT_DATABASE,
    link: str | None = None,
    newest: Annotated[int | None, Parameter(validator=validators.Number(gte=1))] = None,
    html: Path | None = None,
    json: bool = False,
) -> None:
    """Show what an edit has gained and lost.

    The character's stored conversations are played against its file as it is now. Nothing is
    stored or published.

    Parameters
    ----------
    character
        The edited character file.
    database
        A SQLite file, or postgresql://user:password@host/name.
    link
        Only the conversations of this share link: its address or its name.
    newest
        Only so many of the newest conversations.
    html
        Also save the report as a page, with every changed wording.
    json
        Print the figures and every changed wording as JSON.
    """
    from greenroom.authored.character import AuthoredCharacter
    from greenroom.cli.options import open_character
    from greenroom.cli.output import check_outputs, progress, show
    from greenroom.hosting.export import filters
    from greenroom.hosting.library import character_id
    from greenroom.reports import write_html
    from greenroom.store import Store
    from greenroom.studio.gain import gain_report, measure_gain

    check_outputs([html], inputs=[Path(database), Path(character)])
    with Store(database, create=False) as store:
        chosen = filters(store, character_id(character), link=link)
        total = min(store.conversations.count(**chosen), newest or sys.maxsize)
        if not isinstance(edited := open_character(character), AuthoredCharacter):
            raise GreenroomError(
                f"{character} is trained. Measure it with `greenroom evaluate selection`."
            )
        with progress("Playing them again") as advance:
            stored = store.conversations.with_turns(newest, **chosen)
            gain = measure_gain(edited, stored, lambda done: advance(done, total))
    if html:
        write_html(gain_report(gain, edited.name), html)
    show(gain_report(gain, edited.name, SHOWN), json=json)
    if html:
        print(f"Wrote {html}.", file=sys.stderr)
