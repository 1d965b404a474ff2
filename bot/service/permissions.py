"""Finding the crew, and checking that the caller may do what they ask."""

from dataclasses import replace

from bot.records import Listing
from bot.rules.engine.game import Action
from bot.rules.refusal import Refusal
from bot.service.access import CrewAccess, Level
from bot.service.context import NoBooks, RequestContext
from bot.service.guards import need_unchanged
from bot.service.lookup import MayChange, NoCrew, NotInCrew, WhichCrew, belongs, find_crew
from bot.store import people

_MAX_WARDENS_NAMED = 3  # in a refusal that says whom to ask


def level_in(ctx: RequestContext, crew: Listing) -> Level:
    if ctx.user.admin or crew.membership == "warden":
        return Level.WARDEN
    return Level.PLAYER if belongs(ctx, crew) else Level.ANYONE


async def read_access(
    ctx: RequestContext, needs: Level = Level.ANYONE, may_change: MayChange | None = None, *, restoring: bool = False
) -> CrewAccess:
    """Find the crew as `find_crew` does, and refuse a caller whose level in it is below `needs`."""
    found = await find_crew(ctx, may_change, restoring=restoring)
    listing = found.listing
    plays = belongs(ctx, listing) and listing.membership != "warden"
    by_role = plays and listing.membership == "not_added"
    access = CrewAccess(found.record(), found.person, level_in(ctx, listing), plays, by_role)
    ctx.trail.access = access
    if access.level < needs:
        raise await access_denied(ctx, access)
    return access


async def own_access(ctx: RequestContext) -> CrewAccess | None:
    """Find the crew for a request that also works without one, such as `/rules`.

    It asks which crew only if one of the candidates is the caller's or this channel's. Otherwise it returns None.
    """
    try:
        return await read_access(ctx)
    except WhichCrew as which:
        if any(belongs(ctx, crew) or ctx.is_in_a_channel_of(crew) for crew in which.candidates):
            raise
        return None
    except (NoCrew, NoBooks):
        return None


async def own_accesses(ctx: RequestContext, most: int) -> list[CrewAccess]:
    """Return up to `most` of the crews that `own_access` would ask between, since suggestions cannot ask."""
    try:
        access = await own_access(ctx)
    except WhichCrew as which:
        return [await read_access(replace(ctx, crew_id=crew.id)) for crew in which.candidates[:most]]
    return [access] if access else []


async def access_if_any(ctx: RequestContext) -> CrewAccess | None:
    """Find the crew, or return None if there is none or the caller would have to be asked which."""
    try:
        return await read_access(ctx)
    except (NoCrew, NoBooks):
        return None


async def write_access(ctx: RequestContext, needs: Level, action: Action | None = None) -> CrewAccess:
    """Find the crew for a change. Refuse if the caller may not make it, the crew is retired, or a guard has changed."""

    def may_change(crew: Listing) -> bool:
        return level_in(ctx, crew) >= needs and not crew.retired

    access = await read_access(ctx, needs, may_change)
    _need_active(access)
    need_unchanged(access.record, ctx.guards, action)
    return access


async def latest_access(ctx: RequestContext, needs: Level = Level.ANYONE) -> CrewAccess:
    """Return the crew as this request last read or saved it, so that redrawing a card takes no second read."""
    access = ctx.trail.access or await read_access(ctx)
    if access.level < needs:
        raise await access_denied(ctx, access)
    if needs > Level.ANYONE:
        _need_active(access)
    return access


def _need_active(access: CrewAccess) -> None:
    if access.record.retired:
        advice = "Its Warden can bring it back with `/crew restore`."
        raise Refusal("**{}** is retired and read-only.", access.record.crew.name, advice=advice)


def need_admin(ctx: RequestContext, attempt: str) -> None:
    if not ctx.user.admin:
        raise Refusal(f"Only a server admin, with Manage Server, can {attempt}. Ask one of them.")


async def access_denied(ctx: RequestContext, access: CrewAccess, attempt: str = "do that") -> Refusal:
    """Return the refusal for a caller whose level is too low. It names the Wardens whom they can ask."""
    members = await people.of_crew(ctx.db, access.record)
    wardens = [member.name for member in members if member.membership == "warden"]
    wardens = wardens[:_MAX_WARDENS_NAMED]
    if wardens:
        placeholders = ", ".join("**{}**" for _ in wardens)
        ask = f"Ask {placeholders} or a server admin"
    else:
        ask = "Ask a server admin"
    if access.level is Level.ANYONE:
        message = f"You are not in **{{}}**, so you can only read its books. {ask} to let you in with **Add players**."
        return NotInCrew(message, access.record.crew.name, *wardens)
    message = f"Only the Warden of **{{}}** can {attempt}. {ask}, who can also make you a Warden with `/player add`."
    return Refusal(message, access.record.crew.name, *wardens)
