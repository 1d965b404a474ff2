"""Registering, showing and exporting crews."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.base import reply
from bot.cogs.options import ChannelId, CrewName, Name, Reason, Score, describe
from bot.cogs.taps import Tap, on_tap, turned
from bot.rules.warden import EditCrew
from bot.service import exports, registry, reports
from bot.service.registry import Registration
from bot.service.seats import Level
from bot.ui import files, results, status
from bot.ui.clerk import Interaction, call_of, user_of
from bot.ui.message import Reply
from bot.ui.respond import respond

_ROLE = "Everyone with this role plays in the crew"
_CREDITOR = "Who the Debt is owed to"


class Crews(commands.GroupCog, group_name="crew", group_description="Crews and their books"):
    @app_commands.command()
    @describe(
        name="The crew or its ship",
        debt="Starting Debt, 0 if left out",
        outlaw="Starting Outlaw, 0 if left out. Outlaw crews usually start at 5–15",
        creditor=_CREDITOR,
        warden="Who runs the table, you if left out",
        role=_ROLE,
        channel="Where the crew plays, here if left out",
    )
    async def register(
        self,
        i: Interaction,
        name: Name,
        debt: Score = 0,
        outlaw: Score = 0,
        creditor: Name | None = None,
        warden: discord.User | None = None,
        role: discord.Role | None = None,
        channel: ChannelId | None = None,
        reason: Reason = None,
    ) -> None:
        """Admin: open the books for a new crew"""
        form = Registration(name=name, debt=debt, outlaw=outlaw, creditor=creditor)
        place = user_of(warden) if warden else None, role.id if role else None, channel
        await reply(i, lambda: registry.register(call_of(i, reason=reason), form, *place), results.registered)

    @app_commands.command()
    @describe(
        name="A new name",
        creditor=_CREDITOR,
        role=_ROLE,
        channel="Where the crew plays",
        clear_role="Stop letting people in by role",
    )
    async def edit(
        self,
        i: Interaction,
        name: Name | None = None,
        creditor: Name | None = None,
        role: discord.Role | None = None,
        channel: ChannelId | None = None,
        clear_role: bool = False,
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Warden: change the crew's name, creditor, role or channel"""
        change, place = EditCrew(name=name, creditor=creditor), (role.id if role else None, channel, clear_role)
        await reply(i, lambda: registry.edit(call_of(i, crew, reason), change, *place), results.result)

    @app_commands.command(name="status")
    @describe()
    async def show(self, i: Interaction, crew: CrewName = None) -> None:
        """Where the crew stands, and everything it has open"""
        await reply(i, lambda: reports.status(call_of(i, crew)), lambda found: status.status(*found))

    @app_commands.command()
    async def list(self, i: Interaction) -> None:
        """The crews of this server"""
        await reply(i, lambda: reports.crew_list(call_of(i)), status.crew_list)

    @app_commands.command()
    @describe(format="json, the default, can be imported again")
    async def export(self, i: Interaction, format: Literal["json"] = "json", crew: CrewName = None) -> None:
        """Download the crew and its log, privately"""

        async def work() -> Reply:
            history = await reports.history(call_of(i, crew), Level.PLAYER)
            return await files.export(history, exports.as_json, ".json", i.filesize_limit)

        await respond(i, work, private=True)


@on_tap("status")
async def turn_status(tap: Tap) -> Reply:
    return turned(status.status(*await reports.status(tap.call), int(tap.arguments[0])))


@on_tap("crews")
async def turn_list(tap: Tap) -> Reply:
    return turned(status.crew_list(await reports.crew_list(tap.call), int(tap.arguments[0])))
