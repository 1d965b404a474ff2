"""A crew that is being imported or deleted is marked as hidden, where its server's id used to be negated."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    with op.batch_alter_table("crews") as crews:
        crews.add_column(sa.Column("hidden", sa.Boolean, nullable=False, server_default=sa.false()))
        crews.alter_column("name_key", existing_type=sa.Text, nullable=True)
    op.execute("UPDATE crews SET hidden = true, guild_id = -guild_id, name_key = NULL WHERE guild_id < 0")
    for table in ("ledger", "offers"):
        op.drop_index(f"ix_{table}_once", table)
        op.execute(f"ALTER TABLE {table} RENAME COLUMN once TO idempotency_key")
    op.create_index("ix_offers_idempotency_key", "offers", ["idempotency_key"])
    has_one = sa.text("idempotency_key IS NOT NULL")
    op.create_index(
        "ix_ledger_idempotency_key",
        "ledger",
        ["idempotency_key"],
        unique=True,
        sqlite_where=has_one,
        postgresql_where=has_one,
    )
