"""Who shares, the channels that a crew plays in besides its home, and when it last played."""

import json
from datetime import datetime

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

# The last step of play. Failing that, the last imported entry, which has no interaction.
_LAST_PLAYED = sa.text(
    "SELECT document FROM ledger WHERE crew_id = :crew_id AND (origin IS NOT NULL OR interaction_id IS NULL) "
    "ORDER BY number DESC LIMIT 1"
)


def upgrade() -> None:
    op.add_column("crews", sa.Column("shares", sa.Text, nullable=False, server_default="{}"))
    op.add_column("crews", sa.Column("played_at", sa.Double))
    op.create_table(
        "channels",
        sa.Column("crew_id", sa.Text, sa.ForeignKey("crews.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("channel_id", sa.BigInteger, primary_key=True, autoincrement=False, index=True),
    )
    op.execute("UPDATE boards SET revision = 0")  # so that one outside its crew's channel is found and taken down
    connection = op.get_bind()
    for crew_id in connection.scalars(sa.text("SELECT id FROM crews")).all():
        document = connection.scalar(_LAST_PLAYED, {"crew_id": crew_id})
        try:
            at = datetime.fromisoformat(json.loads(document)["log"][0]["at"]).timestamp()
        except (ValueError, LookupError, TypeError):
            continue  # it has not played, or the entry is undated or damaged
        connection.execute(sa.text("UPDATE crews SET played_at = :at WHERE id = :id"), {"at": at, "id": crew_id})
