import asyncio
import json
import time

import pytest

from tests.wire.crew import ADMIN
from tests.wire.gateway import answer
from tests.wire.process import until

LONGER_THAN_A_TRY = 11


def limit_once(wire, seconds, **about):
    """The next request to a channel is turned away. Returns the times of that one and of each after it."""
    times = []

    async def interfere(request, handler):
        if not request.path.startswith("/api/channels"):
            return await handler(request)
        times.append(time.monotonic())
        if len(times) > 1:
            return await handler(request)
        refusal = answer({"message": "Slow down", "retry_after": seconds, **about}, 429)
        refusal.headers["Via"] = "1.1 google"  # without it, discord.py takes it for a ban
        return refusal

    wire.discord.interfere = interfere
    return times


def board_shows(wire, words):
    boards = [json.dumps(message["components"]) for message in wire.discord.messages.values()]
    return any("Live" in board and words in board for board in boards)


@pytest.mark.parametrize("kind", [{"global": True}, {"code": 30046}])
async def test_a_rate_limit_is_waited_out_and_the_board_carries_on(wire, kind):
    await wire.say("crew board")
    times = limit_once(wire, LONGER_THAN_A_TRY, **kind)
    await wire.say("debt reduce", amount=1)
    await until(lambda: times)
    await wire.say("debt reduce", amount=1)
    await until(lambda: board_shows(wire, "Debt 18"))
    assert times[1] - times[0] >= LONGER_THAN_A_TRY


async def test_a_name_that_is_rate_limited_holds_up_neither_its_command_nor_the_next_pin(wire):
    async def interfere(request, handler):
        if "/members/" not in request.path:
            return await handler(request)
        refusal = answer({"message": "Slow down", "retry_after": 2, "global": True}, 429)
        refusal.headers["Via"] = "1.1 google"
        asked.append(request)
        return refusal if len(asked) == 1 else answer({"code": 10007, "message": "Unknown Member"}, 404)

    asked, wire.discord.interfere = [], interfere
    assert "someone" in (await wire.say("debt reduce", amount=1, reason="<@123456>")).text
    assert "is pinned" in (await wire.say("crew board")).text


async def test_an_edit_that_hangs_is_given_up_and_tried_again(wire):
    async def interfere(request, handler):
        if request.method == "PATCH" and request.path.startswith("/api/channels") and not hung:
            hung.append(request)
            await asyncio.sleep(60)
        return await handler(request)

    await wire.say("crew board")
    hung, wire.discord.interfere = [], interfere
    await wire.say("debt reduce", amount=1)
    await until(lambda: board_shows(wire, "Debt 19"))
    assert hung


async def test_a_result_that_is_held_up_goes_as_a_follow_up_and_its_late_copy_is_deleted(wire):
    card = await wire.discord.click(ADMIN, await wire.say("crew status"), "Warden")
    times = limit_once(wire, 4, **{"global": True})
    payday = await wire.discord.click(ADMIN, card, "Payday")
    await until(lambda: not payday.private)
    assert len(times) == 1
    await until(lambda: len(times) == 3)  # the post again, and its deletion
