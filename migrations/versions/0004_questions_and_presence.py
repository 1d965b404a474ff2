"""Questions that are answered once, marks on undone entries, posted messages, import sizes and days of absence."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _crews()
    _ledger()
    op.add_column("offers", sa.Column("once", sa.Text))
    op.create_index("ix_offers_once", "offers", ["once"])
    op.create_table(
        "messages",
        sa.Column("message_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("crew_id", sa.Text, sa.ForeignKey("crews.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("console", sa.Boolean, nullable=False),
        sa.Column("controls", sa.Text, nullable=False),
    )
    op.create_table(
        "old_boards",
        sa.Column("message_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
    )
    op.execute("UPDATE boards SET revision = 0")  # so that each is redrawn as a console
    _servers()


def _crews() -> None:
    op.add_column("crews", sa.Column("parent_id", sa.BigInteger))
    op.add_column("crews", sa.Column("letters", sa.Text, nullable=False, server_default="{}"))
    op.add_column("crews", sa.Column("imported_entries", sa.Integer, nullable=False, server_default="0"))
    op.add_column("crews", sa.Column("imported_bytes", sa.BigInteger, nullable=False, server_default="0"))
    imported = "FROM ledger WHERE ledger.crew_id = crews.id AND ledger.interaction_id IS NULL"
    op.execute(
        f"UPDATE crews SET imported_entries = (SELECT count(*) {imported}), "
        f"imported_bytes = (SELECT coalesce(sum(length(ledger.document)), 0) {imported})"
    )


def _ledger() -> None:
    op.add_column("ledger", sa.Column("undone", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("ledger", sa.Column("once", sa.Text))
    has_once = sa.text("once IS NOT NULL")
    op.create_index("ix_ledger_once", "ledger", ["once"], unique=True, sqlite_where=has_once, postgresql_where=has_once)

    connection = op.get_bind()
    steps = sa.text("SELECT crew_id, document FROM ledger WHERE document LIKE :word ORDER BY crew_id, number")
    undone = {}
    for crew_id, document in connection.execute(steps, {"word": '%"type":"rewound"%'}):
        try:
            events = json.loads(document)["log"][0]["events"]
        except ValueError:
            continue  # one damaged entry must not keep every other crew from starting
        for event in events:
            if event["type"] == "rewound":
                undone[crew_id, event["number"]] = event["direction"] == "undo"
    mark = sa.text("UPDATE ledger SET undone = true WHERE crew_id = :crew_id AND number = :number")
    for (crew_id, number), is_undone in undone.items():
        if is_undone:
            connection.execute(mark, {"crew_id": crew_id, "number": number})


def _servers() -> None:
    with op.batch_alter_table("servers") as servers:
        servers.add_column(sa.Column("commands_only", sa.Boolean, nullable=False, server_default=sa.false()))
        servers.add_column(sa.Column("absent_days", sa.Integer, nullable=False, server_default="0"))
        servers.add_column(sa.Column("counted_day", sa.Integer))
        servers.drop_column("left_at")
    op.execute(
        "INSERT INTO servers (guild_id) SELECT DISTINCT guild_id FROM crews "
        "WHERE guild_id NOT IN (SELECT guild_id FROM servers)"
    )
