"""The project's own files, the stored samples, and SQLite files read from outside the bot."""

import sqlite3
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "stored"


def query(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()
