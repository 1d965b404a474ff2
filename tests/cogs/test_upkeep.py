import asyncio
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from bot.client import DebtBot
from bot.cogs.upkeep import Upkeep
from bot.errors import Unavailable
from bot.service.use_cases import upkeep
from bot.store import servers
from tests.helpers.interactions import PERSON, interaction
from tests.helpers.table import DAY

pytestmark = pytest.mark.sqlite_only


async def presence(table):
    return (await servers.presences(table.services.db))[table.guild.id]


async def test_a_removal_starts_the_count_and_the_hourly_sweep_carries_it_on_until_the_bot_is_added_again(table):
    guild = table.env.bot.get_guild(table.guild.id)
    await guild.leave()
    await table.env.settle()
    assert (await presence(table)).counted_day == upkeep.today(table.services)
    table.services.clock.now += DAY
    await table.env.advance_time(3601)
    assert (await presence(table)).absent_days == 1
    await table.env.bot.get_cog("Upkeep").on_guild_join(guild)
    await asyncio.gather(*table.env.bot.background._tasks)
    assert await presence(table) == servers.Presence(table.env.bot.application_id)


async def test_no_day_is_counted_while_a_shard_is_down_or_the_database_is_busy(table, monkeypatch, warned):
    async def busy(*_):
        raise Unavailable("locked")

    await table.env.bot.get_guild(table.guild.id).leave()
    await table.env.settle()
    table.services.clock.now += DAY
    with monkeypatch.context() as patch:
        shards = {number: SimpleNamespace(is_closed=lambda number=number: number == 1) for number in (0, 1)}
        patch.setattr(DebtBot, "shards", shards)
        await table.env.bot.get_cog("Upkeep").sweep()
    with monkeypatch.context() as patch:
        patch.setattr(upkeep, "sweep", busy)
        await table.env.advance_time(3601)
    assert (await presence(table)).absent_days == 0 and "try again in an hour" in warned()
    await table.env.advance_time(3601)
    assert (await presence(table)).absent_days == 1


async def test_the_sweep_outlives_a_reconnection_and_ends_with_its_cog(table):
    cog = table.env.bot.get_cog("Upkeep")
    await cog.on_ready()
    assert cog.sweep.is_running()
    await table.env.bot.remove_cog(Upkeep.__name__)
    await table.env.settle()
    assert not cog.sweep.is_running()


async def test_a_server_that_plays_without_the_bots_user_is_noted_once_a_day(table, monkeypatch):
    note, days = upkeep.used_without_the_bot, []

    async def counted(services, *ids):
        days.append(upkeep.today(services))
        await note(services, *ids)

    monkeypatch.setattr(upkeep, "used_without_the_bot", counted)
    await table.say("privacy")
    guild, today = table.env.bot.get_guild(table.guild.id), upkeep.today(table.services)
    monkeypatch.setattr(table.env.bot, "get_guild", lambda _: None)
    for wait in (0, 0, DAY):
        table.services.clock.now += wait
        await table.say("privacy")
    assert days == [today, today + 1] and (await presence(table)).commands_only
    await table.env.bot.get_cog("Upkeep").on_guild_remove(guild)
    await table.say("privacy")
    assert len(days) == 3, "or the removal would count down thirty days, though they still play"


async def test_a_server_where_a_guest_rolls_is_not_noted():
    bot = Mock(get_guild=lambda _: None, services=SimpleNamespace(clock=lambda: 0))
    await Upkeep(bot, application_id=3).on_interaction(interaction(installs=[PERSON]))
    bot.background.start.assert_not_called()
