"""Who is in a crew."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.options import CrewName, Reason, describe
from bot.delivery.bot_base import Interaction
from bot.delivery.context import user_of
from bot.dispatch import submit
from bot.service.requests import AddPlayers, RemovePlayer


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
        await submit(i, AddPlayers(users=(user_of(user),), warden=warden), crew, reason)

    @app_commands.command()
    @describe(user="Who leaves")
    async def remove(self, i: Interaction, user: discord.User, reason: Reason = None, crew: CrewName = None) -> None:
        """Leave the crew, or as its Warden remove someone"""
        await submit(i, RemovePlayer(user=user_of(user)), crew, reason)
