"""`greenroom serve`, and the start-up that it shares with the studio and with studies."""

from __future__ import annotations

import json as jsonlib
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from greenroom.cli.conversations import DEFAULT_DATABASE, Database
from greenroom.cli.options import Directed, Settings, read_settings
from greenroom.cli.waiting import if_slow
from greenroom.directing import UNDIRECTED
from greenroom.errors import GreenroomError

if TYPE_CHECKING:
    from greenroom.hosting import Host
    from greenroom.web import settings as web

Printed = dict[str, Any]
"""The addresses and keys of a server: what --json prints."""


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Serving:
    """The options of a server.

    Parameters
    ----------
    port
        0 takes any free port.
    host
        0.0.0.0 lets other computers in.
    database
        A SQLite file, or postgresql://user:password@host/name.
    workers
        How many processes take turns.
    public_url
        The address that players use, when a proxy stands in front.
    settings
        A variable's first value, as NAME=VALUE, for the printed link and for chat clients.
    speech
        Let players speak: a faster-whisper model, such as base.en, or its folder.
    allow_origin
        A site whose pages may call the API, such as a game's. An iframe does not need this.
    rate
        The most requests a second from one address.
    new_keys
        Replace the login link and the API key. The old ones stop working.
    verbose
        Log every turn, without its words.
    json
        Print the addresses and keys as one line of JSON.
    """

    port: int = 8000
    host: str = "127.0.0.1"
    database: Database = DEFAULT_DATABASE
    workers: int = 1
    public_url: str | None = None
    settings: Annotated[Settings, Parameter(name="--set")] = ()
    speech: str | None = None
    allow_origin: tuple[str, ...] = ()
    rate: int = 500
    new_keys: bool = False
    verbose: bool = False
    json: bool = False
    direction: Directed = UNDIRECTED


DEFAULTS = Serving()


def serve(*characters: str, options: Serving = DEFAULTS) -> None:
    """Serve characters to browsers and chat clients, and keep every conversation.

    Parameters
    ----------
    characters
        Character files, trained characters' folders, or patient, witness or negotiator.
        With none, the characters that the database already has.
    """

    def require_one(_: Host, printed: Printed) -> list[str]:
        if not printed["links"]:
            raise GreenroomError("Name a character to serve, as in: greenroom serve patient")
        return []

    launch(characters, options, prepare=require_one)


def launch(
    characters: Sequence[str],
    options: Serving,
    *,
    project: Path = Path(),
    landing: str | None = None,
    prepare: Callable[[Host, Printed], list[str]] = lambda host, printed: [],
    ready: Callable[[Printed], object] = lambda printed: None,
) -> None:
    """Publish the characters, and serve until interrupted.

    The login link leads to the page `landing`. `prepare` runs once, before any worker starts: it
    may add to what is printed, and returns paragraphs for people. `ready` runs as serving begins.
    """
    from greenroom.hosting import Host
    from greenroom.hosting.library import identify
    from greenroom.store import Store
    from greenroom.web import server, site

    setup = _setup(options, identify(characters), project)
    with server.listen(options.host, options.port) as listener, Store(options.database) as store:
        hosting = Host(store, options.direction)
        with if_slow("Preparing the characters"):
            links = _publish(hosting, setup)
        for key in (site.OWNER_TOKEN, site.API_KEY) if options.new_keys else ():
            store.keys.renew(key)
        url, token = server.address(setup, listener), store.keys.get(site.OWNER_TOKEN)
        printed = {
            "url": url,
            "port": listener.getsockname()[1],
            "links": {id: f"{url}/play/{link}" for id, link in links.items()},
            "login": f"{url}/login?token={token}" + (f"&next={landing}" if landing else ""),
            "token": token,
            "api_key": store.keys.get(site.API_KEY),
            "database": store.database.name,
        }
        more = prepare(hosting, printed)

        def announce() -> None:
            welcome = "\n\n".join([*more, *_welcome(printed, setup.private)])
            print(jsonlib.dumps(printed) if options.json else welcome, flush=True)
            ready(printed)

        server.run(hosting, setup, listener, options.workers, announce)


def _setup(options: Serving, files: dict[str, str], project: Path) -> web.Settings:
    from greenroom.web.settings import Settings, origin_of

    if options.workers < 1 or options.rate < 10:
        raise GreenroomError("--workers must be at least 1, and --rate at least 10.")
    public = options.public_url
    if public and not public.lower().startswith(("http://", "https://")):
        raise GreenroomError(f"--public-url must start with https://, as in https://{public}.")
    return Settings(
        database=options.database,
        characters=list(files),
        project=str(project.resolve()),
        files=files,
        direction=options.direction,
        variables=read_settings(options.settings),
        host=options.host,
        public_url=public and origin_of(public, "--public-url"),
        allowed_origins=[
            url if url == "*" else origin_of(url, "--allow-origin") for url in options.allow_origin
        ],
        rate=options.rate,
        speech=options.speech,
        verbose=options.verbose,
    )


def _publish(hosting: Host, setup: web.Settings) -> dict[str, str]:
    """The id of each served character's first link."""
    from greenroom.hosting.sharing import fault, first_link

    for name in setup.files.values():
        for warning in hosting.library.publish(name)[1]:
            print(warning, file=sys.stderr)
    for link in hosting.store.links.all():
        if link.character in setup.files and not link.closed and (problem := fault(hosting, link)):
            print(f"The link '{link.label}' no longer works. {problem}", file=sys.stderr)
    ids = setup.characters or hosting.store.versions.published()
    return {id: first_link(hosting, id, setup.variables).id for id in ids}


def _welcome(printed: Printed, private: bool) -> list[str]:
    lines = [f"Talk to {id}:\n  {url}" for id, url in printed["links"].items()]
    lines.append(
        "Your login, for the studio, links and conversations (keep it to yourself):\n"
        f"  {printed['login']}"
    )
    if printed["links"]:
        needed = " (not needed on this computer)" if private else ""
        lines.append(f"Chat clients:\n  {printed['url']}/v1  key {printed['api_key']}{needed}")
    if private:
        lines.append("Only this computer can open these. To let others in, add --host 0.0.0.0.")
    lines.append(f"Conversations are kept in {printed['database']}. Press Ctrl-C to stop.")
    return lines
