"""Databases and exports that earlier code wrote. They are never edited, and must always open whole."""

import json
import random
import sqlite3
from contextlib import aclosing, closing
from pathlib import Path

import pytest
from sqlalchemy import URL, select

from bot.host.backups import move
from bot.service import reports
from bot.service.call import Books, Call, User
from bot.service.crew_file import read_crew_file
from bot.service.exports import as_json
from bot.service.rewind import rewind
from bot.store import migrate as migrating
from bot.store import move as moving
from bot.store.database import Database
from bot.store.documents import FORMAT
from bot.store.migrate import migrate
from bot.store.schema import crews
from bot.ui import logbook, status

STORED = sorted((Path(__file__).parents[1] / "stored").glob("*.sql"))


def revived(dump, folder):
    with closing(sqlite3.connect(folder / "old.db")) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    return folder / "old.db"


def dumped(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def holds(new, old):
    """Everything in `old` is in `new`, which may have gained fields."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items() if key != "format")
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_every_format_has_a_sample():
    assert {json.loads(dump.with_suffix(".json").read_bytes())["format"] for dump in STORED} == set(
        range(1, FORMAT + 1)
    )


@pytest.mark.parametrize("dump", STORED, ids=lambda dump: dump.stem)
async def test_a_database_opens_whole_and_can_still_redo(dump, tmp_path, empty_url, monkeypatch):
    old = revived(dump, tmp_path)
    if empty_url.get_backend_name() == "sqlite":
        await migrate(url := URL.create("sqlite", database=str(old)))
    else:
        monkeypatch.setattr(moving, "_CHUNK", 3)
        await move(old, url := empty_url)
    async with aclosing(Database(url)) as db:
        (guild_id, *_) = await db.scalars(select(crews.c.guild_id))
        call = Call(Books(db), 1, guild_id, 1, User(1, "Admin"), admin=True, crew_name="Tin Widow")
        assert holds(
            json.loads(as_json(await reports.history(call))), json.loads(dump.with_suffix(".json").read_bytes())
        )
        assert "Warden: Warden" in status.status(*await reports.status(call)).embed.fields[-1].value
        assert "Undo" in logbook.log_page(await reports.log(call)).embed.fields[0].name
        before = (await reports.status(call)).account.crew
        assert (await rewind(call, "redo")).receipt.account.crew.debt == before.debt - 1


@pytest.mark.parametrize("dump", STORED, ids=lambda dump: dump.stem)
def test_an_export_opens_whole(dump):
    content = dump.with_suffix(".json").read_bytes()
    file, old = read_crew_file(content, random.Random()), json.loads(content)
    assert holds(file.crew.model_dump(mode="json"), old["crew"])
    assert holds(
        [json.loads(entry)["log"][0] for entry in file.log], [entry | {"imported": True} for entry in old["log"]]
    )


async def test_a_copy_is_taken_before_migrating_and_only_then(tmp_path):
    before = dumped(old := revived(STORED[0], tmp_path))
    for _ in range(2):
        await migrate(URL.create("sqlite", database=str(old)))
    (copy,) = tmp_path.glob("old.schema-0001-*.db")
    assert dumped(copy) == before != dumped(old)


async def test_a_migration_that_fails_leaves_the_database_as_it_was(tmp_path, monkeypatch):
    before, upgrade = dumped(old := revived(STORED[0], tmp_path)), migrating.command.upgrade

    def fail_at_the_end(*arguments):
        upgrade(*arguments)
        raise RuntimeError

    monkeypatch.setattr(migrating.command, "upgrade", fail_at_the_end)
    with pytest.raises(RuntimeError):
        await migrate(URL.create("sqlite", database=str(old)))
    assert (dumped(old), list(tmp_path.iterdir())) == (before, [old])
