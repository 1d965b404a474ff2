"""What the bot makes of the people, installs, channels and errors that Discord sends."""

from types import SimpleNamespace
from unittest.mock import Mock

import aiohttp
import discord
import pytest

from bot.client import DebtBot
from bot.cogs.upkeep import Upkeep
from bot.delivery import boards
from bot.delivery.background import Background, is_rejection
from bot.delivery.channels import crew_plays_in
from bot.delivery.context import can_keep_crews, picked_users, user_of
from bot.delivery.mentions import make_readable
from bot.records import CrewRecord, Home
from bot.rules.state.crew import Crew
from bot.service.use_cases import servers

SERVER, PERSON = 0, 1  # who has installed the bot


def interaction(data=None, installs=(SERVER,)):
    return SimpleNamespace(
        data=data,
        user=SimpleNamespace(id=1),
        guild_id=2,
        guild=SimpleNamespace(id=2),
        client=SimpleNamespace(background=Background(), services=None),
        _integration_owners=dict.fromkeys(installs),
    )


def refusal(code):
    return discord.HTTPException(SimpleNamespace(status=403, reason=""), {"code": code})


@pytest.mark.parametrize(
    ("nick", "global_name", "shown"), [("Cap", "Oda", "Cap"), (None, "Oda", "Oda"), (None, None, "oda_77")]
)
async def test_a_person_who_is_picked_or_mentioned_has_the_name_that_the_server_shows(nick, global_name, shown):
    resolved = {"users": {"7": {"username": "oda_77", "global_name": global_name}}, "members": {"7": {"nick": nick}}}
    typed = {"value": "ask <@7>"}
    asked = interaction({"values": ["7"], "options": [typed], "resolved": resolved})
    await make_readable(asked)
    assert [user.name for user in picked_users(asked)] == [shown] and typed["value"] == f"ask @{shown}"


@pytest.mark.parametrize(("installer", "shown"), [(SERVER, "@Oda"), (PERSON, "@someone")])
async def test_a_guest_learns_no_name_from_the_books(monkeypatch, installer, shown):
    async def known_name(*_):
        return "Oda"

    monkeypatch.setattr(servers, "known_name", known_name)
    typed = {"value": "<@7>"}
    await make_readable(interaction({"options": [typed]}, [installer]))
    assert typed["value"] == shown


@pytest.mark.parametrize(
    ("installs", "keeps_books"), [([SERVER], True), ([SERVER, PERSON], True), ([], True), ([PERSON], False)]
)
def test_a_server_keeps_books_unless_only_a_person_has_installed_the_bot(installs, keeps_books):
    assert can_keep_crews(interaction(installs=installs)) == keeps_books


async def test_a_server_where_a_guest_rolls_is_not_noted():
    bot = Mock(get_guild=lambda _: None, services=SimpleNamespace(clock=lambda: 0))
    await Upkeep(bot, application_id=3).on_interaction(interaction(installs=[PERSON]))
    bot.background.start.assert_not_called()


@pytest.mark.parametrize(
    ("held", "is_admin"), [("manage_guild", True), ("administrator", True), ("kick_members", False)]
)
def test_an_admin_has_manage_server_or_administrator(held, is_admin):
    permissions = discord.Permissions(**{held: True})
    member = Mock(discord.Member, id=1, bot=False, display_name="Oda", resolved_permissions=permissions, _roles=[])
    member.guild.id = 2
    assert user_of(member).admin == is_admin


@pytest.mark.parametrize(
    ("may_pin", "may_read", "needed"),
    [
        (True, False, "Read Message History"),
        (False, True, "Pin Messages"),
        (False, False, "Pin Messages and Read Message History"),
        (True, True, "Pin Messages and Read Message History"),
    ],
)
def test_a_refused_pin_names_one_permission_only_if_the_other_is_known_to_be_held(may_pin, may_read, needed):
    channel = Mock(discord.TextChannel)
    channel.permissions_for.return_value = discord.Permissions(pin_messages=may_pin, read_message_history=may_read)
    assert f"I need {needed}." in boards._why_not_pinned(refusal(50013), channel)
    channel.guild.me = None
    assert "I need Pin Messages and Read Message History." in boards._why_not_pinned(refusal(50013), channel)


def test_a_voice_channel_is_said_to_have_no_pins_whatever_discord_blames():
    assert "a voice channel has no pins" in boards._why_not_pinned(refusal(50013), Mock(discord.VoiceChannel))


def test_a_lost_connection_is_not_taken_for_a_rejection():
    assert is_rejection(refusal(50001)) and not is_rejection(aiohttp.ServerDisconnectedError())


async def test_a_server_that_has_yet_to_arrive_after_a_start_is_waited_for():
    guilds = {}

    async def wait_until_ready():
        guilds[2] = SimpleNamespace(unavailable=False)

    thread = Mock(discord.Thread, id=8, parent_id=5)
    bot = SimpleNamespace(wait_until_ready=wait_until_ready, get_guild=guilds.get, get_channel=lambda _: thread)
    assert await crew_plays_in(bot, CrewRecord("c", 2, Home(5), Crew(name="Gannet")), thread.id)


async def test_discord_is_told_the_range_of_each_number():
    bot = DebtBot(services=None)
    await bot.add_cogs()
    ranges = {
        (command.qualified_name, option.name): (option.min_value, option.max_value)
        for command in bot.tree.walk_commands()
        for option in getattr(command, "parameters", ())
    }
    assert ranges["contractor hire", "loyalty"] == (0, 100)
    assert ranges["table edit", "roll"] == (1, 20)
    assert ranges["crew register", "debt"] == (0, 20)
    assert ranges["debt add", "amount"] == (1, None)
    assert ranges["crew register", "name"] == (1, 60)
