"""Help and the rules."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.options import CrewName, Suggested, Suggestion, context_while_typing, describe
from bot.delivery.bot_base import Interaction
from bot.delivery.context import context_of
from bot.delivery.respond import respond
from bot.delivery.response import Post
from bot.dispatch import submit
from bot.records import Listing
from bot.service.context import RequestContext
from bot.service.lookup import belongs, visible_crews
from bot.service.permissions import access_if_any, own_accesses
from bot.service.registrars import registrars
from bot.service.requests import ReadRules
from bot.views import help, rules_search

_MAX_CREWS = 10  # whose own rows are searched for suggestions


async def _suggest_topics(i: Interaction, typed: str) -> list[Suggestion]:
    """Suggests topics from the rules as the caller's crews have them, or from the stock rules if they have no crew."""
    accesses = await own_accesses(context_while_typing(i), _MAX_CREWS)
    if accesses:
        topics = [topic for access in accesses for topic in rules_search.search(access, typed)]
    else:
        topics = rules_search.search(None, typed)
    return [Suggestion(label=topic, value=topic) for topic in dict.fromkeys(topics)]


_TOPICS = Suggested(_suggest_topics)


class Manual(commands.Cog):
    @app_commands.command()
    async def help(self, i: Interaction) -> None:
        """What this bot does, and how to make your first roll"""

        async def work() -> Post:
            ctx = context_of(i)
            if not ctx.can_keep_crews:
                return Post(help.help_with_no_books())
            access = await access_if_any(ctx)
            crews = await visible_crews(ctx)
            fitting = _likely_crews(ctx, crews)
            may_play = ctx.user.admin or any(belongs(ctx, crew) for crew in fitting)
            names = help.Fitting([crew.name for crew in fitting], may_play=may_play)
            return Post(help.help_page(access, names, await registrars(ctx), has_crews=bool(crews)))

        await respond(i, work, private=True)

    @app_commands.command()
    @describe(topic="A part of the rules, a result by name or roll, or any words to search for")
    async def rules(self, i: Interaction, topic: Transform[str | None, _TOPICS] = None, crew: CrewName = None) -> None:
        """Both tables and every rule"""
        await submit(i, ReadRules(topic=topic), crew)


def _likely_crews(ctx: RequestContext, crews: list[Listing]) -> list[Listing]:
    """Returns the active crews that play in this channel, or if none does, those that the caller belongs to."""
    active = [crew for crew in crews if not crew.retired]
    playing_here = [crew for crew in active if ctx.is_in_a_channel_of(crew)]
    if playing_here:
        return playing_here
    return [crew for crew in active if belongs(ctx, crew)]
