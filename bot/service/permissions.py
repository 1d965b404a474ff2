"""Finding the crew, and checking that the caller may do what they ask."""

from dataclasses import replace

from bot.records import Listing
from bot.rules.refusal import Refusal
from bot.service.access import CrewAccess, Level
from bot.service.context import NoBooks, RequestContext
from bot.service.guards import need_unchanged
from bot.service.lookup import MayChange, NoCrew, WhichCrew, belongs, find_crew
from bot.store import people


class NotInCrew(Refusal):
    pass


def level_in(ctx: RequestContext, crew: Listing) -> Level:
    if ctx.user.admin or crew.membership == "warden":
        return Level.WARDEN
    return Level.PLAYER if belongs(ctx, crew) else Level.ANYONE


async def read_access(
    ctx: RequestContext, needs: Level = Level.ANYONE, may_change: MayChange | None = None, *, restoring: bool = False
) -> CrewAccess:
    found = await find_crew(ctx, may_change, restoring=restoring)
    plays = belongs(ctx, found.listing) and found.listing.membership != "warden"
    by_role = plays and found.listing.membership == "not_added"
    ctx.trail.access = access = CrewAccess(found.record(), found.person, level_in(ctx, found.listing), plays, by_role)
    if access.level < needs:
        raise await access_denied(ctx, access)
    return access


async def own_access(ctx: RequestContext) -> CrewAccess | None:
    """For reading the rules, which need no crew. It asks only between crews of this channel or of the caller's."""
    try:
        return await read_access(ctx)
    except (NoCrew, NoBooks) as doubt:
        crews = doubt.candidates if isinstance(doubt, WhichCrew) else []
        if any(belongs(ctx, crew) or ctx.is_in_a_channel_of(crew) for crew in crews):
            raise
        return None


async def own_accesses(ctx: RequestContext, most: int) -> list[CrewAccess]:
    """For suggestions, which cannot ask: every crew that `own_access` would ask between."""
    try:
        access = await own_access(ctx)
    except WhichCrew as doubt:
        return [await read_access(replace(ctx, crew_id=crew.id)) for crew in doubt.candidates[:most]]
    return [access] if access else []


async def access_if_any(ctx: RequestContext) -> CrewAccess | None:
    try:
        return await read_access(ctx)
    except (NoCrew, NoBooks):
        return None


async def write_access(ctx: RequestContext, needs: Level) -> CrewAccess:
    """For changing the crew."""
    access = await read_access(ctx, needs, lambda crew: level_in(ctx, crew) >= needs and not crew.retired)
    _need_active(access)
    need_unchanged(access.record, ctx.guards)
    return access


async def latest_access(ctx: RequestContext, needs: Level = Level.ANYONE) -> CrewAccess:
    """The crew as this request last read or saved it, for drawing what follows from it."""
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
    wardens = [member.name for member in await people.of_crew(ctx.db, access.record) if member.membership == "warden"][
        :3
    ]
    ask = f"Ask {', '.join('**{}**' for _ in wardens)} or a server admin" if wardens else "Ask a server admin"
    if access.level is Level.ANYONE:
        message = f"You are not in **{{}}**, so you can only read its books. {ask} to let you in with **Add players**."
        return NotInCrew(message, access.record.crew.name, *wardens)
    message = f"Only the Warden of **{{}}** can {attempt}. {ask}, who can also make you a Warden with `/player add`."
    return Refusal(message, access.record.crew.name, *wardens)
