"""Studies, their participants, answers and talks."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _owner(name: str, target: str, **options: Any) -> sa.Column[str]:
    return sa.Column(name, sa.Text, sa.ForeignKey(target, ondelete="CASCADE"), **options)


def upgrade() -> None:
    op.create_table(
        "studies",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("link", sa.Text, nullable=False, unique=True),
        sa.Column("wizard_key", sa.Text, nullable=False, unique=True),
        sa.Column("terms", sa.JSON, nullable=False),
        sa.Column("design", sa.Text, nullable=False),
        sa.Column("edition", sa.Text, nullable=False),
        sa.Column("closed", sa.Boolean, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("plan", sa.Text, nullable=False),
    )
    op.create_table(
        "study_participants",
        sa.Column("id", sa.Text, primary_key=True),
        _owner("study", "studies.name", nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("slot", sa.Integer, nullable=False),
        sa.Column("steps", sa.JSON, nullable=False),
        sa.Column("misses", sa.Integer, nullable=False),
        sa.Column("started", sa.Double, nullable=False),
        sa.Column("seen", sa.Double, nullable=False),
        sa.Column("finished", sa.Double),
    )
    op.create_table(
        "study_answers",
        _owner("participant", "study_participants.id", primary_key=True),
        sa.Column("step", sa.Integer, primary_key=True),
        sa.Column("given", sa.JSON, nullable=False),
        sa.Column("done", sa.Boolean, nullable=False),
        sa.Column("saved", sa.Double, nullable=False),
        _owner("conversation", "conversations.id", index=True),
    )
    op.create_table(
        "study_talks",
        _owner("conversation", "conversations.id", primary_key=True),
        _owner("study", "studies.name", nullable=False, index=True),
        sa.Column("task", sa.Integer, nullable=False),
        sa.Column("unit", sa.Integer, nullable=False),
        sa.Column("variant", sa.Integer, nullable=False),
        _owner("player", "study_participants.id", nullable=False),
        sa.Column("other", sa.Text),
    )
