from types import SimpleNamespace
from unittest.mock import Mock

import discord
import pytest

from bot.delivery.context import can_keep_crews, context_of, user_of
from bot.rules.refusal import Refusal
from tests.helpers.interactions import PERSON, SERVER, interaction
from tests.helpers.table import Seen

pytestmark = pytest.mark.sqlite_only


@pytest.mark.parametrize(
    ("installs", "keeps_books"), [([SERVER], True), ([SERVER, PERSON], True), ([], True), ([PERSON], False)]
)
def test_a_server_keeps_books_unless_only_a_person_has_installed_the_bot(installs, keeps_books):
    assert can_keep_crews(interaction(installs=installs)) == keeps_books


@pytest.mark.parametrize(
    ("held", "is_admin"), [("manage_guild", True), ("administrator", True), ("kick_members", False)]
)
def test_an_admin_has_manage_server_or_administrator(held, is_admin):
    permissions = discord.Permissions(**{held: True})
    member = Mock(discord.Member, id=1, bot=False, display_name="Oda", resolved_permissions=permissions, _roles=[])
    member.guild.id = 2
    assert user_of(member).admin == is_admin


def test_an_interaction_with_no_channel_is_refused():
    with pytest.raises(Refusal, match="did not say which channel"):
        context_of(SimpleNamespace(channel=None))


async def test_a_bot_cannot_be_picked_or_named_as_a_player(table):
    welcome = await table.do("crew register", by=table.admin, name="Tin Widow", warden=table.warden)
    robot = table.guild.add_member(table.env.create_user("Robot", bot=True))
    await table.refused("player add", "**Robot** is a bot", user=robot)
    refused = Seen(await table.warden.select(welcome.message, [robot]))
    assert refused.text == "**Robot** is a bot, and bots cannot play. Pick a person."
