"""Connections and transactions: all that differs between SQLite and PostgreSQL is here.

On PostgreSQL two transactions deadlock if they lock the same rows in different orders. So each one
locks a link or a study first, then participants, then conversations by id, and then all else.
"""

from __future__ import annotations

import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from greenroom.errors import GreenroomError, needing
from greenroom.files import replacing

_MIGRATION_LOCK = 0x6772_6565_6E
_MIGRATING = threading.Lock()
"""Alembic keeps the connection that it works on in a global."""
_BUSY_SECONDS = 15
_FAILURES = (sa.exc.DBAPIError, sa.exc.TimeoutError)
_FORMS = "Give a file's name, or an address like postgresql://user:password@host/database."


class Unavailable(GreenroomError):
    """The database cannot be reached or written. The same request may succeed later."""


class Database:
    def __init__(self, address: str, *, create: bool = True) -> None:
        url = _url(address)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.name = str(
            url.database if self.is_sqlite else url.set(drivername="postgresql", query={})
        )
        """The address, without any password."""
        self.failing = False
        """The last write failed."""
        self.engine = _sqlite(url, create) if self.is_sqlite else _postgresql(url)
        self._reader = self.engine
        # SQLite makes a second writer sleep and try again. A lock hands over at once.
        self._writer: AbstractContextManager[Any] = threading.Lock()
        if not self.is_sqlite:
            self._reader = self.engine.execution_options(isolation_level="AUTOCOMMIT")
            self._writer = nullcontext()
        self._migrate()

    def read(
        self, query: sa.Executable, parameters: Mapping[str, Any] | None = None
    ) -> Sequence[Any]:
        """The rows of one query."""
        try:
            with self._reader.connect() as connection:
                return connection.execute(query, parameters).all()
        except _FAILURES as error:
            raise self._unavailable(error) from None

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction, which is on disk when the block ends.

        Its first statement should write: SQLite takes its lock only then.
        """
        try:
            with self._writer, self.engine.begin() as connection:
                yield connection
        except sa.exc.IntegrityError:
            raise
        except _FAILURES as error:
            self.failing = True
            raise self._unavailable(error) from None
        self.failing = False

    def insert_new(self, table: sa.Table) -> sa.Insert:
        """An insert that leaves a row alone if it is there already."""
        dialect = sqlite if self.is_sqlite else postgresql
        statement: sa.Insert = dialect.insert(table).on_conflict_do_nothing()
        return statement

    def locking(
        self, key: sa.Column[str], *where: sa.ColumnElement[bool]
    ) -> sa.ColumnElement[bool]:
        """A condition that picks rows, and locks them in the order that Python sorts their keys."""
        rows = sa.select(key).where(*where).correlate(None)
        if not self.is_sqlite:
            # FOR NO KEY UPDATE, as an UPDATE takes: it does not hold up checks of foreign keys.
            rows = rows.order_by(key.collate("C")).with_for_update(key_share=True)
        return key.in_(rows)

    def back_up(self, path: Path) -> None:
        """Write a consistent copy, while others go on writing."""
        if not self.is_sqlite:
            raise GreenroomError("Back PostgreSQL up with its own program, pg_dump.")
        with replacing(path) as scratch:
            scratch.touch(0o600)
            try:
                with self.engine.connect() as connection:
                    connection.exec_driver_sql("VACUUM INTO ?", (str(scratch),))
            except _FAILURES as error:
                raise self._unavailable(error) from None

    def scrub(self) -> None:
        """Drop the copies of deleted rows that SQLite's log still holds."""
        if self.is_sqlite:
            with self._writer:
                self.read(sa.text("PRAGMA wal_checkpoint(TRUNCATE)"))

    def _migrate(self) -> None:
        from alembic import command, config, util

        settings = config.Config()
        settings.set_main_option("script_location", "greenroom.store:migrations")
        lock = f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
        with _MIGRATING, self.writing() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else lock)
            settings.attributes["connection"] = connection
            try:
                command.upgrade(settings, "head")
            except util.CommandError:
                raise GreenroomError(
                    f"{self.name} belongs to a newer greenroom or to another program. "
                    "Upgrade greenroom, or name another with --database."
                ) from None

    def _unavailable(self, error: Exception) -> Unavailable:
        # Lines after the first can quote a row, and so a player's words.
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        return Unavailable(f"The database {self.name} cannot be used: {cause}.")


def _url(address: str) -> sa.URL:
    if "://" not in address:
        return sa.URL.create("sqlite", database=str(Path(address).expanduser()))
    try:
        url = sa.make_url(address)
    except (sa.exc.ArgumentError, ValueError):
        raise GreenroomError(f"The database's address cannot be read. {_FORMS}") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise GreenroomError(f"greenroom works with SQLite and PostgreSQL. {_FORMS}")
    return url


def _sqlite(url: sa.URL, create: bool) -> sa.Engine:
    path = Path(url.database or ":memory:")
    if path.name == ":memory:":
        raise GreenroomError(f"A database in memory would lose its conversations. {_FORMS}")
    if not path.exists():
        if not create:
            raise GreenroomError(
                f"There is no database at {path}. Run this in the folder where you ran "
                "`greenroom serve`, or name the database with --database."
            )
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
    engine = sa.create_engine(
        url,
        connect_args={"isolation_level": "IMMEDIATE", "timeout": _BUSY_SECONDS},
        hide_parameters=True,
        pool_size=8,
        max_overflow=64,
        pool_use_lifo=True,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        _use_wal(connection)
        for pragma in ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _use_wal(connection: sqlite3.Connection) -> None:
    """This is the one statement for which SQLite does not wait out another's lock by itself."""
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _postgresql(url: sa.URL) -> sa.Engine:
    with needing("postgres", "PostgreSQL"):
        return sa.create_engine(
            url,
            connect_args={"connect_timeout": 5, "client_encoding": "utf8"},
            # Whoever has waited for a lock must then see what its holder wrote.
            isolation_level="READ COMMITTED",
            hide_parameters=True,
            pool_pre_ping=True,
            pool_size=6,
            max_overflow=4,
        )
