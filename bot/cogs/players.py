"""Who is in a crew."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.deeds import draw_card
from bot.cogs.dispatch import answer, submit
from bot.cogs.options import CrewName, Reason, describe
from bot.cogs.taps import Tap, if_possible, on_tap
from bot.delivery.bot_base import Interaction
from bot.delivery.context import user_of
from bot.delivery.respond import private_source
from bot.service.requests import AddPlayers, RemovePlayer
from bot.views.message import Answer, Reply
from bot.views.verbs import Verb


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


@on_tap(Verb.ADD_PLAYERS)
async def add_picked(tap: Tap) -> Answer:
    data: Any = tap.interaction.data
    options: Any = [{"name": user_id, "type": 6, "value": user_id} for user_id in tap.picked]
    picked = app_commands.Namespace(tap.interaction, data["resolved"], options)
    added = await answer(tap.interaction, tap.ctx, AddPlayers(users=tuple(user_of(user) for _, user in picked)))
    source = private_source(tap.interaction)
    if source and source.flags.components_v2 and isinstance(added, Reply):  # then the menu was on the Warden card
        return replace(added, source=await if_possible(draw_card(tap, "warden")))
    return added
