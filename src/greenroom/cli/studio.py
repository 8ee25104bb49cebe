"""`greenroom studio`."""

from __future__ import annotations

import threading
import webbrowser
from dataclasses import replace
from pathlib import Path

from greenroom.cli.conversations import DEFAULT_DATABASE
from greenroom.cli.serve import DEFAULTS, Printed, Serving, launch
from greenroom.errors import GreenroomError


def studio(folder: Path = Path(), *, no_browser: bool = False, options: Serving = DEFAULTS) -> None:
    """Write characters in the browser, and serve those that you publish.

    Parameters
    ----------
    folder
        Where your characters are kept, with their conversations. It is made if it is missing.
    no_browser
        Do not open the studio in your browser.
    """
    if folder.is_file():
        raise GreenroomError(
            f"{folder} is a file. Name its folder: greenroom studio {folder.parent}"
        )
    folder.mkdir(parents=True, exist_ok=True)
    if options.database == DEFAULT_DATABASE:
        options = replace(options, database=str(folder / DEFAULT_DATABASE))

    def open_browser(printed: Printed) -> None:
        if not (no_browser or options.json):
            # A browser that is started anew may not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[printed["login"]], daemon=True).start()

    launch(
        (),
        options,
        project=folder,
        landing="/owner/studio",
        prepare=lambda *_: [f"The studio keeps your characters in {folder.resolve()}."],
        ready=open_browser,
    )
