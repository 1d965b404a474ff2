import asyncio

import discord
from discord import app_commands

from bot import client
from bot.client import DebtBot
from bot.delivery import respond
from bot.delivery.response import Post
from tests.helpers.interactions import RESULT, Asked, a_moment


async def test_a_command_that_this_release_lacks_gets_an_apology_and_is_named_in_the_log(caplog):
    asked = Asked()
    await DebtBot(services=None).tree.on_error(asked, app_commands.CommandNotFound("warp", []))
    assert asked.sent[0].startswith("Sorry, something broke") and "'warp' not found" in caplog.text


async def test_the_bot_closes_as_soon_as_its_last_reply_is_sent():
    asked, go_on = Asked(), asyncio.Event()

    async def work():
        await go_on.wait()
        return Post(RESULT)

    async with DebtBot(services=None) as bot:
        asked.client = bot
        asked.trail.access = None
        replying = asyncio.create_task(respond.respond(asked, work))
        await a_moment()
        closing = asyncio.create_task(bot.close())
        await a_moment()
        assert not bot.is_closed()
        go_on.set()
        await replying
        await a_moment()
        assert bot.is_closed() and asked.calls == ["answer"]
        await closing


def test_the_waits_of_a_shutdown_fit_in_the_thirty_seconds_that_the_host_is_promised():
    assert client._DRAIN_WAIT + client._CLOSE_WAIT < 30


async def test_a_request_that_discord_never_answers_is_given_up(monkeypatch):
    async def request(*_, **options):
        return options["timeout"]

    monkeypatch.setattr(discord.http.HTTPClient, "request", request)
    assert (await DebtBot(services=None).http.request(None)).total == 10


def test_a_process_serves_the_servers_of_its_shards():
    bot = DebtBot(services=None, shard_count=4, shard_ids=[1, 2])
    assert [bot.serves(number << 22 | 3) for number in range(6)] == [False, True, True, False, False, True]
