"""Reviews of players' utterances, and characters' sizes over time."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    conversation = sa.ForeignKey("conversations.id", ondelete="CASCADE")
    op.create_table(
        "reviews",
        sa.Column("conversation", sa.Text, conversation, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("decision", sa.Text, nullable=False),
        sa.Column("decided", sa.Double, nullable=False),
    )
    sizes = ("facts", "player_acts", "character_acts", "examples", "lines")
    op.create_table(
        "growth",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("character", sa.Text, nullable=False, index=True),
        sa.Column("time", sa.Double, nullable=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in sizes),
    )
