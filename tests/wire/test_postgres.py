import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

import psycopg
import pytest

from tests.helpers.needs import need
from tests.helpers.postgres import POSTGRES, drop_every_connection
from tests.wire.crew import Wire
from tests.wire.process import Process


def as_hosts_hand_it_out(url):
    return url.set(drivername="postgres", query={"sslmode": "prefer", "connect_timeout": "10"}).render_as_string(
        hide_password=False
    )


async def test_two_shards_start_together_migrate_once_sync_once_and_lose_nothing(discord, tmp_path, postgres_url):
    shared = {"DATABASE_URL": as_hosts_hand_it_out(postgres_url), "SHARD_COUNT": "2"}
    bots = [Process(discord, tmp_path / shard, SHARD_IDS=shard, **shared) for shard in "01"]
    async with AsyncExitStack() as stack:
        await asyncio.gather(*map(stack.enter_async_context, bots))
        tables = [await Wire(discord, server=n).open() for n in range(4)]
        assert {discord.shard(table.channel.guild) for table in tables} == {0, 1}
        await asyncio.gather(*(table.say("debt reduce", amount=1) for table in tables for _ in range(15)))
        assert [await table.debt() for table in tables] == [5] * 4
    assert (sum(bot.log.count("Migrating") for bot in bots), discord.syncs) == (1, 1)


async def test_a_dropped_database_changes_nothing_and_heals(discord, tmp_path, postgres_url):
    server, name = await psycopg.AsyncConnection.connect(POSTGRES, autocommit=True), postgres_url.database
    async with Process(discord, tmp_path, DATABASE_URL=as_hosts_hand_it_out(postgres_url)) as bot:
        wire = await Wire(discord).open()
        await server.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        await server.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name])
        failed = await wire.say("debt reduce", amount=1)
        assert failed.private and "nothing was changed" in failed.text, bot.log
        await server.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        await wire.say("debt reduce", amount=5)
        assert await wire.debt() == 15
    await server.close()


async def test_moving_from_sqlite_keeps_the_books_and_undo(wire, postgres_url, database):
    await wire.say("debtcheck", dice=12)
    before = await wire.export()
    wire.bot.env["DATABASE_URL"] = as_hosts_hand_it_out(postgres_url)
    assert "Stop it first" in (await wire.bot.command("move"))[1]
    await wire.bot.stop()
    original = database.read_bytes()
    assert (await wire.bot.command("move"))[0] == 0
    assert "already holds crews" in (await wire.bot.command("move"))[1]
    assert database.read_bytes() == original
    database.unlink()
    await wire.bot.start()
    assert await wire.export() == before
    assert "Frozen" in (await wire.say("undo")).text


async def test_a_locked_table_misses_no_deadline_even_for_suggestions(discord, tmp_path, postgres_url):
    async with Process(discord, tmp_path, DATABASE_URL=as_hosts_hand_it_out(postgres_url)):
        wire = await Wire(discord).open()
        holder = await psycopg.AsyncConnection.connect(as_hosts_hand_it_out(postgres_url))
        await holder.execute("LOCK crews")
        change = asyncio.create_task(wire.say("debt reduce", amount=1))
        assert (await wire.say("crew status", crew="tin", focus="crew")).choices == []
        await holder.close()
        assert "Debt 20 → 19" in (await change).text
        assert len((await wire.say("crew status", crew="tin", focus="crew")).choices) == 1


@pytest.fixture
async def pooled_url(postgres_url):
    """The same database behind pgbouncer in transaction mode, with one server connection for everyone."""
    pgbouncer = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    need(pgbouncer, "install pgbouncer")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = postgres_url
    target = f"host={url.host} port={url.port} user={url.username}" + f" password={url.password}" * bool(url.password)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        (settings := Path(folder) / "pgbouncer.ini").write_text(
            f"[databases]\n{url.database} = {target}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n"
            "unix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n",
            encoding="utf-8",
        )
        user = ["-u", "nobody"] if os.geteuid() == 0 else []  # it refuses to run as root
        pooler = await asyncio.create_subprocess_exec(pgbouncer, *user, settings, stderr=subprocess.PIPE)
        while b"listening on" not in (line := await pooler.stderr.readline()):
            assert line, "pgbouncer did not start"
        yield url.set(port=port)
        pooler.kill()
        await pooler.wait()


async def test_it_starts_twice_behind_a_transaction_pooler(discord, tmp_path, pooled_url):
    async with Process(discord, tmp_path, DATABASE_URL=as_hosts_hand_it_out(pooled_url)) as bot:
        wire = await Wire(discord).open()
        for _ in range(2):
            for _ in range(8):
                await wire.say("debt reduce", amount=1)
            await bot.stop()
            await bot.start()
        assert await wire.debt() == 4


async def test_a_restart_of_the_database_behind_the_pooler_goes_unnoticed(discord, tmp_path, pooled_url):
    async with Process(discord, tmp_path, DATABASE_URL=as_hosts_hand_it_out(pooled_url)):
        wire = await Wire(discord).open()
        drop_every_connection(pooled_url)
        assert "Debt 20 → 19" in (await wire.say("debt reduce", amount=1)).text
