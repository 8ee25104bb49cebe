"""Keys, character versions, links, conversations and turns."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "keys",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "files",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "versions",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False, unique=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("entry", sa.Text, nullable=False),
        sa.Column("files", sa.JSON, nullable=False),
    )
    op.create_table(
        "publications",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("character", sa.Text, nullable=False, index=True),
        sa.Column("version", sa.Text, sa.ForeignKey("versions.id"), nullable=False),
        sa.Column("published", sa.Double, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
    )
    op.create_table(
        "links",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("character", sa.Text, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("version", sa.Text, sa.ForeignKey("versions.id")),
        sa.Column("conditions", sa.JSON, nullable=False),
        sa.Column("max_turns", sa.Integer),
        sa.Column("max_seconds", sa.Integer),
        sa.Column("completion_url", sa.Text),
        sa.Column("ask_participant", sa.Boolean, nullable=False),
        sa.Column("one_attempt", sa.Boolean, nullable=False),
        sa.Column("settings", sa.JSON, nullable=False),
        sa.Column("closed", sa.Boolean, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
    )
    op.create_table(
        "conversations",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("character", sa.Text, nullable=False),
        sa.Column("version", sa.Text, sa.ForeignKey("versions.id"), nullable=False),
        sa.Column("channel", sa.Text, nullable=False),
        sa.Column("seed", sa.BigInteger, nullable=False),
        sa.Column("variables", sa.JSON, nullable=False),
        sa.Column("state", sa.JSON, nullable=False),
        sa.Column("participant", sa.Text, index=True),
        sa.Column("link", sa.Text, sa.ForeignKey("links.id")),
        sa.Column("condition", sa.Integer),
        sa.Column("max_turns", sa.Integer),
        sa.Column("deadline", sa.Double),
        sa.Column("handle", sa.Text, unique=True),
        sa.Column("trail", sa.Text),
        sa.Column("turns", sa.Integer, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("started", sa.Double, nullable=False, index=True),
        sa.Column("ended", sa.Double),
        sa.Column("ending", sa.Text),
        sa.Index("ix_conversations_link", "link", "condition"),
        sa.Index(
            "ix_conversations_trail",
            "trail",
            "started",
            sqlite_where=sa.text("trail IS NOT NULL"),
            postgresql_where=sa.text("trail IS NOT NULL"),
        ),
    )
    op.create_table(
        "turns",
        sa.Column(
            "conversation",
            sa.Text,
            sa.ForeignKey("conversations.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("said", sa.Text),
        sa.Column("reply", sa.Text),
        sa.Column("received", sa.Double, nullable=False),
        sa.Column("answered", sa.Double, nullable=False),
        sa.Column("key", sa.Text),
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
