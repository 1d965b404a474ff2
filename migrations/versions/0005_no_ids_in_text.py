"""Discord ids that 1.0.0 stored inside typed text are taken out, wherever a copy of that text is kept."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

from bot.rules.text import name_key
from bot.store.old_mentions import OldMentions

revision = "0005"
down_revision = "0004"

# Each table's column that names the crew, its key within the crew, and its columns of text.
_TEXTS = {
    "crews": ("id", "id", ("name", "document")),
    "ledger": ("crew_id", "number", ("document", "before")),
    "offers": ("crew_id", "id", ("document",)),
    "messages": ("crew_id", "message_id", ("controls",)),
}


def upgrade() -> None:
    connection = op.get_bind()
    for guild_id in connection.scalars(sa.text("SELECT DISTINCT guild_id FROM crews")).all():
        of_guild = sa.text("SELECT id, name FROM crews WHERE guild_id = :guild_id")
        names = {row.id: row.name for row in connection.execute(of_guild, {"guild_id": guild_id})}
        mentions = OldMentions()  # one for the server, since its crews' names must differ too
        mentions.avoid("\n".join(names.values()))
        for crew_id, name in names.items():
            _clean(crew_id, mentions)
            if guild_id > 0 and (new_name := mentions.removed_from(name)) != name:
                rekey = sa.text("UPDATE crews SET name_key = :key WHERE id = :id")
                connection.execute(rekey, {"key": name_key(new_name), "id": crew_id})


def _clean(crew_id: str, mentions: OldMentions) -> None:
    for _, _, texts in _rows(crew_id):
        for text in texts.values():
            mentions.avoid(text)
    for table, its_row, texts in _rows(crew_id):
        if (cleaned := {column: mentions.removed_from(text) for column, text in texts.items()}) != texts:
            op.execute(table.update().where(its_row).values(cleaned))
            if table.name == "crews":
                op.execute(sa.text("UPDATE boards SET revision = 0 WHERE crew_id = :id").bindparams(id=crew_id))


def _rows(crew_id: str) -> Iterator[tuple[sa.TableClause, sa.ColumnElement[bool], dict[str, Any]]]:
    """Those that may hold a mention, read one at a time since a log can be long."""
    connection = op.get_bind()
    for name, (crew, key, columns) in _TEXTS.items():
        table = sa.table(name, *map(sa.column, dict.fromkeys((crew, key, *columns))))
        of_crew, texts = table.c[crew] == crew_id, [table.c[column] for column in columns]
        suspect = sa.or_(*(text.like("%<%>%") for text in texts))
        for value in connection.scalars(sa.select(table.c[key]).where(of_crew, suspect).order_by(table.c[key])).all():
            its_row = sa.and_(of_crew, table.c[key] == value)
            row = connection.execute(sa.select(*texts).where(its_row)).mappings().one()
            yield table, its_row, {column: text for column, text in row.items() if text}
