"""Help and the rules."""

from dataclasses import replace

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.options import CrewName, Suggested, describe
from bot.cogs.taps import Tap, on_tap
from bot.delivery.bot_base import Interaction
from bot.delivery.context import context_of
from bot.delivery.respond import respond
from bot.rules.actions.checks import Check
from bot.service import play
from bot.service.access import access_if_any
from bot.service.lookup import visible_crews
from bot.service.registry import may_register
from bot.service.requests import OneOff
from bot.views import manual, results
from bot.views.message import Reply
from bot.views.pages import as_page
from bot.views.verbs import Verb

_PRACTICE = OneOff(check=Check(track="debt"), score=12)


async def _suggest_topics(i: Interaction, typed: str) -> list[tuple[str, str]]:
    access = await access_if_any(context_of(i, i.namespace.crew or None))
    return [(topic, topic) for topic in dict.fromkeys(manual.search(access, typed))]


_TOPICS = Suggested(_suggest_topics)


class Manual(commands.Cog):
    @app_commands.command()
    async def help(self, i: Interaction) -> None:
        """What this bot does, and how to make your first roll"""

        async def work() -> Reply:
            ctx = context_of(i)
            access = await access_if_any(ctx)
            has_crews = bool(access or await visible_crews(ctx))
            return manual.help_page(access, may_register=await may_register(ctx), has_crews=has_crews)

        await respond(i, work, private=True)

    @app_commands.command()
    @describe(topic="A part of the rules, a result by name or roll, or any words to search for")
    async def rules(self, i: Interaction, topic: Transform[str | None, _TOPICS] = None, crew: CrewName = None) -> None:
        """Both tables and every rule"""

        async def work() -> Reply:
            return manual.rules_page(await access_if_any(context_of(i, crew)), topic)

        await respond(i, work, private=True)


@on_tap(Verb.RULES)
async def rules_page(tap: Tap) -> Reply:
    access = await access_if_any(tap.ctx)
    position, *page = map(int, [*tap.arguments, *tap.picked])
    return as_page(manual.topic_page(access, manual.topics(access)[position], *page))


@on_tap(Verb.PRACTICE)
async def practice(tap: Tap) -> Reply:
    return replace(results.one_off(play.roll_once(tap.ctx, _PRACTICE)), private=True)
