"""Discord's bad days."""

import asyncio

from aiohttp import web

from bot.host import connection
from tests.wire.conftest import ADMIN
from tests.wire.gateway import answer
from tests.wire.process import until
from tests.wire.test_faults import locked, posted


async def test_a_gateway_that_refuses_and_then_hangs_up_is_tried_again(w):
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

    w.discord.interfere = interfere
    await w.discord.sockets.pop(0).close(code=1001)
    await until(lambda: 0 in w.discord.sockets)
    assert "Debt 20 → 19" in (await w.say("debt reduce", amount=1)).text
    assert (outage, w.discord.identifies, await w.bot.stop()) == ([], 2, 0)
    w.bot.log_file.write_text("")  # discord.py logs the 503 with a traceback


async def test_a_close_that_retrying_cannot_cure_stops_the_bot_with_its_cause(w):
    await w.discord.sockets.pop(0).close(code=4004)
    assert await w.bot.child.wait() == 1 and "Reset Token" in w.bot.log


def test_a_day_of_reconnecting_stays_within_the_identify_limit(monkeypatch):
    now, budget, spent = [0.0], connection.IdentifyBudget(), 0
    monkeypatch.setattr(connection.time, "monotonic", lambda: now[0])
    while now[0] < 86400:
        allowed = budget.spend(shards=1)
        spent += allowed
        now[0] += 5 if allowed else budget.seconds_until_room_for(1)
    assert spent == 720


async def test_a_reply_that_hangs_is_posted_in_the_channel_unless_it_was_private(w):
    async def interfere(request, handler):
        await asyncio.sleep(600 * request.path.startswith("/api/interactions"))
        return await handler(request)

    w.discord.interfere = interfere
    asking = [
        asyncio.create_task(w.say("debtcheck", **options)) for options in ({"dice": 11, "secret": True}, {"dice": 12})
    ]
    await until(lambda: posted(w, "Frozen"))
    for task in asking:
        task.cancel()
    assert (len(posted(w, "Frozen")), posted(w, "Assurance")) == (1, [])


async def test_a_private_reply_outlives_a_deferral_that_landed_but_was_answered_502(w, database):
    attempts = []

    async def interfere(request, handler):
        if not request.path.startswith("/api/interactions"):
            return await handler(request)
        attempts.append(request)
        if len(attempts) > 1:
            return answer({"code": 40060, "message": "Already acknowledged"}, 400)
        await handler(request)
        return web.Response(status=502)

    w.discord.interfere = interfere
    with locked(database):
        asking = asyncio.create_task(w.say("debtcheck", dice=12, secret=True))
        await until(lambda: len(attempts) == 2)
    secret = await asking
    assert secret.private and "Frozen" in secret.text


async def test_a_failed_sync_is_tried_again_while_the_old_commands_work(w):
    async def interfere(request, handler):
        return web.Response(status=503) if request.method == "PUT" else await handler(request)

    await w.bot.stop()
    w.discord.commands[0]["description"], w.discord.interfere = "From an older release", interfere
    await w.bot.start()
    await until(lambda: "Could not sync" in w.bot.log)
    assert "Debt 20 → 19" in (await w.say("debt reduce", amount=1)).text
    w.discord.interfere = None
    await until(lambda: w.discord.syncs == 2)


async def test_a_post_whose_answer_is_lost_is_tried_again_under_the_same_nonce(w):
    async def interfere(request, handler):
        if request.method == "POST" and request.path.startswith("/api/channels"):
            body = await request.json()
            tries.append((body["nonce"], body["enforce_nonce"]))
            if len(tries) == 1:
                request.transport.close()
                return web.Response()
        return await handler(request)

    card = await w.discord.click(ADMIN, await w.say("crew status"), "Warden")
    tries, w.discord.interfere = [], interfere
    await w.discord.click(ADMIN, card, "Payday")
    assert tries == [(tries[0][0], True)] * 2
