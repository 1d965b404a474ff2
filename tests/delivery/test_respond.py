import asyncio
from types import SimpleNamespace

import pytest

from bot.delivery.response import Post, PostAndRedraw
from bot.errors import Damaged, InDoubt, Unavailable
from bot.records import Home
from bot.service.unit_of_work import Pings
from bot.service.use_cases import play
from bot.views.message import Reply
from tests.helpers.interactions import HOME, RESULT, SECRET, Asked

pytestmark = pytest.mark.sqlite_only

UNDRAWABLE = Reply(layout=[None])


@pytest.mark.parametrize(
    ("error", "said", "logged"),
    [
        (Unavailable("locked"), "busy, full or out of reach, so nothing was changed", "unavailable"),
        (InDoubt("reset"), "Check /log in a minute before trying again", "unavailable"),
        (Damaged("page 3"), "The bot's database is damaged", "debtbot doctor"),
    ],
)
async def test_trouble_with_the_database_is_told_in_private_and_to_the_host(
    table, monkeypatch, warned, error, said, logged
):
    async def fail(*_):
        raise error

    await table.open()
    monkeypatch.setattr(play, "act", fail)
    await table.refused("outlaw add", said, amount=1)
    assert logged in warned()


async def test_an_outage_after_the_commit_is_not_said_to_have_changed_nothing(table, monkeypatch, warned):
    act = play.act

    async def act_and_fail(*arguments):
        await act(*arguments)
        raise Unavailable("locked")

    await table.open()
    monkeypatch.setattr(play, "act", act_and_fail)
    assert "is saved" in (await table.do("outlaw add", amount=1)).text
    assert "locked" in warned()


async def test_a_bot_that_is_stopping_starts_nothing(table):
    await table.open()
    table.env.bot.shutting_down = True
    await table.refused("outlaw add", "is restarting", amount=1)


@pytest.mark.parametrize("at_once", [True, False])
async def test_an_interaction_that_is_delivered_twice_acts_and_is_answered_once(table, monkeypatch, at_once):
    await table.open()
    parsers, deliveries = table.env.bot._connection.parsers, []
    parse = parsers["INTERACTION_CREATE"]

    def deliver(data):
        deliveries.append(data)
        for _ in range(1 + at_once):
            parse(data)

    monkeypatch.setitem(parsers, "INTERACTION_CREATE", deliver)
    requests = len(table.env.http_requests)
    await table.do("outlaw add", amount=1)
    if not at_once:
        parse(deliveries[0])
        await asyncio.sleep(0)
        await asyncio.wait([task for task in asyncio.all_tasks() if task.get_name() == "CommandTree-invoker"])
    assert (await table.crew())["outlaw"] == 1 and len(table.env.http_requests) == requests + 1


async def test_a_role_that_has_been_deleted_is_not_pinged():
    asked = Asked()
    asked.guild = SimpleNamespace(get_role=lambda _: None)
    await asked.answered_with(Post(Reply("Roll", pings=Pings(role_id=7))))
    assert asked.sent == ["Roll"]


@pytest.mark.parametrize(
    ("reply", "calls"),
    [
        (RESULT, ["post in 6", "answer in private"]),
        (UNDRAWABLE, ["post in 6", "answer in private"]),
        (SECRET, ["answer in private"]),
    ],
)
async def test_a_private_crews_change_from_elsewhere_is_posted_at_home_unless_it_is_private_anyway(reply, calls):
    asked = Asked()
    asked.trail.saved = asked.trail.must_stay_private = True
    asked.trail.home_elsewhere = Home(HOME)
    assert await asked.answered_with(Post(reply)) == calls


async def test_a_tap_whose_card_cannot_be_drawn_is_still_acknowledged():
    asked = Asked("private")
    asked.trail.saved = True
    assert await asked.answered_with(PostAndRedraw(RESULT, UNDRAWABLE)) == ["post in 5", "defer"]
