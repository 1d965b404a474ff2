"""The books are in the folders that the host meant, and only their owner can read them."""

import sqlite3
from contextlib import closing

import pytest

from bot.errors import HostError
from bot.host.daily_backups import DailyBackups
from tests.wire.crew import Wire
from tests.wire.payloads import APP_ID
from tests.wire.process import Process, until


def exposed(folder):
    return [path.name for path in folder.glob("*.db*") if ".lock" not in path.name and path.stat().st_mode & 0o077]


async def refuses_it(bot):
    for command in ("run", "restore", "doctor"):
        status, printed = await bot.command(command)
        assert status == 1 and "another Discord application" in printed


async def test_only_their_owner_reads_the_books_new_old_or_replaced(wire, database):
    assert (database.parent / "debtbot.db-wal").exists() and not exposed(database.parent)
    await wire.bot.command("backup", "copy.db")
    await wire.bot.stop()
    database.chmod(0o644)
    assert (await wire.bot.command("restore", "copy.db"))[0] == 0 and not exposed(database.parent)
    for path in database.parent.glob("*.db"):
        path.chmod(0o644)
    await wire.bot.start()
    assert len(list(database.parent.glob("*.db"))) == 2 and not exposed(database.parent)


@pytest.mark.parametrize(
    "line",
    [
        r'BACKUP_DIR="D:\backups\table"',
        "DATABASE_URL=sqlite:///$HOME/books.db",
        "BACKUP_DIR=usb/debtbot",
        "BACKUP_DIR=~backups",
    ],
)
async def test_a_folder_that_is_not_the_bots_own_must_exist(discord, tmp_path, line):
    (tmp_path / ".env").write_text(line, encoding="utf-8")
    for command in ("run", "doctor"):
        status, printed = await Process(discord, tmp_path).command(command)
        assert status == 1 and f"{line.partition('=')[0]} leads to the folder" in printed
    assert {path.name for path in tmp_path.rglob("*") if path.is_dir()} <= {"data"}


async def test_the_default_folders_are_made_also_when_written_out(discord, tmp_path):
    async with Process(discord, tmp_path, DATABASE_URL="sqlite:///./data/x.db", BACKUP_DIR="data/backups") as bot:
        await Wire(discord).open()
        await bot.stop()
        await bot.start()
        await until(lambda: list(tmp_path.glob("data/backups/x-*.db")))


async def test_a_backup_folder_that_vanishes_is_not_made_again(wire, database, tmp_path):
    with pytest.raises(HostError, match="BACKUP_DIR"):
        DailyBackups(database, tmp_path / "unplugged").make_if_due()
    assert not (tmp_path / "unplugged").exists()
    status, printed = await wire.bot.command("backup", "nowhere/copy.db")
    assert status == 1 and "no folder" in printed


async def test_a_backup_folder_serves_one_application_wherever_its_database_goes(discord, tmp_path):
    (usb := tmp_path / "usb").mkdir()
    async with Process(discord, tmp_path / "first", BACKUP_DIR=str(usb)) as bot:
        await Wire(discord).open()
        await bot.stop()
        await bot.start()
        await until(lambda: list(usb.glob("*.db")))
    moved = Process(discord, tmp_path / "moved", BACKUP_DIR=str(usb))
    assert "debtbot restore" in (await moved.command("run"))[1]
    assert "newest first" in (await moved.command("restore"))[1]
    (mark,), (copy,) = usb.glob("*.txt"), usb.glob("*.db")
    mark.write_text(str(APP_ID + 1), encoding="utf-8")
    await refuses_it(moved)
    mark.unlink()  # as an older release leaves it
    with closing(sqlite3.connect(copy)) as other, other:
        other.execute("INSERT INTO servers (guild_id, application_id) VALUES (1, 1)")
        other.execute("UPDATE servers SET application_id = 1")
    await refuses_it(moved)


async def test_a_folder_that_the_code_page_lacks(discord, tmp_path):
    async with Process(discord, tmp_path / "Łucja") as bot:
        await bot.stop()
        bot.env["PYTHONIOENCODING"] = "cp1252"
        for command in ("doctor", "backup copy.db", "restore copy.db"):
            status, output = await bot.command(*command.split())
            assert status == 0 and "\\u0141ucja" in output, output
