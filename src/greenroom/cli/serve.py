"""`greenroom serve`."""

from __future__ import annotations

import json as jsonlib
import sys
from typing import Annotated, Any

from cyclopts import Parameter

from greenroom.cli.conversations import DEFAULT_DATABASE, Database
from greenroom.cli.options import Settings, read_settings
from greenroom.errors import GreenroomError


def serve(
    *characters: str,
    port: int = 8000,
    host: str = "127.0.0.1",
    database: Database = DEFAULT_DATABASE,
    workers: int = 1,
    public_url: str | None = None,
    settings: Annotated[Settings, Parameter(name="--set")] = (),
    speech: str | None = None,
    allow_origin: tuple[str, ...] = (),
    rate: int = 500,
    new_keys: bool = False,
    verbose: bool = False,
    json: bool = False,
) -> None:
    """Serve characters to browsers and chat clients, and keep every conversation.

    Parameters
    ----------
    characters
        Character files, trained characters' folders, or patient, witness or negotiator.
        With none, the characters that the database already has.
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
    from greenroom.hosting import Host
    from greenroom.hosting.library import identify
    from greenroom.hosting.sharing import fault, first_link
    from greenroom.store import Store
    from greenroom.web import server, site
    from greenroom.web import settings as web

    if workers < 1 or rate < 10:
        raise GreenroomError("--workers must be at least 1, and --rate at least 10.")
    if public_url and not public_url.lower().startswith(("http://", "https://")):
        raise GreenroomError(f"--public-url must start with https://, as in https://{public_url}.")
    public_url = public_url and web.origin_of(public_url, "--public-url")
    origins = [url if url == "*" else web.origin_of(url, "--allow-origin") for url in allow_origin]
    variables, named = read_settings(settings), identify(characters)
    with server.listen(host, port) as listener, Store(database) as store:
        hosting = Host(store)
        for name in named.values():
            for warning in hosting.library.publish(name)[1]:
                print(warning, file=sys.stderr)
        ids = list(named or store.versions.published())
        if not ids:
            raise GreenroomError("Name a character to serve, as in: greenroom serve patient")
        links = {id: first_link(hosting, id, variables) for id in ids}
        for link in store.links.all():
            if link.character in named and not link.closed and (problem := fault(hosting, link)):
                print(f"The link '{link.label}' no longer works. {problem}", file=sys.stderr)
        for key in (site.OWNER_TOKEN, site.API_KEY) if new_keys else ():
            store.keys.renew(key)
        setup = web.Settings(
            database=database,
            characters=ids,
            variables=variables,
            host=host,
            public_url=public_url,
            allowed_origins=origins,
            rate=rate,
            speech=speech,
            verbose=verbose,
        )
        url = server.address(setup, listener)
        found = {
            "url": url,
            "port": listener.getsockname()[1],
            "links": {id: f"{url}/play/{link.id}" for id, link in links.items()},
            "login": f"{url}/login?token={store.keys.get(site.OWNER_TOKEN)}",
            "token": store.keys.get(site.OWNER_TOKEN),
            "api_key": store.keys.get(site.API_KEY),
            "database": store.database.name,
        }
        text = jsonlib.dumps(found) if json else _welcome(found, setup.private)
        server.run(hosting, setup, listener, workers, lambda: print(text, flush=True))


def _welcome(found: dict[str, Any], private: bool) -> str:
    lines = [f"Talk to {id}:\n  {url}" for id, url in found["links"].items()]
    lines.append(
        f"Your login, for links and conversations (keep it to yourself):\n  {found['login']}"
    )
    needed = " (not needed on this computer)" if private else ""
    lines.append(f"Chat clients:\n  {found['url']}/v1  key {found['api_key']}{needed}")
    if private:
        lines.append("Only this computer can open these. To let others in, add --host 0.0.0.0.")
    lines.append(f"Conversations are kept in {found['database']}. Press Ctrl-C to stop.")
    return "\n\n".join(lines)
