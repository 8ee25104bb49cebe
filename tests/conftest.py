"""Fixtures for the whole suite."""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["GREENROOM_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def cli(tmp_path):
    """Run the real `greenroom` command in a scratch folder."""

    def run(*arguments, stdin="", env=None):
        done = subprocess.run(
            [sys.executable, "-m", "greenroom", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | (env or {}),
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def postgres():
    """A real PostgreSQL. `postgres.new_database()` gives the address of an empty database."""
    from benchmarks.serving_rig import Postgres, postgres_programs

    needs(postgres_programs(), "PostgreSQL's server")
    with Postgres() as cluster:
        yield cluster


@pytest.fixture
def serve(tmp_path):
    """Start real servers in the scratch folder: `serve("patient", command="serve")`."""
    from benchmarks.serving_rig import Server

    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(Server(tmp_path, *args, **options))


@pytest.fixture(scope="session")
def browser():
    from benchmarks.browser import chromium, chromium_program

    needs(chromium_program(), "Chromium")
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """Open an address as a new visitor, with Playwright's context options.

    The test fails if the page's console shows an error that is not listed in `expected`.
    """
    contexts, errors = [], []

    def open_page(url, expected=(), **options):
        def note(text):
            if not any(part in text for part in expected):
                errors.append(text)

        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and note(message.text))
        page.on("pageerror", lambda error: note(str(error)))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture(scope="session")
def accessible():
    """Assert that axe finds nothing serious on a page."""
    from axe_playwright_python.sync_playwright import Axe

    def check(page, axe=Axe()):  # noqa: B008
        found = axe.run(page).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not [(each["id"], [node["html"] for node in each["nodes"]]) for each in serious]

    return check


def needs(found, name):
    """A missing program skips a test on a laptop, and fails it in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed.")


@pytest.fixture(scope="session")
def lock_keeper():
    """The path of a small character that uses most of the format."""
    return Path(__file__).with_name("lock-keeper.yaml")
