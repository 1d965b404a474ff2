"""The log, what it says of the odds, and stepping through it."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.options import AtLeastOne, CrewName, Reason, describe
from bot.delivery.bot_base import Interaction
from bot.dispatch import submit
from bot.service.requests import Redo, Show, TakeBack, Undo


class History(commands.Cog):
    @app_commands.command()
    @describe()
    async def odds(self, i: Interaction, crew: CrewName = None) -> None:
        """The exact chance of each result, and how your dice have fallen"""
        await submit(i, Show(page="odds"), crew)

    @app_commands.command()
    @describe()
    async def log(self, i: Interaction, crew: CrewName = None) -> None:
        """What has happened to the crew, newest first"""
        await submit(i, Show(page="log"), crew)

    @app_commands.command()
    @describe(entry="The number of an older log entry, to take back that one alone")
    async def undo(
        self, i: Interaction, entry: AtLeastOne | None = None, reason: Reason = None, crew: CrewName = None
    ) -> None:
        """Warden: take back the last action, or one older entry"""
        request = TakeBack(entry=entry) if entry else Undo()
        await submit(i, request, crew, reason)

    @app_commands.command()
    @describe()
    async def redo(self, i: Interaction, reason: Reason = None, crew: CrewName = None) -> None:
        """Warden: put back what was just undone"""
        await submit(i, Redo(), crew, reason)
