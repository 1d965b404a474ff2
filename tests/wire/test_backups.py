"""The books survive a host who does nothing."""

import json
import os
import signal
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from bot.errors import HostError
from bot.host import backups
from bot.host.daily_backups import DailyBackups
from tests.helpers.files import query
from tests.wire.process import until


def copies(folder):
    return sorted(folder.glob("debtbot-*.db"))


async def restarted_for_a_backup(wire, folder):
    await wire.bot.stop()
    await wire.bot.start()
    await until(lambda: copies(folder))
    return copies(folder)[0]


def zero_the_page_with(database, text):
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    content = bytearray(database.read_bytes())
    start = content.index(text) // 4096 * 4096
    content[start : start + 4096] = bytes(4096)
    database.write_bytes(content)


def planted(folder, days_ago):
    folder.mkdir(exist_ok=True)
    path = folder / f"debtbot-{datetime.now(UTC) - timedelta(days=days_ago):%Y%m%dT%H%M%SZ}.db"
    path.write_text("an older copy", encoding="utf-8")
    return path


async def test_a_backup_is_made_unasked_and_restoring_it_redraws_the_board(wire, database):
    await wire.say("crew board")
    assert not copies(database.parent / "backups")
    copy = await restarted_for_a_backup(wire, database.parent / "backups")
    await wire.say("debt reduce", amount=5)
    (board,) = (key for key, message in wire.discord.messages.items() if "Live" in json.dumps(message))
    await until(lambda: "Debt 15" in json.dumps(wire.discord.messages[board]))
    await wire.bot.stop()
    assert "The newest is under an hour old" in (await wire.bot.command("doctor"))[1]
    assert str(copy) in (await wire.bot.command("restore"))[1]
    assert (await wire.bot.command("restore", copy))[0] == 0
    await wire.bot.start()
    await until(lambda: "Debt 20" in json.dumps(wire.discord.messages[board]))
    assert (await wire.debt(), copies(copy.parent)) == (20, [copy])


async def test_settings_move_the_backups_or_turn_them_off(wire, tmp_path):
    await wire.bot.stop()
    wire.bot.env |= {"BACKUP_DIR": "elsewhere", "BACKUPS": "off"}
    await wire.bot.start()
    await wire.debt()
    assert not (tmp_path / "elsewhere").exists()
    wire.bot.env["BACKUPS"] = "on"
    (tmp_path / "elsewhere").mkdir()
    await restarted_for_a_backup(wire, tmp_path / "elsewhere")


async def test_seven_dailies_and_four_weeklies_are_kept_and_the_hosts_own_files_too(wire, database, tmp_path):
    folder = tmp_path / "kept"
    old = [planted(folder, days) for days in range(1, 60)]
    future, own = planted(folder, -400), folder / "debtbot-before-the-move.db"
    own.write_text("mine", encoding="utf-8")
    daily = DailyBackups(database, folder)
    for _ in range(2):
        daily.make_if_due()
    kept = daily.copies()
    assert len(kept) == 11 and [copy.path for copy in kept[1:7]] == old[:6] and own.exists() and not future.exists()
    assert len({copy.made_at.isocalendar().week for copy in kept[7:]}) == 4
    assert timedelta(days=28) <= kept[0].made_at - kept[-1].made_at < timedelta(weeks=5)


async def test_damage_is_called_damage_and_costs_no_older_backup(wire, database, tmp_path):
    await wire.say("debt reduce", amount=1, reason="on the lost page")
    await wire.bot.stop()
    zero_the_page_with(database, b"on the lost page")
    older = [planted(database.parent / "backups", days) for days in range(1, 30)]
    for arguments in (["backup", "copy.db"], ["doctor"]):
        status, printed = await wire.bot.command(*arguments)
        assert status == 1 and "damaged" in printed and "debtbot restore" in printed and "permissions" not in printed
    await wire.bot.start()
    for command in ("log", "crew export"):
        assert "damaged" in (await wire.say(command)).text
    await until(lambda: "No backup was made" in wire.bot.log)
    assert sorted((database.parent / "backups").iterdir()) == sorted(older) and not (tmp_path / "copy.db").exists()


async def test_doctor_names_a_crew_that_does_not_load(wire, database):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE crews SET document = '{'")
    status, printed = await wire.bot.command("doctor")
    assert status == 1 and "FAIL Crews: 1 damaged and unreadable: 'Tin Widow'" in printed


@pytest.mark.parametrize("loss", ["deleted", "emptied", "restore cut off"])
async def test_a_lost_database_is_not_silently_made_anew(wire, database, loss):
    await wire.bot.stop()
    if loss == "restore cut off":
        evidence = database.rename(database.with_name("debtbot.incoming-1.db"))
    else:
        evidence = planted(database.parent / "backups", 1)
        database.unlink() if loss == "deleted" else database.write_bytes(b"")
    for command in ("run", "doctor"):
        status, printed = await wire.bot.command(command)
        assert status == 1 and "debtbot restore" in printed and "afresh" in printed
    evidence.unlink()
    await wire.bot.start("--fresh")
    assert wire.bot.log.count(f"Made a new, empty database at {database}") == 2


def test_a_backup_that_the_bots_user_cannot_read_is_not_called_unsound(sqlite_url, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # root, which CI may be, can read anything
    with pytest.raises(HostError, match=r"^The bot's user has no permission to read"):
        backups.restore(sqlite_url, planted(tmp_path, 1))


async def test_backup_while_running_then_restore(wire, tmp_path, database):
    (tmp_path / "saved").mkdir()
    assert (await wire.bot.command("backup", "saved/books.db"))[0] == 0
    await wire.say("debt reduce", amount=5)
    (tmp_path / "junk.db").write_text("junk" * 500, encoding="utf-8")
    for arguments, cause in [
        (("backup", "saved/books.db"), "never overwrites"),
        (("restore", "saved/books.db"), "Stop it first"),
        (("restore", "junk.db"), "not a sound database"),
        (("restore", "missing.db"), "no database at"),
    ]:
        status, printed = await wire.bot.command(*arguments)
        assert status == 1 and cause in printed
    await wire.bot.stop(signal.SIGKILL)  # leaves the last change in the write-ahead log
    assert (await wire.bot.command("restore", "saved/books.db"))[0] == 0
    await wire.bot.start()
    (kept,) = database.parent.glob("*.before-restore-*.db")
    assert (await wire.debt(), query(kept, "SELECT debt FROM crews")) == (20, [(15,)])
