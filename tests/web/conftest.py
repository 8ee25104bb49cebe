"""The application in this process, for tests that need no socket."""

from contextlib import ExitStack

import pytest


@pytest.fixture
def connect(tmp_path, lock_keeper):
    """A client of a new application. `client.owner` is one that has the owner's token."""
    from starlette.testclient import TestClient

    from greenroom.hosting import Host
    from greenroom.hosting.library import identify
    from greenroom.store import Store
    from greenroom.web.app import create_app
    from greenroom.web.settings import Settings

    def start(*characters, peer="127.0.0.1", **settings):
        host = Host(Store(tmp_path / "greenroom.db"))
        files = identify(map(str, characters or [lock_keeper]))
        for name in files.values():
            host.library.publish(name)
        app = create_app(host, Settings(database="", characters=list(files), **settings))
        options = {"base_url": "http://127.0.0.1", "client": (peer, 5000)}
        client = stack.enter_context(TestClient(app, **options))
        client.site = app.state.site
        token = {"Authorization": f"Bearer {client.site.owner_token}"}
        client.owner = TestClient(app, headers=token, **options)
        client.link = lambda **terms: (
            client.owner.post("/owner/api/links", json={"character": next(iter(files))} | terms)
            .raise_for_status()
            .json()["id"]
        )
        client.begin = lambda **body: (
            client.post("/api/conversations", json=body).raise_for_status().json()["id"]
        )
        client.say = lambda id, text, **options: client.post(
            f"/api/conversations/{id}/turns", json={"text": text}, **options
        )
        return client

    with ExitStack() as stack:
        yield start


@pytest.fixture
def client(connect):
    return connect()
