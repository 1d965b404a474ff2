from types import SimpleNamespace
from unittest.mock import Mock

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.delivery.channels import CachedChannels, crew_plays_in
from bot.records import CrewRecord, Home
from bot.rules.state.crew import Crew

pytestmark = pytest.mark.sqlite_only

VIEW, CONNECT = 1 << 10, 1 << 20


async def test_nothing_is_known_of_the_readers_of_a_server_that_is_not_cached_or_has_no_roles_yet(table):
    guild = table.env.bot.get_guild(table.guild.id)
    assert [CachedChannels(cached).readers(Home(table.channel.id)) for cached in (guild, None)] == [
        "everyone",
        "unknown",
    ]
    archived_thread = Home(9, parent_id=table.channel.id)
    assert CachedChannels(guild).readers(archived_thread) == "everyone"
    assert not CachedChannels(guild, caller=None).caller_sees(Home(table.channel.id))
    guild._roles.clear()
    assert CachedChannels(guild).readers(Home(table.channel.id)) == "unknown"


async def test_who_reads_a_voice_channel_a_hidden_one_and_one_that_has_not_arrived(table):
    ids = [
        table.guild.create_voice_channel("lounge").id,
        table.guild.create_voice_channel("booth").id,
        table.private_channel("___hidden___").id,
        1,
    ]
    await table.env.settle()
    everyone = table.env.bot.get_guild(table.guild.id).default_role
    table.env.backend.get_channel(ids[1]).overwrites.append(Overwrite(everyone.id, OverwriteType.ROLE, deny=CONNECT))
    await table.restart()
    channels = CachedChannels(table.env.bot.get_guild(table.guild.id))
    assert [channels.readers(Home(channel)) for channel in ids] == ["everyone", "some", "unknown", "unknown"]


async def test_a_server_that_has_yet_to_arrive_after_a_start_is_waited_for():
    guilds = {}

    async def wait_until_ready():
        guilds[2] = SimpleNamespace(unavailable=False)

    thread = Mock(discord.Thread, id=8, parent_id=5)
    bot = SimpleNamespace(wait_until_ready=wait_until_ready, get_guild=guilds.get, get_channel=lambda _: thread)
    assert await crew_plays_in(bot, CrewRecord("c", 2, Home(5), Crew(name="Gannet")), thread.id)
