"""Crews, people, the ledger, and actions that wait for a tap."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "crews",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("role_id", sa.BigInteger),
        sa.Column("retired", sa.Boolean, nullable=False),
        sa.Column("debt", sa.Integer, nullable=False),
        sa.Column("outlaw", sa.Integer, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("undo_at", sa.Integer),
        sa.Column("redo_at", sa.Integer),
        sa.Column("debt_checked_at", sa.Double),
        sa.Column("outlaw_checked_at", sa.Double),
        sa.Column("played_by", sa.Text, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sa.CheckConstraint("debt BETWEEN 0 AND 20", name="debt"),
        sa.CheckConstraint("outlaw BETWEEN 0 AND 20", name="outlaw"),
        sa.UniqueConstraint("guild_id", "name_key"),
        sa.Index("ix_crews_guild_id_channel_id", "guild_id", "channel_id"),
    )
    op.create_table(
        "people",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.UniqueConstraint("guild_id", "user_id"),
    )
    op.create_table(
        "members",
        sa.Column("crew_id", sa.Text, sa.ForeignKey("crews.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id", ondelete="CASCADE"), primary_key=True, index=True),
        sa.Column("warden", sa.Boolean, nullable=False),
    )
    op.create_table(
        "ledger",
        sa.Column("crew_id", sa.Text, sa.ForeignKey("crews.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("interaction_id", sa.BigInteger, unique=True),
        sa.Column("person_id", sa.Text),
        sa.Column("document", sa.Text, nullable=False),
        sa.Column("origin", sa.Integer),
        sa.Column("below", sa.Integer),
        sa.Column("before", sa.Text),
    )
    op.create_table(
        "offers",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("crew_id", sa.Text, sa.ForeignKey("crews.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("person_id", sa.Text, sa.ForeignKey("people.id", ondelete="CASCADE"), index=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.Double, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
    )
