"""Discord's bad days."""

import asyncio

import pytest
from aiohttp import web

from bot.host import connection
from tests.wire.crew import ADMIN, locked, posted
from tests.wire.gateway import answer
from tests.wire.process import until


async def test_a_gateway_that_refuses_and_then_hangs_up_is_tried_again(wire):
    outage = ["refuse", "hang up"]

    async def interfere(request, handler):
        if not (outage and request.path.startswith("/gateway")):
            return await handler(request)
        if outage.pop(0) == "refuse":
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.close(code=1001)
        return socket

    wire.discord.interfere = interfere
    await wire.discord.sockets.pop(0).close(code=1001)
    await until(lambda: 0 in wire.discord.sockets)
    assert "Debt 20 → 19" in (await wire.say("debt reduce", amount=1)).text
    assert (outage, wire.discord.identifies, await wire.bot.stop()) == ([], 2, 0)
    wire.bot.log_file.write_text("", encoding="utf-8")  # discord.py logs the 503 with a traceback


async def test_a_close_that_retrying_cannot_cure_stops_the_bot_with_its_cause(wire):
    await wire.discord.sockets.pop(0).close(code=4004)
    assert await wire.bot.child.wait() == 1 and "Reset Token" in wire.bot.log


def test_a_day_of_reconnecting_stays_within_the_identify_limit(monkeypatch):
    now, budget, spent = [0.0], connection.IdentifyBudget(), 0
    monkeypatch.setattr(connection.time, "monotonic", lambda: now[0])
    while now[0] < 86400:
        allowed = budget.spend(shards=1)
        spent += allowed
        now[0] += 5 if allowed else budget.seconds_until_room_for(1)
    assert spent == 720


async def test_a_reply_that_hangs_is_posted_in_the_channel_unless_it_was_private(wire):
    async def interfere(request, handler):
        await asyncio.sleep(600 * request.path.startswith("/api/interactions"))
        return await handler(request)

    wire.discord.interfere = interfere
    asking = [
        asyncio.create_task(wire.say("debtcheck", **options))
        for options in ({"dice": 11, "secret": True}, {"dice": 12})
    ]
    await until(lambda: posted(wire, "Frozen"))
    for task in asking:
        task.cancel()
    assert (len(posted(wire, "Frozen")), posted(wire, "Assurance")) == (1, [])


async def test_a_private_reply_outlives_a_deferral_that_landed_but_was_answered_502(wire, database):
    attempts = []

    async def interfere(request, handler):
        if not request.path.startswith("/api/interactions"):
            return await handler(request)
        attempts.append(request)
        if len(attempts) > 1:
            return answer({"code": 40060, "message": "Already acknowledged"}, 400)
        await handler(request)
        return web.Response(status=502)

    wire.discord.interfere = interfere
    with locked(database):
        asking = asyncio.create_task(wire.say("debtcheck", dice=12, secret=True))
        await until(lambda: len(attempts) == 2)
    secret = await asking
    assert secret.private and "Frozen" in secret.text


async def test_a_post_whose_answer_is_lost_is_tried_again_under_the_same_nonce(wire):
    async def interfere(request, handler):
        if request.method == "POST" and request.path.startswith("/api/channels"):
            body = await request.json()
            tries.append((body["nonce"], body["enforce_nonce"]))
            if len(tries) == 1:
                request.transport.close()
                return web.Response()
        return await handler(request)

    card = await wire.discord.click(ADMIN, await wire.say("crew status"), "Warden")
    tries, wire.discord.interfere = [], interfere
    await wire.discord.click(ADMIN, card, "Payday")
    assert tries == [(tries[0][0], True)] * 2


async def test_a_result_whose_interaction_died_reaches_the_channel_and_nothing_private_does(wire):
    wire.discord.drop_callbacks = 3
    await wire.say("debtcheck", dice=11, secret=True)
    await wire.say("debt add", amount=1)
    await wire.say("debtcheck", dice=12)
    await until(lambda: posted(wire, "Frozen"))
    assert (len(posted(wire, "Frozen")), posted(wire, "Assurance"), posted(wire, "never passes")) == (1, [], [])


@pytest.mark.parametrize("code", [1001, 4000])
async def test_a_dropped_gateway_reconnects(wire, code):
    await wire.discord.sockets.pop(0).close(code=code)
    await until(lambda: 0 in wire.discord.sockets)
    assert "Debt 20 → 19" in (await wire.say("debt reduce", amount=1)).text
    wire.bot.log_file.write_text("", encoding="utf-8")  # discord.py logs the drop with a traceback
