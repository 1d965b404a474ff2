"""A database that the bot must migrate, or must not use."""

from tests.helpers.files import query
from tests.wire.process import Process, until


async def test_an_unreachable_database_gets_one_line_without_its_password(discord, tmp_path):
    status, printed = await Process(discord, tmp_path, DATABASE_URL="postgres://me:hunter2@127.0.0.1:1/db").command(
        "run"
    )
    assert (status, len(printed.splitlines()), "hunter2" in printed) == (1, 1, False)


async def test_alembic_is_imported_only_by_a_start_that_migrates(discord, tmp_path):
    async with Process(discord, tmp_path, PYTHONPROFILEIMPORTTIME="1") as bot:  # Python then logs every import
        await until(lambda: "Ready" in bot.log)
        await bot.stop()
        assert "alembic.command" in bot.log
        bot.log_file.write_text("", encoding="utf-8")
        await bot.start()
        await until(lambda: "Ready" in bot.log)
        await bot.stop()
        assert "alembic.command" not in bot.log


async def test_a_newer_database_is_refused_untouched(wire, database):
    await wire.bot.stop()
    query(database, "UPDATE alembic_version SET version_num = '9999'")
    before = database.read_bytes()
    for arguments in (["run"], ["doctor"], ["restore", database]):
        status, printed = await wire.bot.command(*arguments)
        assert status == 1 and "newer release" in printed
    assert database.read_bytes() == before


async def test_a_second_process_on_the_same_file_is_refused(wire):
    status, printed = await wire.bot.command("run")
    assert (status, "already running" in printed, await wire.debt()) == (1, True, 20)
