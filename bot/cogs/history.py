"""The log, what it says of the odds, and stepping through it."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.cogs.base import from_history, reply
from bot.cogs.options import CrewName, Reason, describe
from bot.cogs.taps import Tap, on_tap, turned
from bot.service import reports
from bot.service.rewind import rewind
from bot.ui import logbook, results
from bot.ui.clerk import Interaction, call_of
from bot.ui.message import Reply
from bot.ui.odds import odds
from bot.ui.respond import respond


class History(commands.Cog):
    @app_commands.command(name="odds")
    @describe()
    async def show_odds(self, i: Interaction, crew: CrewName = None) -> None:
        """The exact chance of each result, and how your dice have fallen"""
        await respond(i, lambda: from_history(call_of(i, crew), odds))

    @app_commands.command()
    @describe()
    async def log(self, i: Interaction, crew: CrewName = None) -> None:
        """What has happened to the crew, newest first"""
        await reply(i, lambda: reports.log(call_of(i, crew)), logbook.log_page)

    @app_commands.command()
    @describe()
    async def undo(self, i: Interaction, reason: Reason = None, crew: CrewName = None) -> None:
        """Warden: take back the last action"""
        await reply(i, lambda: rewind(call_of(i, crew, reason), "undo"), results.rewound)

    @app_commands.command()
    @describe()
    async def redo(self, i: Interaction, reason: Reason = None, crew: CrewName = None) -> None:
        """Warden: put back what was just undone"""
        await reply(i, lambda: rewind(call_of(i, crew, reason), "redo"), results.rewound)


@on_tap("log")
async def turn_log(tap: Tap) -> Reply:
    return turned(logbook.log_page(await reports.log(tap.call, int(tap.arguments[0]))))


@on_tap("entry")
async def show_entry(tap: Tap) -> Reply:
    number, *page = map(int, tap.arguments)
    shown = results.result(await reports.entry(tap.call, number), page[0] if page else 1)
    return replace(turned(shown), in_place=bool(page))  # picked from the log, it leaves the log where it is


@on_tap("odds")
async def turn_odds(tap: Tap) -> Reply:
    return turned(await from_history(tap.call, lambda history: odds(history, int(tap.arguments[0]))))
