"""`greenroom debrief`."""

from __future__ import annotations

import sys
from pathlib import Path

from greenroom.cli.conversations import DEFAULT_DATABASE, Database, find_conversation
from greenroom.cli.waiting import if_slow
from greenroom.errors import GreenroomError


def debrief(
    conversation: str | None = None,
    *,
    database: Database = DEFAULT_DATABASE,
    character: str | None = None,
    link: str | None = None,
    participant: str | None = None,
    grades: Path | None = None,
    html: Path | None = None,
    end_open: bool = False,
    release: bool = False,
    json: bool = False,
) -> None:
    """Review one conversation, or a whole class: what was found, missed and believed.

    Parameters
    ----------
    conversation
        A conversation's id. Left out: the class.
    database
        A SQLite file, or postgresql://user:password@host/name.
    character
        The class's character, if the database has conversations with several.
    link
        Only those of this share link: its address or its name.
    participant
        Only this participant's.
    grades
        Write the class's grade sheet, as .xlsx or .csv.
    html
        Also save the report as a page.
    end_open
        First end the class's conversations that are still open, so that they are graded.
    release
        Let the trainees of --link see their debriefs, and close the link.
    json
        Print it as JSON.
    """
    from greenroom.cli.output import check_outputs, show
    from greenroom.debrief.classes import write_grades
    from greenroom.debrief.report import class_report, debrief_report
    from greenroom.debrief.stored import Debriefs
    from greenroom.hosting.export import filters
    from greenroom.hosting.library import Library
    from greenroom.hosting.sharing import set_debrief
    from greenroom.store import Store

    if conversation and (grades or end_open or release):
        raise GreenroomError("--grades, --end-open and --release are for a class: give no id.")
    if release and not link:
        raise GreenroomError("Say whose debriefs to release, with --link.")
    check_outputs([grades, html], inputs=[Path(database)])
    with Store(database, create=False) as store:
        debriefs = Debriefs(store, library := Library(store))
        if conversation:
            found = find_conversation(store, conversation)
            return show(debrief_report(debriefs.for_teacher(found)), json=json, html=html)
        chosen = filters(store, character, participant, link)
        chosen["character"] = id = debriefs.character_of(**chosen)
        name = library.current(id).version.name
        if end_open:
            store.conversations.end_all(**chosen)
        with if_slow("Reviewing the conversations"):
            view = debriefs.of_class(**chosen)
        if release:
            store.links.update(chosen["link"] or "", closed=True)
            set_debrief(store, chosen["link"] or "", "released")
            print("Released the debriefs, and closed the link.", file=sys.stderr)
    if grades:
        with if_slow("Writing the grade sheet"):
            write_grades(view, grades)
        print(f"Wrote {grades}.", file=sys.stderr)
    return show(class_report(view, name), json=json, html=html)
