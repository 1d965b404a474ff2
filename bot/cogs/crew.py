"""A crew as a whole, from registering it to deleting it."""

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.options import Channel, CrewName, Name, Reason, Score, Text, describe, suggesting_crews
from bot.delivery import offload
from bot.delivery.bot_base import Interaction
from bot.delivery.context import context_of, user_of
from bot.delivery.respond import respond
from bot.delivery.response import Post
from bot.dispatch import submit
from bot.rules.actions.creditor import EditCrew
from bot.service import requests as rq
from bot.service.transfer.imports import import_crew
from bot.service.use_cases import reports
from bot.views import crews as views
from bot.views import results

_RETIRED = suggesting_crews(only_retired=True)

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
        channel: Channel | None = None,
        reason: Reason = None,
    ) -> None:
        """Admin: open the books for a new crew"""
        request = rq.Register(
            name=name,
            debt=debt,
            outlaw=outlaw,
            creditor=creditor,
            warden=user_of(warden) if warden else None,
            role_id=role.id if role else None,
            home=channel,
        )
        await submit(i, request, reason=reason)

    @app_commands.command()
    @describe(
        name="A new name",
        creditor=_CREDITOR,
        policy="The creditor's one rule of their own",
        role=_ROLE,
        channel="Where the crew plays",
        clear_role="Stop letting people in by role",
    )
    async def edit(
        self,
        i: Interaction,
        name: Name | None = None,
        creditor: Name | None = None,
        policy: Text | None = None,
        role: discord.Role | None = None,
        channel: Channel | None = None,
        clear_role: bool = False,
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Warden: change the crew's name, creditor, policy, role or channel"""
        request = rq.Rearrange(
            edit=EditCrew(name=name, creditor=creditor, policy=policy),
            role_id=role.id if role else None,
            home=channel,
            clear_role=clear_role,
        )
        await submit(i, request, crew, reason)

    @app_commands.command(name="status")
    @describe()
    async def show(self, i: Interaction, crew: CrewName = None) -> None:
        """The console: where the crew stands, and everything it can do"""
        await submit(i, rq.Show(page="console"), crew)

    @app_commands.command()
    async def list(self, i: Interaction) -> None:
        """The crews of this server"""

        async def work() -> Post:
            found = await reports.crew_list(context_of(i))
            return Post(views.crew_list(found))

        await respond(i, work)

    @app_commands.command()
    @describe()
    async def chart(self, i: Interaction, crew: CrewName = None) -> None:
        """A picture of Debt and Outlaw over the whole campaign"""
        await submit(i, rq.Show(page="chart"), crew)

    @app_commands.command()
    @describe()
    async def board(self, i: Interaction, crew: CrewName = None) -> None:
        """Warden: pin a console in the crew's channel that keeps itself current"""
        await submit(i, rq.PinConsole(), crew)

    @app_commands.command()
    @describe(format="json, the default, can be imported again. markdown is a page for a wiki")
    async def export(self, i: Interaction, format: rq.ExportFormat = "json", crew: CrewName = None) -> None:
        """Download the crew and its log, privately"""
        await submit(i, rq.Export(format=format), crew)

    @app_commands.command(name="import")
    @describe(file="A file from /crew export", name="Another name for the crew, if its own is taken")
    async def bring_in(
        self, i: Interaction, file: discord.Attachment, name: Name | None = None, reason: Reason = None
    ) -> None:
        """Admin: bring in a crew from a file, as a new crew"""

        async def work() -> Post:
            ctx = context_of(i, reason=reason)
            imported = await import_crew(ctx, rq.Import(name=name), file.size, lambda: offload.download(file))
            return Post(results.registered(imported))

        await respond(i, work)

    @app_commands.command()
    @describe()
    async def retire(self, i: Interaction, reason: Reason = None, crew: CrewName = None) -> None:
        """Warden: close the books, keeping them read-only"""
        await submit(i, rq.Retire(), crew, reason)

    @app_commands.command()
    @describe()
    async def restore(
        self, i: Interaction, reason: Reason = None, crew: Transform[str | None, _RETIRED] = None
    ) -> None:
        """Warden: bring a retired crew back"""
        await submit(i, rq.Restore(), crew, reason)

    @app_commands.command()
    @describe()
    async def delete(self, i: Interaction, reason: Reason = None, crew: CrewName = None) -> None:
        """Admin: hand over a crew's export, then delete it for good"""
        await submit(i, rq.OpenDeletionForm(), crew, reason)
