"""The project's own files, the stored samples, and the files that a host or a crew hands the bot."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.service.transfer.crew_file import read_crew_file

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "stored"
STORED = sorted(SAMPLES.glob("*.sql"))  # the dumps of databases that earlier code wrote


def query(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def read(content):
    """A crew's file as an import reads it, from its bytes or from what its JSON holds."""
    return read_crew_file(content if isinstance(content, bytes) else json.dumps(content).encode())


def revived(dump, folder):
    """The path of a database that is made from the dump."""
    with closing(sqlite3.connect(folder / "old.db")) as connection:
        connection.execute("PRAGMA secure_delete=ON")  # as the bot had it. Only some builds of SQLite default to it
        connection.executescript(dump.read_text(encoding="utf-8"))
    return folder / "old.db"


def write_as_notepad(file, text):
    file.write_text(text, encoding="utf-8-sig", newline="\r\n")  # as Notepad may
