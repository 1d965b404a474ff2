"""Help and the rules."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.options import CrewName, Suggested, describe
from bot.delivery.bot_base import Interaction
from bot.delivery.context import context_of
from bot.delivery.respond import respond
from bot.delivery.response import Post
from bot.dispatch import submit
from bot.service.lookup import belongs, visible_crews
from bot.service.permissions import access_if_any, own_accesses
from bot.service.requests import ReadRules
from bot.service.use_cases.registry import may_register
from bot.views import manual

_MAX_CREWS = 10


async def _suggest_topics(i: Interaction, typed: str) -> list[tuple[str, str]]:
    accesses = await own_accesses(context_of(i, i.namespace.crew or None), _MAX_CREWS)
    found = [topic for access in accesses for topic in manual.search(access, typed)]
    return [(topic, topic) for topic in dict.fromkeys(found if accesses else manual.search(None, typed))]


_TOPICS = Suggested(_suggest_topics)


class Manual(commands.Cog):
    @app_commands.command()
    async def help(self, i: Interaction) -> None:
        """What this bot does, and how to make your first roll"""

        async def work() -> Post:
            ctx = context_of(i)
            if not ctx.has_books:
                return Post(manual.help_with_no_books())
            access, crews = await access_if_any(ctx), await visible_crews(ctx)
            active = [crew for crew in crews if not crew.retired]
            own = [crew.name for crew in filter(ctx.is_in_a_channel_of, active)]
            own = own or [crew.name for crew in active if belongs(ctx, crew)]
            return Post(manual.help_page(access, own, may_register=await may_register(ctx), has_crews=bool(crews)))

        await respond(i, work, private=True)

    @app_commands.command()
    @describe(topic="A part of the rules, a result by name or roll, or any words to search for")
    async def rules(self, i: Interaction, topic: Transform[str | None, _TOPICS] = None, crew: CrewName = None) -> None:
        """Both tables and every rule"""
        await submit(i, ReadRules(topic=topic), crew)
