"""A mark on each entry that finished a job, so that a crew's last one is found without reading its log."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_KEYS = ("pay_job", "shadow_job")
_TITLES = ("Job done", "Shadow work done")  # format 1 stored these in place of keys

_CREWS = sa.text("SELECT id FROM crews")
_CANDIDATES = sa.text(
    "SELECT number, document FROM ledger WHERE crew_id = :crew_id AND (document LIKE :key OR document LIKE :title)"
)
_MARK = sa.text("UPDATE ledger SET ends_a_job = :yes WHERE crew_id = :crew_id AND number = :number")


def _ends_a_job(document: str) -> bool:
    try:
        stored = json.loads(document)
        entry = stored["log"][0]
        if stored["format"] == 1:
            return entry["title"] in _TITLES
        return entry["action"]["key"] in _KEYS
    except (ValueError, LookupError, TypeError):
        return False  # an entry with no action, or a damaged one, which must not stop the other crews' upgrade


def upgrade() -> None:
    op.add_column("ledger", sa.Column("ends_a_job", sa.Boolean, nullable=False, server_default=sa.false()))
    connection = op.get_bind()
    for crew_id in connection.execute(_CREWS).scalars().all():
        candidates = connection.execute(_CANDIDATES, {"crew_id": crew_id, "key": '%_job"%', "title": '% done"%'})
        numbers = [number for number, document in candidates if _ends_a_job(document)]
        if numbers:
            connection.execute(_MARK, [{"yes": True, "crew_id": crew_id, "number": number} for number in numbers])
    is_marked = sa.text("ends_a_job")
    op.create_index(
        "ix_ledger_jobs", "ledger", ["crew_id", "number"], sqlite_where=is_marked, postgresql_where=is_marked
    )
