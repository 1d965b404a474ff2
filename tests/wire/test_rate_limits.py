import asyncio
import json
import time

import pytest

from tests.wire.conftest import ADMIN
from tests.wire.gateway import answer
from tests.wire.process import until

LONGER_THAN_A_TRY = 11


def limit_once(w, seconds, **about):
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

    w.discord.interfere = interfere
    return times


def board_shows(w, words):
    boards = [json.dumps(message["components"]) for message in w.discord.messages.values()]
    return any("Live" in board and words in board for board in boards)


@pytest.mark.parametrize("kind", [{"global": True}, {"code": 30046}])
async def test_a_rate_limit_is_waited_out_and_the_board_carries_on(w, kind):
    await w.say("crew board")
    times = limit_once(w, LONGER_THAN_A_TRY, **kind)
    await w.say("debt reduce", amount=1)
    await until(lambda: times)
    await w.say("debt reduce", amount=1)
    await until(lambda: board_shows(w, "Debt 18"))
    assert times[1] - times[0] >= LONGER_THAN_A_TRY


async def test_a_name_that_is_rate_limited_holds_up_neither_its_command_nor_the_next_pin(w):
    async def interfere(request, handler):
        if "/members/" not in request.path:
            return await handler(request)
        refusal = answer({"message": "Slow down", "retry_after": 2, "global": True}, 429)
        refusal.headers["Via"] = "1.1 google"
        asked.append(request)
        return refusal if len(asked) == 1 else answer({"code": 10007, "message": "Unknown Member"}, 404)

    asked, w.discord.interfere = [], interfere
    assert "someone" in (await w.say("debt reduce", amount=1, reason="<@123456>")).text
    assert "is pinned" in (await w.say("crew board")).text


async def test_an_edit_that_hangs_is_given_up_and_tried_again(w):
    async def interfere(request, handler):
        if request.method == "PATCH" and request.path.startswith("/api/channels") and not hung:
            hung.append(request)
            await asyncio.sleep(60)
        return await handler(request)

    await w.say("crew board")
    hung, w.discord.interfere = [], interfere
    await w.say("debt reduce", amount=1)
    await until(lambda: board_shows(w, "Debt 19"))
    assert hung


async def test_a_result_that_is_held_up_goes_as_a_follow_up_and_its_late_copy_is_deleted(w):
    card = await w.discord.click(ADMIN, await w.say("crew status"), "Warden")
    times = limit_once(w, 4, **{"global": True})
    payday = await w.discord.click(ADMIN, card, "Payday")
    await until(lambda: not payday.private)
    assert len(times) == 1
    await until(lambda: len(times) == 3)  # the post again, and its deletion
