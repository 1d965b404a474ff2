"""Which crew a request is about."""

from bot.records import Listing
from bot.rules.refusal import Refusal
from bot.rules.text import is_part_of, loose_key
from bot.service.context import RequestContext
from bot.store import crews
from bot.store.crews import Found


class NoCrew(Refusal):
    """The request names no crew, and none can be told from where it was made."""


class WhichCrew(NoCrew):
    def __init__(self, candidates: list[Listing]) -> None:
        super().__init__("Which crew?")
        self.candidates = candidates


def belongs(ctx: RequestContext, crew: Listing) -> bool:
    return crew.warden is not None or crew.role_id in ctx.user.role_ids


def is_here(ctx: RequestContext, crew: Listing) -> bool:
    return crew.home.channel_id in (ctx.here.channel_id, ctx.parent_id)


def may_see(ctx: RequestContext, crew: Listing) -> bool:
    return ctx.user.admin or belongs(ctx, crew) or is_here(ctx, crew) or ctx.channels.caller_sees(crew.home)


def may_show_here(ctx: RequestContext, crew: Listing) -> bool:
    """Whether everyone who can read this channel may read about the crew."""
    return is_here(ctx, crew) or ctx.channels.everyone_sees(crew.home)


async def visible_crews(ctx: RequestContext) -> list[Listing]:
    return [crew for crew in await crews.listings(ctx.db, ctx.guild_id, ctx.user.user_id) if may_see(ctx, crew)]


async def suggest_crews(ctx: RequestContext, typed: str, *, only_retired: bool = False) -> list[Listing]:
    """The caller's own first."""
    found = [crew for crew in await visible_crews(ctx) if crew.retired or not only_retired]
    matching = [crew for crew in found if is_part_of(typed, crew.name)]
    return sorted(matching, key=lambda crew: (crew.retired, not belongs(ctx, crew), not is_here(ctx, crew)))


async def find_crew(ctx: RequestContext, *, prefer_retired: bool = False) -> Found:
    if ctx.crew_id is not None:
        return await _by_id(ctx, ctx.crew_id)
    if ctx.crew_name is not None:
        return await _by_name(ctx, ctx.crew_name)
    at_home = await crews.at_home(ctx.db, ctx.guild_id, ctx.user.user_id, ctx.here.channel_id)
    if len(at_home) == 1:
        return at_home[0]
    return await _by_id(ctx, _from_the_channel(ctx, await visible_crews(ctx), prefer_retired).id)


async def _by_id(ctx: RequestContext, crew_id: str) -> Found:
    found = await crews.by_id(ctx.db, ctx.guild_id, ctx.user.user_id, crew_id)
    if found is None:
        raise Refusal("That crew is no longer in this server.", advice="`/crew list` shows the ones that are.")
    if not may_see(ctx, found.listing):
        raise Refusal("That crew plays in a channel that you cannot see.")
    return found


async def _by_name(ctx: RequestContext, name: str) -> Found:
    found = await crews.by_name(ctx.db, ctx.guild_id, ctx.user.user_id, name)
    if found and may_see(ctx, found.listing):
        return found
    alike = [crew for crew in await visible_crews(ctx) if loose_key(name) in _spellings(crew)]
    if len(alike) > 1:
        raise WhichCrew(alike)
    if not alike:
        raise Refusal("No crew here is called **{}**.", name, advice="`/crew list` shows them.")
    return await _by_id(ctx, alike[0].id)


def _spellings(crew: Listing) -> list[str]:
    return [loose_key(crew.name), *([loose_key(f"{crew.name} (retired)")] if crew.retired else [])]


def _from_the_channel(ctx: RequestContext, visible: list[Listing], prefer_retired: bool) -> Listing:
    """A channel that is home to a crew, retired or not, never reaches another channel's."""
    in_this_channel = [crew for crew in visible if crew.home.channel_id == ctx.here.channel_id]
    in_its_parent = [crew for crew in visible if crew.home.channel_id == ctx.parent_id]
    candidates = in_this_channel or in_its_parent or visible
    candidates = [crew for crew in candidates if crew.retired == prefer_retired] or candidates
    candidates = [crew for crew in candidates if belongs(ctx, crew)] or candidates
    if len(candidates) > 1:
        raise WhichCrew(candidates)
    if not candidates:
        raise NoCrew(
            "There is no crew here yet.",
            advice="An admin can start one with `/crew register`. To roll without one, give `/debtcheck` a `score`.",
        )
    return candidates[0]
