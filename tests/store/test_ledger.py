import sqlite3
from contextlib import closing

from sqlalchemy.dialects import sqlite

from bot.store import ledger
from bot.store.migrate import migrate


async def test_the_last_job_is_found_by_its_index(sqlite_url):
    await migrate(sqlite_url)
    query = ledger._LAST_JOB.compile(dialect=sqlite.dialect())
    with closing(sqlite3.connect(sqlite_url.database)) as connection:
        plan = connection.execute(f"EXPLAIN QUERY PLAN {query}", ("crew", 1, 0)).fetchall()
    assert "ix_ledger_jobs" in str(plan)
