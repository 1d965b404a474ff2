"""Which crew a request is about."""

from collections.abc import Callable

from bot.records import Home, Listing, plays_in
from bot.rules.refusal import Refusal
from bot.rules.text import is_part_of, loose_key
from bot.service.context import RequestContext, is_its_own
from bot.store import crews
from bot.store.crews import Found

MayChange = Callable[[Listing], bool]


class NoCrew(Refusal):
    """The request names no crew, and none can be told from where it was made."""


class WhichCrew(NoCrew):
    def __init__(self, candidates: list[Listing], *, others: int = 0, elsewhere: bool = False) -> None:
        super().__init__("No crew plays in this channel. Which one is this for?" if elsewhere else "Which crew?")
        self.candidates, self.others = candidates, others
        self.elsewhere = elsewhere  # a change, in a channel that is no crew's


def belongs(ctx: RequestContext, crew: Listing) -> bool:
    return crew.membership != "not_added" or crew.role_id in ctx.user.role_ids


def may_see(ctx: RequestContext, crew: Listing) -> bool:
    if ctx.user.admin or belongs(ctx, crew) or is_its_own(ctx.channels, crew, ctx.here, ctx.parent_id):
        return True
    places = crew.home, *map(Home, crew.channels)
    return any(ctx.channels.caller_sees(place) and is_its_own(ctx.channels, crew, place, None) for place in places)


async def visible_crews(ctx: RequestContext) -> list[Listing]:
    return [crew for crew in await crews.listings(ctx.db, ctx.guild_id, ctx.user.user_id) if may_see(ctx, crew)]


async def suggest_crews(ctx: RequestContext, typed: str, *, only_retired: bool = False) -> list[Listing]:
    """The caller's own first."""
    found = [crew for crew in await visible_crews(ctx) if crew.retired or not only_retired]
    matching = [crew for crew in found if is_part_of(typed, crew.name)]
    return sorted(matching, key=lambda crew: (crew.retired, not belongs(ctx, crew), not ctx.is_in_a_channel_of(crew)))


async def find_crew(ctx: RequestContext, may_change: MayChange | None = None, *, restoring: bool = False) -> Found:
    """A request that changes the crew gives `may_change`, and then never reaches outside its channel unasked."""
    if ctx.crew_id is not None:
        found = await _by_id(ctx, ctx.crew_id)
    elif ctx.crew_name is not None:
        found = await _by_name(ctx, ctx.crew_name)
    else:
        here = await crews.playing_in(ctx.db, ctx.guild_id, ctx.user.user_id, ctx.here.channel_id)
        if len(here) != 1 or not may_see(ctx, here[0].listing):
            here = [await _by_id(ctx, _one_of(ctx, await visible_crews(ctx), may_change, restoring).id)]
        (found,) = here
    ctx.reached(found.listing)
    return found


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


def _one_of(ctx: RequestContext, visible: list[Listing], may_change: MayChange | None, restoring: bool) -> Listing:
    """A channel that is a crew's, retired or not, never reaches another channel's."""
    here = [crew for crew in visible if plays_in(crew, ctx.here.channel_id)]
    here = here or [crew for crew in visible if plays_in(crew, ctx.parent_id)]
    if not visible:
        raise NoCrew("There is no crew here yet.", advice="An admin can start one, from `/help`.")
    if may_change and not here:
        theirs = list(filter(may_change, visible))
        if not theirs:
            advice = "`/crew list` shows where each one plays."
            raise NoCrew("There is no crew here, and none elsewhere that you may do that for.", advice=advice)
        own = _preferring(theirs, lambda crew: belongs(ctx, crew))
        raise WhichCrew(own, others=len(theirs) - len(own), elsewhere=True)
    fitting = _preferring(here or visible, lambda crew: restoring and crew.retired)
    fitting = _preferring(_preferring(fitting, lambda crew: belongs(ctx, crew)), lambda crew: not crew.retired)
    offered = list(filter(may_change, fitting)) if may_change else fitting
    if len(fitting) > 1 and offered:
        raise WhichCrew(offered)
    return fitting[0]  # if they may change none of several, any of them gives the refusal


def _preferring(crews: list[Listing], test: Callable[[Listing], bool]) -> list[Listing]:
    return list(filter(test, crews)) or crews
