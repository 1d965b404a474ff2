"""Help and the rules."""

from dataclasses import replace

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.dispatch import submit
from bot.cogs.options import CrewName, Suggested, describe
from bot.cogs.taps import Tap, on_tap
from bot.delivery.bot_base import Interaction
from bot.delivery.context import context_of
from bot.delivery.respond import respond
from bot.rules.actions.checks import Check
from bot.service.access import access_if_any, read_access
from bot.service.lookup import belongs, visible_crews
from bot.service.requests import OneOff, ReadRules
from bot.service.use_cases import play
from bot.service.use_cases.registry import may_register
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
            access, crews = await access_if_any(ctx), await visible_crews(ctx)
            active = [crew for crew in crews if not crew.retired]
            own = [crew.name for crew in filter(ctx.is_in_a_channel_of, active)]
            own = own or [crew.name for crew in active if belongs(ctx, crew)]
            return manual.help_page(access, own, may_register=await may_register(ctx), has_crews=bool(crews))

        await respond(i, work, private=True)

    @app_commands.command()
    @describe(topic="A part of the rules, a result by name or roll, or any words to search for")
    async def rules(self, i: Interaction, topic: Transform[str | None, _TOPICS] = None, crew: CrewName = None) -> None:
        """Both tables and every rule"""
        await submit(i, ReadRules(topic=topic), crew)


@on_tap(Verb.RULES)
async def rules_page(tap: Tap) -> Reply:
    access = await read_access(tap.ctx) if tap.ctx.crew_id else None
    position, *page = map(int, [*tap.arguments, *tap.picked])
    return as_page(manual.topic_page(access, manual.topics(access)[position], *page))


@on_tap(Verb.PRACTICE)
async def practice(tap: Tap) -> Reply:
    return replace(results.one_off(play.roll_once(tap.ctx, _PRACTICE)), private=True)
