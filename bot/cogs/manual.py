"""Help and the rules."""

from dataclasses import replace

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.base import reply
from bot.cogs.options import CrewName, Suggested, describe, matching
from bot.cogs.taps import Tap, on_tap, turned
from bot.rules.checks import Check
from bot.service import play
from bot.service.registry import may_register
from bot.service.seats import seat_if_any
from bot.ui import manual, results
from bot.ui.clerk import Interaction, call_of
from bot.ui.message import Reply
from bot.ui.respond import respond

_PRACTICE_DEBT = 12


async def _suggest_topics(i: Interaction, typed: str) -> list[tuple[str, str]]:
    seat = await seat_if_any(call_of(i, i.namespace.crew or None))
    return matching(typed, ((topic, topic) for topic in dict.fromkeys(manual.topics(seat))))


_TOPICS = Suggested(_suggest_topics)


class Manual(commands.Cog):
    @app_commands.command()
    async def help(self, i: Interaction) -> None:
        """What this bot does, and how to make your first roll"""

        async def work() -> Reply:
            return manual.help_page(await seat_if_any(call_of(i)), may_register=await may_register(call_of(i)))

        await respond(i, work, private=True)

    @app_commands.command()
    @describe(topic="A part of the rules, or a result by name")
    async def rules(self, i: Interaction, topic: Transform[str | None, _TOPICS] = None, crew: CrewName = None) -> None:
        """Both tables and every rule"""
        await reply(i, lambda: seat_if_any(call_of(i, crew)), lambda seat: manual.rules_page(seat, topic), private=True)


@on_tap("rules")
async def turn_rules(tap: Tap) -> Reply:
    seat = await seat_if_any(tap.call)
    index, *page = map(int, tap.arguments)
    return turned(manual.rules_page(seat, manual.topics(seat)[index], *page))


@on_tap("practice")
async def practice(tap: Tap) -> Reply:
    return replace(results.one_off(play.roll_against(tap.call, Check(track="debt"), _PRACTICE_DEBT)), private=True)
