"""The log, what it says of the odds, and stepping through it."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.cogs.dispatch import submit
from bot.cogs.options import CrewName, Reason, Steps, describe
from bot.cogs.taps import Tap, on_tap
from bot.delivery import offload, worker_tasks
from bot.delivery.bot_base import Interaction
from bot.service.access import Level, read_access
from bot.service.requests import Redo, Show, TakeBack, Undo
from bot.service.use_cases import reports
from bot.views import logbook, results
from bot.views.message import Reply
from bot.views.pages import as_page
from bot.views.verbs import Verb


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
        self, i: Interaction, entry: Steps | None = None, reason: Reason = None, crew: CrewName = None
    ) -> None:
        """Warden: take back the last action, or one older entry"""
        await submit(i, TakeBack(entry=entry) if entry else Undo(), crew, reason)

    @app_commands.command()
    @describe()
    async def redo(self, i: Interaction, reason: Reason = None, crew: CrewName = None) -> None:
        """Warden: put back what was just undone"""
        await submit(i, Redo(), crew, reason)


@on_tap(Verb.LOG)
async def log_page(tap: Tap) -> Reply:
    record = (await read_access(tap.ctx)).record
    return as_page(logbook.log_page(await reports.log(tap.ctx, record, int(tap.arguments[0]))))


@on_tap(Verb.ENTRY)
async def show_entry(tap: Tap) -> Reply:
    number, page = (int(tap.picked[0]), 1) if tap.picked else map(int, tap.arguments)
    access = await read_access(tap.ctx)
    receipt = await reports.entry(tap.ctx, access.record, number)
    shown = as_page(results.from_the_log(receipt, page, warden=access.level is Level.WARDEN))
    return replace(shown, in_place=not tap.picked)  # picked from the log, it leaves the log where it is


@on_tap(Verb.ODDS)
async def odds_page(tap: Tap) -> Reply:
    record = (await read_access(tap.ctx)).record
    return as_page(await offload.report(tap.ctx, worker_tasks.odds_of, record, int(tap.arguments[0])))
