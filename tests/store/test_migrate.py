import asyncio
import sqlite3
from collections import Counter
from contextlib import aclosing, closing
from pathlib import Path

import pytest
from alembic import command
from alembic.script import ScriptDirectory
from sqlalchemy import URL, select, text

from bot.errors import HostError
from bot.store import ledger
from bot.store import migrate as migrating
from bot.store.database import Database, Write
from bot.store.migrate import migrate, migrations_folder, revisions
from bot.store.schema import crews
from tests.helpers.files import STORED, revived


def dumped(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def test_the_names_of_the_files_give_the_same_schemas_as_alembic_finds_in_them():
    scripts = ScriptDirectory(migrations_folder()).walk_revisions()
    assert revisions() == [script.revision for script in scripts]


async def test_a_database_of_a_newer_release_is_left_untouched(url):
    async with aclosing(Database(url)) as db:
        await db.commit(Write(text("UPDATE alembic_version SET version_num = '9999'")))
    with pytest.raises(HostError, match=r"newer release \(schema 9999\), and was left untouched"):
        await migrate(url)


async def test_of_processes_that_start_together_on_postgres_one_migrates(postgres_url):
    found = await asyncio.gather(*(migrate(postgres_url) for _ in range(3)))
    assert Counter(found) == {None: 1, revisions()[0]: 2}


async def test_a_copy_is_taken_before_migrating_and_only_then(tmp_path):
    before = dumped(old := revived(STORED[0], tmp_path))
    for _ in range(2):
        await migrate(URL.create("sqlite", database=str(old)))
    (copy,) = tmp_path.glob("old.schema-0001-*.db")
    assert dumped(copy) == before != dumped(old)


async def test_a_migration_that_fails_leaves_the_database_as_it_was(tmp_path, monkeypatch):
    before, upgrade = dumped(old := revived(STORED[0], tmp_path)), command.upgrade

    def fail_at_the_end(*arguments):
        upgrade(*arguments)
        raise RuntimeError

    monkeypatch.setattr(command, "upgrade", fail_at_the_end)
    with pytest.raises(RuntimeError):
        await migrate(URL.create("sqlite", database=str(old)))
    assert (dumped(old), list(tmp_path.iterdir())) == (before, [old])


@pytest.mark.parametrize("dump", STORED, ids=lambda dump: dump.stem)
async def test_the_last_job_is_known_after_the_upgrade(dump, tmp_path):
    await migrate(url := URL.create("sqlite", database=str(revived(dump, tmp_path))))
    async with aclosing(Database(url)) as db:
        for crew_id in await db.scalars(select(crews.c.id)):
            log = await ledger.between(db, crew_id, 1, 1000)
            ending = ("pay_job", "shadow_job", "fail_job")
            jobs = [each.number for each in log if each.entry.key in ending and not each.undone]
            found = await ledger.last_job(db, crew_id)
            assert (found and found.number) == max(jobs, default=None)


async def test_rows_that_refer_to_nothing_stop_a_migration(sqlite_url, tmp_path):
    path = revived(next(dump for dump in STORED if "0007" in dump.name), tmp_path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("DELETE FROM crews")
    with pytest.raises(HostError, match="rows that refer to nothing"):
        await migrate(sqlite_url.set(database=str(path)))


async def test_two_processes_that_start_together_migrate_once(sqlite_url, monkeypatch):
    known_revision, looks = migrating._known_revision, []

    def before_the_other_had_finished(connection):
        looks.append(known_revision(connection))
        return looks[-1] if len(looks) > 1 else None

    await migrate(sqlite_url)
    monkeypatch.setattr(migrating, "_known_revision", before_the_other_had_finished)
    assert await migrate(sqlite_url) == migrating.revisions()[0]
    assert [path.name for path in Path(sqlite_url.database).parent.iterdir()] == ["books.db"], "nor is a copy made"
