"""`debtbot backup`, `restore` and `move`."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import discord
import pytest
from sqlalchemy import URL

from bot.errors import HostError
from bot.host import backups
from bot.store import move
from bot.store.files import exclusively, read_only
from bot.store.migrate import migrate
from bot.store.schema import metadata
from tests.helpers.backups import daily
from tests.helpers.files import STORED, query, revived


def names(path):
    return query(path, "SELECT name FROM crews ORDER BY id")


def test_a_backup_is_restored_and_the_database_that_it_replaces_is_kept(debtbot, database):
    before = names(database)
    query(database, "INSERT OR REPLACE INTO boards SELECT id, 1, 2, 3 FROM crews LIMIT 1")
    assert debtbot("backup", "copy.db") == f"Copied {database} to copy.db.\n"
    query(database, "UPDATE crews SET name = 'Later'")
    Path(f"{database}-journal").touch()
    (cut_off := database.with_name("debtbot.incoming-earlier.db")).touch()
    said = debtbot("restore", "copy.db")
    (kept,) = database.parent.glob("debtbot.before-restore-*.db")
    assert said == f"Restored {database} from copy.db. The database it replaced is kept as {kept}.\n"
    assert Path(f"{kept}-journal").exists() and not cut_off.exists()
    assert sys.platform == "win32" or {file.stat().st_mode & 0o777 for file in (database, kept)} == {0o600}
    assert names(database) == before and set(names(kept)) == {("Later",)}
    assert set(query(database, "SELECT revision FROM boards")) == {(0,)}, "so that each is redrawn"


def test_restoring_on_a_new_computer_makes_the_data_folder(debtbot, played):
    assert debtbot("restore", played).endswith(f"from {played}.\n")
    assert names("data/debtbot.db") == names(played)


def test_a_backup_makes_only_the_usual_folder_and_never_overwrites(debtbot, database):
    debtbot("backup", "data/backups/mine.db")
    assert names("data/backups/mine.db") == names(database)
    assert "never overwrites" in debtbot("backup", "data/backups/mine.db", status=1)
    assert "There is no folder elsewhere" in debtbot("backup", "elsewhere/mine.db", status=1)
    assert os.listdir("data/backups") == ["mine.db"]  # noqa: PTH208


def test_an_empty_database_is_not_backed_up(debtbot, database):
    database.write_bytes(b"")
    assert "There is no database" in debtbot("backup", "copy.db", status=1)


def test_a_damaged_database_leaves_no_backup(debtbot, database):
    query(database, "CREATE TABLE broken (number)")
    query(database, "INSERT INTO broken VALUES (NULL)")
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(
            "PRAGMA writable_schema=ON;"
            "UPDATE sqlite_master SET sql = 'CREATE TABLE broken (number NOT NULL)' WHERE name = 'broken'"
        )
    assert "is damaged" in debtbot("backup", "copy.db", status=1)
    assert [path.name for path in Path().iterdir()] == ["data"]
    assert "is damaged" in debtbot("restore", database, status=1)
    assert f"FAIL Database: {database} is damaged" in debtbot("doctor", status=1)
    database.parent.rename("old")
    assert "is damaged" in debtbot("restore", "old/debtbot.db", status=1) and not database.parent.exists()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "There is no database at copy.db"),
        (lambda file: file.write_text("A letter home, and no database." * 9, encoding="utf-8"), "it is damaged"),
        (
            lambda file: query(file, "ALTER TABLE crews RENAME TO cats"),
            "not a sound database of this bot: no such table",
        ),
        (lambda file: query(file, "UPDATE alembic_version SET version_num = '9999'"), "newer release (schema 9999)"),
    ],
)
def test_a_file_that_is_no_backup_replaces_nothing(debtbot, database, spoil, cause):
    debtbot("backup", "copy.db")
    spoil(Path("copy.db"))
    before = database.read_bytes()
    assert cause in debtbot("restore", "copy.db", status=1) and database.read_bytes() == before


def test_a_database_that_the_bot_may_not_read_is_not_called_unsound(debtbot, database, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert "no permission to read" in debtbot("backup", "copy.db", status=1)


def test_nothing_is_restored_under_a_running_bot(debtbot, database, played):
    with exclusively(database):
        assert "Another debtbot is already running" in debtbot("restore", played, status=1)
    debtbot("restore", played)


@pytest.mark.parametrize(
    ("command", "tool"),
    [(["backup", "a.db"], "pg_dump"), (["restore", "a.db"], "pg_restore"), (["restore"], "pg_restore")],
)
def test_for_postgres_the_right_tool_is_named(debtbot, monkeypatch, no_server, command, tool):
    monkeypatch.setenv("DATABASE_URL", no_server)
    assert debtbot(*command, status=1) == f"This command is for SQLite. For PostgreSQL, use {tool}.\n"


def test_backups_are_listed_newest_first_with_their_ages(debtbot, database):
    assert "There are no daily backups" in debtbot("restore", status=1)
    ages = {0.5: "under an hour", 1.5: "1 hour", 47.5: "47 hours", 48.5: "2 days", 72.5: "3 days"}
    lines = [f"  {daily('data/backups', hours=hours)}  ({words} old, 0.3 MB)" for hours, words in ages.items()]
    from_a_wrong_clock = daily("data/backups", days=-9)
    Path("data/backups/debtbot-mine.db").touch()
    heading, *listed, last, advice = debtbot("restore").splitlines()
    assert listed == lines and str(from_a_wrong_clock) in last
    assert "newest first" in heading and "debtbot restore FILE" in advice


def test_another_bots_backups_are_listed_only_when_discord_cannot_say_whose_they_are(debtbot, portal, monkeypatch):
    monkeypatch.setenv("BACKUP_DIR", "disk")
    assert "BACKUP_DIR leads to the folder" in debtbot("restore", status=1)
    copy = daily("disk", days=1)
    Path("disk/debtbot-application.txt").write_text("8\n", encoding="utf-8")
    assert "another Discord application" in debtbot("restore", status=1)
    portal.failure = discord.LoginFailure()
    assert str(copy) in debtbot("restore")


def test_moving_needs_postgres_and_a_sound_file(debtbot, monkeypatch, no_server):
    assert "Set DATABASE_URL to the PostgreSQL database" in debtbot("move", status=1)
    monkeypatch.setenv("DATABASE_URL", no_server)
    assert "There is no database at" in debtbot("move", status=1)


async def test_moving_copies_every_row_into_an_empty_database_only(database, monkeypatch):
    """Another SQLite file stands in for PostgreSQL, which the slow tests use."""
    monkeypatch.setattr(backups, "sqlite_path", lambda _: None)
    monkeypatch.setattr(move, "_CHUNK", 7)
    target = URL.create("sqlite", database="target.db")
    await migrate(target)
    query("target.db", "INSERT INTO servers (guild_id) VALUES (5)")
    said = await backups.move(database, target)
    rows = {table: sorted(query(database, f"SELECT * FROM {table}"), key=repr) for table in metadata.tables}
    assert {table: sorted(query("target.db", f"SELECT * FROM {table}"), key=repr) for table in rows} == rows
    assert f"Moved {len(rows['crews'])} crew and {len(rows['ledger'])} log entries" in said and len(rows["ledger"]) > 7
    assert "still hold people's names" in said
    with pytest.raises(HostError, match="already holds crews"):
        await backups.move(database, target)


def test_a_backup_from_before_there_were_boards_is_restored_as_it_is(debtbot, tmp_path):
    old = revived(STORED[0], tmp_path)
    debtbot("restore", old)
    assert query("data/debtbot.db", "SELECT * FROM alembic_version") == [("0001",)]


def test_a_lock_that_cannot_be_taken_is_not_blamed_on_another_bot(debtbot, database, played):
    Path(f"{database}.lock-journal").mkdir()
    said = debtbot("restore", played, status=1)
    assert said.startswith("Could not restore") and "already running" not in said


def test_a_backup_is_one_file_whatever_an_interrupted_one_has_left(debtbot, database):
    query(database, "PRAGMA journal_mode=WAL")
    Path(".copy.db.partial").write_text("Half of a backup." * 99, encoding="utf-8")
    debtbot("backup", "copy.db")
    with read_only(Path("copy.db")) as copy:
        assert copy.execute("SELECT name FROM crews ORDER BY id").fetchall() == names(database)
        assert sorted(path.name for path in Path().iterdir()) == ["copy.db", "data"]


async def test_an_old_file_is_moved_into_a_database_that_has_no_tables_yet_and_is_left_as_it_was(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "sqlite_path", lambda _: None)
    old = revived(next(dump for dump in STORED if "0008" in dump.name), tmp_path)
    before = old.read_bytes()
    await backups.move(old, URL.create("sqlite", database="target.db"))
    assert names("target.db") == names(old) != [] and old.read_bytes() == before
