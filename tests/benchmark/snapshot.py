"""Putting a running bot's SQLite database back as it was, so that the same tap can be timed again."""

import sqlite3
from contextlib import closing

from bot.store.schema import metadata

_SMALL_TABLES = [table.name for table in metadata.sorted_tables if table.name != "ledger"]


class Snapshot:
    """The ledger is only ever added to or marked, so of that table this keeps just each log's length and marks."""

    def __init__(self, path):
        self.path = path
        with closing(sqlite3.connect(path)) as db:
            self.rows = {table: db.execute(f"SELECT * FROM {table}").fetchall() for table in _SMALL_TABLES}
            self.undone = db.execute("SELECT crew_id, number FROM ledger WHERE undone").fetchall()

    def restore(self):
        with closing(sqlite3.connect(self.path, timeout=30)) as db, db:
            for table, rows in self.rows.items():
                db.execute(f"DELETE FROM {table}")
                for row in rows:
                    db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
            db.execute("DELETE FROM ledger WHERE number > coalesce((SELECT revision FROM crews WHERE id = crew_id), 0)")
            db.execute("UPDATE ledger SET undone = 0 WHERE undone")
            db.executemany("UPDATE ledger SET undone = 1 WHERE crew_id = ? AND number = ?", self.undone)

    def entries_added(self):
        """How many entries have been made since."""
        with closing(sqlite3.connect(self.path)) as db:
            (now,) = db.execute("SELECT total(revision) FROM crews").fetchone()
        revision = list(metadata.tables["crews"].columns.keys()).index("revision")
        return now - sum(row[revision] for row in self.rows["crews"])
