import asyncio
from types import SimpleNamespace

import discord
import pytest
import truststore

from bot.errors import HostError
from bot.host.account import log_in_for_app_info
from bot.host.connection import IdentifyBudget
from bot.settings import load_settings


def failing(error, clock=None, after=0):
    async def session(_):
        if clock:
            clock.seconds += after
        raise error

    return session


@pytest.mark.parametrize(("shards", "allowed"), [(1, 30), (20, 40)])
def test_identifies_are_limited_within_any_hour(clock, shards, allowed):
    budget, start = IdentifyBudget(), clock.seconds
    for _ in range(allowed):
        assert budget.seconds_until_room_for(1) == 0 and budget.spend(shards)
        clock.seconds += 10
    assert not budget.spend(shards)
    assert [clock.seconds + budget.seconds_until_room_for(count) - start for count in (1, 3)] == [3600, 3620]
    clock.seconds = start + 3599.5
    assert not budget.spend(shards)
    clock.seconds = start + 3600
    assert budget.spend(shards) and not budget.spend(shards)


async def test_pauses_double_to_a_minute_and_start_again_after_a_healthy_run(gateway, clock, caplog):
    lost = OSError("a token")
    gateway.sessions += [
        *[failing(lost)] * 6,
        failing(lost, clock, 300),
        failing(lost, clock, 301),
        failing(ValueError()),
        failing(RuntimeError("No shards")),
    ]
    await gateway.run()
    assert gateway.pauses == [2, 4, 8, 16, 32, 60, 60, 1, 2, 4] and "Lost Discord (No shards)" in caplog.text
    assert "Lost Discord (OSError)" in caplog.text and "(ValueError)" in caplog.text and "a token" not in caplog.text


@pytest.mark.parametrize(("code", "fix"), [(4004, "Reset Token"), (4011, "Raise SHARD_COUNT"), (4000, None)])
async def test_only_a_close_that_retrying_cannot_cure_stops_the_bot(gateway, code, fix):
    gateway.sessions.append(failing(discord.ConnectionClosed(None, shard_id=0, code=code)))
    if fix:
        with pytest.raises(HostError, match=f"code {code}.*{fix}"):
            await gateway.run()
    else:
        await gateway.run()
    assert gateway.pauses == ([] if fix else [2])


async def test_a_first_login_that_fails_is_told_at_once(gateway, portal):
    portal.failure = TimeoutError()
    with pytest.raises(HostError, match="out of reach"):
        await gateway.run()


async def test_a_bot_that_keeps_identifying_waits_out_the_hour(gateway, caplog):
    async def session(bot):
        for _ in range(40):
            await bot.before_identify_hook(0)

    gateway.sessions.append(session)
    await gateway.run()
    assert (gateway.identifies, gateway.pauses) == (30, [3600]) and "too many reconnections" in caplog.text


async def test_stopping_turns_new_work_away_and_waits_for_the_replies_under_way(gateway):
    seen = SimpleNamespace()

    async def session(bot):
        seen.bot, bot.answering[1] = bot, asyncio.get_running_loop().create_future()
        seen.chore = bot.background.start(asyncio.Event().wait())
        gateway.stop.set()
        for _ in range(20):
            await asyncio.sleep(0)
        seen.while_answering = bot.shutting_down, gateway.services.closed
        bot.answering.pop(1).set_result(None)
        try:
            await asyncio.Event().wait()
        finally:
            seen.disconnected = True

    gateway.sessions.append(session)
    await gateway.run()
    assert seen.while_answering == (True, False) and seen.disconnected and gateway.pauses == []
    assert gateway.services.closed and gateway.services.workers.reports.closed
    assert seen.chore.cancelled() and seen.bot.is_closed()


async def test_an_error_at_the_first_login_that_the_bot_cannot_explain_is_not_hidden(gateway, portal):
    portal.failure = discord.ClientException("Something new")
    with pytest.raises(discord.ClientException, match="Something new"):
        await gateway.run()


async def test_every_client_trusts_the_systems_own_certificates(gateway, portal):
    gateway.sessions.append(failing(OSError()))
    await gateway.run()
    await log_in_for_app_info(load_settings())
    assert [type(connector._ssl) for connector in portal.connectors] == [truststore.SSLContext] * 2
