"""A crew as a whole, from registering it to deleting it."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.base import from_history, reply
from bot.cogs.options import ChannelId, CrewName, Name, Reason, Score, crews, describe
from bot.cogs.taps import Tap, on_tap, turned
from bot.rules.warden import EditCrew
from bot.service import registry, reports, retirement
from bot.service.imports import import_crew
from bot.service.registry import Registration
from bot.service.reports import History
from bot.service.seats import Level
from bot.ui import files, results, status
from bot.ui.clerk import Interaction, call_of, user_of
from bot.ui.forms import deletion_form
from bot.ui.message import Reply
from bot.ui.respond import respond

_RETIRED, _ANY = crews(True), crews(False, True)
AnyCrew = Transform[str | None, _ANY]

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
    @describe()
    async def chart(self, i: Interaction, crew: CrewName = None) -> None:
        """A picture of Debt and Outlaw over the whole campaign"""
        await respond(i, lambda: from_history(call_of(i, crew), _chart))

    @app_commands.command()
    @describe()
    async def board(self, i: Interaction, crew: CrewName = None) -> None:
        """Warden: pin a status here that keeps itself current"""
        await respond(i, lambda: i.client.boards.hang(call_of(i, crew)), private=True)

    @app_commands.command()
    @describe(format="json, the default, can be imported again. markdown is a page for a wiki")
    async def export(self, i: Interaction, format: files.Format = "json", crew: AnyCrew = None) -> None:
        """Download the crew and its log, privately"""

        async def work() -> Reply:
            return await files.export(await reports.history(call_of(i, crew), Level.PLAYER), format, i.filesize_limit)

        await respond(i, work, private=True)

    @app_commands.command(name="import")
    @describe(file="A file from /crew export", name="Another name for the crew, if its own is taken")
    async def bring_in(
        self, i: Interaction, file: discord.Attachment, name: Name | None = None, reason: Reason = None
    ) -> None:
        """Admin: bring in a crew from a file, as a new crew"""
        call = call_of(i, reason=reason)
        await reply(i, lambda: import_crew(call, file.size, lambda: files.download(file), name), results.registered)

    @app_commands.command()
    @describe()
    async def retire(self, i: Interaction, reason: Reason = None, crew: CrewName = None) -> None:
        """Warden: close the books, keeping them read-only"""
        await reply(i, lambda: retirement.retire(call_of(i, crew, reason)), results.result)

    @app_commands.command()
    @describe()
    async def restore(
        self, i: Interaction, reason: Reason = None, crew: Transform[str | None, _RETIRED] = None
    ) -> None:
        """Warden: bring a retired crew back"""
        await reply(i, lambda: retirement.restore(call_of(i, crew, reason)), results.result)

    @app_commands.command()
    @describe()
    async def delete(self, i: Interaction, reason: Reason = None, crew: AnyCrew = None) -> None:
        """Admin: hand over a crew's export, then delete it for good"""
        call = call_of(i, crew)
        await reply(i, lambda: retirement.doomed(call), lambda account: deletion_form(account, reason), private=True)


def _chart(history: History) -> Reply:
    from bot.ui.chart import chart  # matplotlib costs a second and tens of MB, so it waits until someone asks

    return chart(history)


@on_tap("status")
async def turn_status(tap: Tap) -> Reply:
    return turned(status.status(*await reports.status(tap.call), int(tap.arguments[0])))


@on_tap("crews")
async def turn_list(tap: Tap) -> Reply:
    return turned(status.crew_list(await reports.crew_list(tap.call), int(tap.arguments[0])))


@on_tap("delete", private=True)
async def delete_crew(tap: Tap) -> Reply:
    history = await retirement.last_history(tap.call, tap.fields["name"])

    async def once_handed_over() -> Reply:
        await tap.interaction.client.boards.take_down(await retirement.delete(tap.call, history.account))
        return results.deleted(history.account, tap.call)

    return replace(await files.export(history, "json", tap.interaction.filesize_limit), then=once_handed_over)
