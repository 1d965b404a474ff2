"""Who is in a crew."""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.base import reply
from bot.cogs.options import CrewName, Reason, describe
from bot.cogs.taps import Tap, on_tap
from bot.service import players
from bot.ui import results
from bot.ui.clerk import Interaction, call_of, user_of
from bot.ui.message import Reply


class Players(commands.GroupCog, group_name="player", group_description="Who is in the crew"):
    @app_commands.command()
    @describe(user="Who to let in", warden="Whether they run the table")
    async def add(
        self,
        i: Interaction,
        user: discord.User,
        warden: bool | None = None,
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Warden: let someone into the crew, as a player or a Warden"""
        await reply(i, lambda: players.add_players(call_of(i, crew, reason), [user_of(user)], warden), results.result)

    @app_commands.command()
    @describe(user="Who leaves")
    async def remove(self, i: Interaction, user: discord.User, reason: Reason = None, crew: CrewName = None) -> None:
        """Leave the crew, or as its Warden remove someone"""
        await reply(i, lambda: players.remove_player(call_of(i, crew, reason), user_of(user)), results.result)


@on_tap("players")
async def add_picked(tap: Tap) -> Reply:
    data: Any = tap.interaction.data
    options: Any = [{"name": user_id, "type": 6, "value": user_id} for user_id in tap.arguments]
    picked = app_commands.Namespace(tap.interaction, data["resolved"], options)
    return results.result(await players.add_players(tap.call, [user_of(user) for _, user in picked]))
