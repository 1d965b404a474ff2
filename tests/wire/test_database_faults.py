"""A database that is locked, or a disk that is full."""

import asyncio
import sqlite3
import sys
from contextlib import closing

from tests.helpers.needs import need
from tests.wire.crew import ADMIN, Wire, acknowledged, locked
from tests.wire.process import until


async def test_a_locked_database_misses_no_deadline_and_keeps_refusals_private(wire, database):
    await wire.say("credits add", amount="1")
    fine = await wire.say("outlawcheck", dice="2 4")
    with locked(database):
        answers = await acknowledged(
            wire,
            wire.say("debt reduce", amount=1),
            wire.say("debt add", amount=15),
            wire.say("debtcheck", secret=True),
            wire.discord.click(ADMIN, fine, "Pay now"),
            wire.discord.click(ADMIN, fine, "Take ticket"),
        )
        assert await wire.debt() == 20
    reduced, refused, secret, short, ticket = await answers
    await until(lambda: refused.private)
    assert [reply.private for reply in (reduced, secret, short, ticket)] == [False, True, True, False]
    assert ("never passes" in refused.text, await wire.debt()) == (True, 19)


async def test_a_full_disk_changes_nothing_and_heals(wire):
    need(sys.platform == "linux", "limiting another process's file size needs Linux")
    import resource  # Windows has no such module

    unlimited = resource.prlimit(wire.bot.child.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(wire.bot.child.pid, resource.RLIMIT_FSIZE, (8192, unlimited[1]))
    for _ in range(2):
        failed = await wire.say("debt reduce", amount=1)
        assert failed.private and "nothing was changed" in failed.text
    resource.prlimit(wire.bot.child.pid, resource.RLIMIT_FSIZE, unlimited)
    await wire.say("debt reduce", amount=5)
    assert await wire.debt() == 15


async def test_changes_queued_behind_a_locked_database_share_one_wait(wire, database):
    with locked(database):  # one after another, their waits would outlast the loopback's patience
        replies = await asyncio.gather(*(wire.say("debt reduce", amount=1) for _ in range(8)))
    assert all(reply.private and "nothing was changed" in reply.text for reply in replies)
    assert await wire.debt() == 20


async def test_erasing_does_not_wait_for_an_outside_reader(wire, database):
    other = await Wire(wire.discord, server=1).open()
    with closing(sqlite3.connect(database, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM crews").fetchall()
        asking = await wire.discord.click(ADMIN, await wire.say("privacy"), "Erase")
        erased, reduced = await asyncio.gather(
            wire.discord.click(ADMIN, asking, "Erase anyway"), other.say("debt reduce", amount=1)
        )
    assert "Erased" in erased.text and "Debt 20 → 19" in reduced.text
