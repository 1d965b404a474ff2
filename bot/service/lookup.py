"""Which crew a request is about."""

from collections.abc import Callable

from bot.records import Home, Listing, plays_in
from bot.rules.refusal import Refusal
from bot.rules.text import is_part_of, loose_key
from bot.service.context import RequestContext
from bot.service.private_channels import is_crews_channel
from bot.service.registrars import registrars
from bot.store import crews
from bot.store.crews import Found

MayChange = Callable[[Listing], bool]  # whether the caller may make the requested change to that crew


class NoCrew(Refusal):
    """The request names no crew, and none can be told from where it was made."""


class NotInCrew(Refusal):
    """The caller may read the crew's books, but is neither a player in it nor its Warden."""


class WhichCrew(NoCrew):
    """The caller must be asked which of `candidates` the request is for."""

    def __init__(self, candidates: list[Listing], *, others: int = 0, elsewhere: bool = False) -> None:
        super().__init__("No crew plays in this channel. Which one is this for?" if elsewhere else "Which crew?")
        self.candidates = candidates
        self.others = others  # how many more crews it could be for, which are not offered
        self.elsewhere = elsewhere  # the request is a change, and was made in a channel where no crew plays


def belongs(ctx: RequestContext, crew: Listing) -> bool:
    """Whether the caller was added to the crew, or has its role."""
    return crew.membership != "not_added" or crew.role_id in ctx.user.role_ids


def may_see(ctx: RequestContext, crew: Listing) -> bool:
    """Whether the caller is an admin, belongs to the crew, or can read one of its channels."""
    if ctx.user.admin or belongs(ctx, crew):
        return True
    if is_crews_channel(ctx.channels, crew, ctx.here, ctx.parent_id):
        return True
    places = [crew.home] + [Home(channel_id) for channel_id in crew.channels]
    return any(
        ctx.channels.caller_sees(place) and is_crews_channel(ctx.channels, crew, place, None) for place in places
    )


async def visible_crews(ctx: RequestContext) -> list[Listing]:
    in_this_server = await crews.listings(ctx.db, ctx.guild_id, ctx.user.user_id)
    return [crew for crew in in_this_server if may_see(ctx, crew)]


async def suggest_crews(ctx: RequestContext, typed: str, *, only_retired: bool = False) -> list[Listing]:
    """Return the crews that match what was typed: active before retired, then the caller's own, then this channel's."""
    matching = [crew for crew in await visible_crews(ctx) if is_part_of(typed, crew.name)]
    if only_retired:
        matching = [crew for crew in matching if crew.retired]
    return sorted(matching, key=lambda crew: (crew.retired, not belongs(ctx, crew), not ctx.is_in_a_channel_of(crew)))


async def find_crew(ctx: RequestContext, may_change: MayChange | None = None, *, restoring: bool = False) -> Found:
    """Find the crew by the id on a button, by a typed name, or else by where the request was made.

    A request that changes the crew gives `may_change`. It is then never sent to another channel's crew without asking.
    `restoring` prefers a retired crew to an active one.
    """
    if ctx.crew_id is not None:
        found = await _by_id(ctx, ctx.crew_id)
    elif ctx.crew_name is not None:
        found = await _by_name(ctx, ctx.crew_name)
    else:
        found = await _by_channel(ctx, may_change, restoring=restoring)
    ctx.note_place_of(found.listing)
    return found


async def _by_id(ctx: RequestContext, crew_id: str) -> Found:
    found = await crews.by_id(ctx.db, ctx.guild_id, ctx.user.user_id, crew_id)
    if found is None:
        raise Refusal("That crew is no longer in this server.", advice="`/crew list` shows the ones that are.")
    if not may_see(ctx, found.listing):
        raise Refusal("That crew plays in a channel that you cannot see.")
    return found


async def _by_name(ctx: RequestContext, name: str) -> Found:
    """Try the name as it was typed, and then more loosely."""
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
    spellings = [loose_key(crew.name)]
    if crew.retired:
        spellings.append(loose_key(f"{crew.name} (retired)"))  # as a suggestion shows it
    return spellings


async def _by_channel(ctx: RequestContext, may_change: MayChange | None, *, restoring: bool) -> Found:
    """Find the crew for a request that names none.

    If any crew plays here, even a retired one, the crews of other channels are not considered.
    """
    in_this_channel = await crews.playing_in(ctx.db, ctx.guild_id, ctx.user.user_id, ctx.here.channel_id)
    if len(in_this_channel) == 1 and may_see(ctx, in_this_channel[0].listing):
        return in_this_channel[0]  # the usual case, which takes one read

    ctx.trail.had_a_choice_of_crews = True
    visible = await visible_crews(ctx)
    if not visible:
        raise NoCrew("There is no crew here yet.", advice=(await registrars(ctx)).advice)
    here = playing_here(ctx, visible)
    if may_change and not here:
        raise _no_crew_plays_here(ctx, visible, may_change)
    likeliest = _likeliest(ctx, here or visible, restoring=restoring)
    if len(likeliest) > 1:
        offered = [crew for crew in likeliest if may_change is None or may_change(crew)]
        if offered:
            raise WhichCrew(offered)
        if not all(crew.retired for crew in likeliest):
            raise _none_of_several(ctx, likeliest)
    # Either one crew is left, or all are retired and the caller will be told so whichever is taken.
    return await _by_id(ctx, likeliest[0].id)


def _none_of_several(ctx: RequestContext, sharing: list[Listing]) -> Refusal:
    """Return the refusal for someone who may change none of the crews in a channel. It singles none of them out."""
    if any(belongs(ctx, crew) for crew in sharing):
        return Refusal("Only a Warden can do that, and you run none of the crews that play here.")
    return NotInCrew(
        "Several crews play in this channel, and you are in none of them.",
        advice="`/crew list` shows them. A Warden can let you in with **Add players**.",
    )


def playing_here(ctx: RequestContext, visible: list[Listing]) -> list[Listing]:
    """Return the crews of this channel or, in a thread with none of its own, those of the thread's channel."""
    here = [crew for crew in visible if plays_in(crew, ctx.here.channel_id)]
    if here:
        return here
    return [crew for crew in visible if plays_in(crew, ctx.parent_id)]


def _no_crew_plays_here(ctx: RequestContext, visible: list[Listing], may_change: MayChange) -> NoCrew:
    """Return the refusal for a change in a channel with no crew. It offers the crews that the caller may change."""
    changeable = [crew for crew in visible if may_change(crew)]
    if not changeable:
        advice = "`/crew list` shows where each one plays."
        return NoCrew("There is no crew here, and none elsewhere that you may do that for.", advice=advice)
    offered = _preferring(changeable, lambda crew: belongs(ctx, crew))
    return WhichCrew(offered, others=len(changeable) - len(offered), elsewhere=True)


def _likeliest(ctx: RequestContext, candidates: list[Listing], *, restoring: bool) -> list[Listing]:
    """Narrow the candidates down to those that the caller most likely means. At least one is always left."""
    if restoring:
        candidates = _preferring(candidates, lambda crew: crew.retired)
    candidates = _preferring(candidates, lambda crew: belongs(ctx, crew))
    return _preferring(candidates, lambda crew: not crew.retired)


def _preferring(candidates: list[Listing], is_preferred: Callable[[Listing], bool]) -> list[Listing]:
    """Return the preferred candidates, or all of them if none is preferred."""
    preferred = [crew for crew in candidates if is_preferred(crew)]
    return preferred or candidates
