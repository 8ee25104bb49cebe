"""The tables as they are today. A change here needs a migration in `migrations/versions`.

Times are seconds since 1970, in UTC. `records.py` says what the columns mean.
"""

from __future__ import annotations

import sqlalchemy as sa


def storable(text: str) -> str:
    """The text without NUL and lone surrogates, which a database cannot hold."""
    return text.replace("\0", "\ufffd").encode(errors="replace").decode()


class Words(sa.TypeDecorator[str]):
    """Text that no input can turn into a database error."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and storable(value)


metadata = sa.MetaData()

keys = sa.Table(
    "keys",
    metadata,
    sa.Column("name", Words, primary_key=True),
    sa.Column("value", Words, nullable=False),
)

files = sa.Table(
    "files",
    metadata,
    sa.Column("digest", Words, primary_key=True),
    sa.Column("content", sa.LargeBinary, nullable=False),
)

versions = sa.Table(
    "versions",
    metadata,
    sa.Column("id", Words, primary_key=True),
    sa.Column("digest", Words, nullable=False, unique=True),
    sa.Column("name", Words, nullable=False),
    sa.Column("player", Words, nullable=False),
    sa.Column("entry", Words, nullable=False),
    sa.Column("files", sa.JSON, nullable=False),
)

publications = sa.Table(
    "publications",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("character", Words, nullable=False, index=True),
    sa.Column("version", Words, sa.ForeignKey("versions.id"), nullable=False),
    sa.Column("published", sa.Double, nullable=False),
    sa.Column("note", Words, nullable=False),
)

links = sa.Table(
    "links",
    metadata,
    sa.Column("id", Words, primary_key=True),
    sa.Column("character", Words, nullable=False),
    sa.Column("label", Words, nullable=False),
    sa.Column("version", Words, sa.ForeignKey("versions.id")),
    sa.Column("conditions", sa.JSON, nullable=False),
    sa.Column("max_turns", sa.Integer),
    sa.Column("max_seconds", sa.Integer),
    sa.Column("completion_url", Words),
    sa.Column("ask_participant", sa.Boolean, nullable=False),
    sa.Column("one_attempt", sa.Boolean, nullable=False),
    sa.Column("settings", sa.JSON, nullable=False),
    sa.Column("closed", sa.Boolean, nullable=False),
    sa.Column("created", sa.Double, nullable=False),
)

conversations = sa.Table(
    "conversations",
    metadata,
    sa.Column("id", Words, primary_key=True),
    sa.Column("character", Words, nullable=False),
    sa.Column("version", Words, sa.ForeignKey("versions.id"), nullable=False),
    sa.Column("channel", Words, nullable=False),
    sa.Column("seed", sa.BigInteger, nullable=False),
    sa.Column("variables", sa.JSON, nullable=False),
    sa.Column("state", sa.JSON, nullable=False),
    sa.Column("participant", Words, index=True),
    sa.Column("link", Words, sa.ForeignKey("links.id")),
    sa.Column("condition", sa.Integer),
    sa.Column("max_turns", sa.Integer),
    sa.Column("deadline", sa.Double),
    sa.Column("handle", Words, unique=True),
    sa.Column("trail", Words),
    sa.Column("turns", sa.Integer, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("started", sa.Double, nullable=False, index=True),
    sa.Column("ended", sa.Double),
    sa.Column("ending", Words),
    sa.Index("ix_conversations_link", "link", "condition"),
    sa.Index(
        "ix_conversations_trail",
        "trail",
        "started",
        sqlite_where=sa.text("trail IS NOT NULL"),
        postgresql_where=sa.text("trail IS NOT NULL"),
    ),
)

turns = sa.Table(
    "turns",
    metadata,
    sa.Column(
        "conversation",
        Words,
        sa.ForeignKey("conversations.id", ondelete="CASCADE"),
        primary_key=True,
    ),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("said", Words),
    sa.Column("reply", Words),
    sa.Column("received", sa.Double, nullable=False),
    sa.Column("answered", sa.Double, nullable=False),
    sa.Column("key", Words),
    sa.Column("understood", sa.Boolean, nullable=False),
    sa.Column("confidence", sa.Double, nullable=False),
    sa.Column("quality", sa.Integer),
    sa.Column("closed", sa.Boolean, nullable=False),
    sa.Column("details", sa.JSON, nullable=False),
    sa.Index(
        "ix_turns_key",
        "conversation",
        "key",
        unique=True,
        sqlite_where=sa.text("key IS NOT NULL"),
        postgresql_where=sa.text("key IS NOT NULL"),
    ),
)
