import signal
import sqlite3
import ssl
from contextlib import closing
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web

from bot.errors import HostError
from bot.host.account import login_explained
from tests.wire.gateway import TOKEN
from tests.wire.payloads import APP_ID
from tests.wire.process import Process, until


def sql(database, statement):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement).fetchall()


async def test_commands_are_synced_only_when_they_changed(wire):
    for command in wire.discord.commands:  # as Discord returns them
        command |= {"name_localizations": None, "nsfw": False}
        command["default_member_permissions"] = command["default_member_permissions"] and "32"
    await wire.bot.stop()
    await wire.bot.start()
    await until(lambda: wire.bot.log.count("Ready") == 1)
    assert wire.discord.syncs == 1
    wire.discord.commands[0]["description"] = "From an older release"
    await wire.bot.stop()
    await wire.bot.start()
    await until(lambda: wire.discord.syncs == 2)
    assert [wire.bot.log.count(words) for words in ("WARNING bot.host.serve: Made a new", "existing database")] == [
        1,
        2,
    ]


async def test_no_token_reaches_the_log_at_any_level(discord, tmp_path):
    async with Process(discord, tmp_path, LOG_LEVEL="debug") as bot:
        await bot.stop()
    assert "Stopping" in bot.log and TOKEN not in bot.log


@pytest.mark.parametrize(("token", "cause"), [("", "is not set"), ("wrong-token", "rejected")])
async def test_a_bad_token_gets_one_line_on_how_to_get_one(discord, tmp_path, token, cause):
    status, printed = await Process(discord, tmp_path, DISCORD_TOKEN=token, LOG_LEVEL="ERROR").command("run")
    (line,) = printed.splitlines()
    assert status == 1 and cause in line and "Reset Token" in line and "wrong-token" not in line


async def test_invite_asks_for_few_permissions(discord, tmp_path):
    _, link = await Process(discord, tmp_path).command("invite")
    assert f"client_id={APP_ID}&" in link and f"permissions={sum(1 << bit for bit in (10, 11, 14, 16, 38, 51))}" in link


async def test_doctor_gives_a_line_each_and_creates_nothing(discord, tmp_path, database):
    status, printed = await Process(discord, tmp_path).command("doctor")
    assert [line.split(":")[0] for line in printed.splitlines()] == [
        *(f"ok   {x}" for x in ("Settings", "Database", "Schema", "Backups", "Token")),
        "note Install",
    ]
    assert "Public Bot is on" in printed and "install scopes" in printed
    assert (status, database.parent.exists()) == (0, False)
    database.parent.mkdir()
    database.write_text("not a database" * 100)
    status, printed = await Process(discord, tmp_path, DISCORD_TOKEN="wrong").command("doctor")
    assert status == 1 and "FAIL Database" in printed and "FAIL Token" in printed


async def test_an_unreachable_database_gets_one_line_without_its_password(discord, tmp_path):
    status, printed = await Process(discord, tmp_path, DATABASE_URL="postgres://me:hunter2@127.0.0.1:1/db").command(
        "run"
    )
    assert (status, len(printed.splitlines()), "hunter2" in printed) == (1, 1, False)


async def test_backup_while_running_then_restore(wire, tmp_path, database):
    (tmp_path / "saved").mkdir()
    assert (await wire.bot.command("backup", "saved/books.db"))[0] == 0
    await wire.say("debt reduce", amount=5)
    (tmp_path / "junk.db").write_text("junk" * 500)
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
    assert (await wire.debt(), sql(kept, "SELECT debt FROM crews")) == (20, [(15,)])


async def test_alembic_is_imported_only_by_a_start_that_migrates(discord, tmp_path):
    async with Process(discord, tmp_path, PYTHONPROFILEIMPORTTIME="1") as bot:  # Python then logs every import
        await until(lambda: "Ready" in bot.log)
        await bot.stop()
        assert "alembic.command" in bot.log
        bot.log_file.write_text("")
        await bot.start()
        await until(lambda: "Ready" in bot.log)
        await bot.stop()
        assert "alembic.command" not in bot.log


async def test_a_newer_database_is_refused_untouched(wire, database):
    await wire.bot.stop()
    sql(database, "UPDATE alembic_version SET version_num = '9999'")
    before = database.read_bytes()
    for arguments in (["run"], ["doctor"], ["restore", database]):
        status, printed = await wire.bot.command(*arguments)
        assert status == 1 and "newer release" in printed
    assert database.read_bytes() == before


async def test_a_removal_while_offline_is_noticed_and_an_outage_is_not_one(wire, database):
    await until(lambda: len(sql(database, "SELECT * FROM servers")) == 4)
    await wire.bot.stop()
    wire.discord.down.add(wire.channel.guild)
    removed = wire.discord.channels.pop()
    await wire.bot.start()
    await until(lambda: sql(database, "SELECT * FROM servers WHERE counted_day IS NOT NULL"))
    assert sql(database, "SELECT guild_id FROM servers WHERE counted_day IS NOT NULL") == [(removed.guild,)]
    for guild, outage in (
        (wire.discord.channels[1].guild, {"unavailable": True}),
        (wire.discord.channels[2].guild, {}),
    ):
        await wire.discord.dispatch(0, "GUILD_DELETE", {"id": str(guild), **outage})
    await until(lambda: sql(database, f"SELECT * FROM servers WHERE counted_day IS NOT NULL AND guild_id = {guild}"))
    assert len(sql(database, "SELECT * FROM servers WHERE counted_day IS NOT NULL")) == 2


async def test_a_server_that_plays_on_after_removing_the_bot_is_seen_to(wire, database):
    await until(lambda: len(sql(database, "SELECT * FROM servers")) == 4)
    await wire.discord.dispatch(0, "GUILD_DELETE", {"id": str(wire.channel.guild)})
    await until(lambda: sql(database, "SELECT * FROM servers WHERE counted_day IS NOT NULL"))
    await wire.say("crew status")
    await until(lambda: sql(database, "SELECT guild_id FROM servers WHERE commands_only") == [(wire.channel.guild,)])


async def test_a_second_process_on_the_same_file_is_refused(wire):
    status, printed = await wire.bot.command("run")
    assert (status, "already running" in printed, await wire.debt()) == (1, True, 20)


@pytest.mark.parametrize(("status", "cause"), [(429, "rate limited"), (503, "out of reach"), (403, "status 403")])
async def test_a_refused_login_gets_one_line(discord, tmp_path, status, cause):
    async def refuse(request, handler):
        return web.Response(status=status)

    discord.interfere = refuse
    code, printed = await Process(discord, tmp_path, LOG_LEVEL="ERROR").command("run")
    assert (code, len(printed.splitlines()), cause in printed) == (1, 1, True)


def test_a_missing_certificate_store_is_named():
    key = SimpleNamespace(host="example.invalid", port=443, is_ssl=True, ssl=True)
    with pytest.raises(HostError, match="certificate store"), login_explained():
        raise aiohttp.ClientConnectorCertificateError(key, ssl.SSLCertVerificationError())
