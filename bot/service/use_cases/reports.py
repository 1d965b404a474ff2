"""Reading a crew's books."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.records import CrewMember, CrewRecord, Listing, Logged
from bot.rules.engine.game import Actor
from bot.rules.refusal import Refusal
from bot.rules.state.seating import Seating
from bot.service.access import CrewAccess, Level
from bot.service.context import RequestContext, Services
from bot.service.lookup import visible_crews
from bot.service.names import apart_from_characters, player_names
from bot.service.permissions import need_admin
from bot.service.unit_of_work import Receipt
from bot.service.use_cases.rewind import Upcoming, upcoming
from bot.store import ledger, people

LOG_PAGE = 6


@dataclass(frozen=True)
class LogPage:
    record: CrewRecord
    entries: list[Logged]  # newest first
    names: Mapping[str, str]


@dataclass(frozen=True)
class CardData:
    """What a private card is drawn from."""

    record: CrewRecord
    level: Level
    actor: Actor
    seating: Seating
    members: list[CrewMember]
    idempotency_key: str  # new for each drawing, so that a button on it acts once
    undo: Upcoming | None = None
    redo: Upcoming | None = None


class ConsoleData(NamedTuple):
    record: CrewRecord
    absent_players: Sequence[str] = ()  # the names of those with no character who are away


class CrewList(NamedTuple):
    public: list[Listing]
    private: list[Listing]  # the caller may see these, but not everyone in this channel
    admin: bool


async def crew_list(ctx: RequestContext) -> CrewList:
    crews = sorted(await visible_crews(ctx), key=lambda crew: crew.retired)
    return CrewList([c for c in crews if ctx.may_show(c)], [c for c in crews if not ctx.may_show(c)], ctx.user.admin)


async def longest_idle(ctx: RequestContext) -> list[tuple[Listing, list[str]]]:
    """Each crew with its Wardens' names."""
    need_admin(ctx, "see which crews are idle")
    wardens = await people.wardens_by_crew(ctx.db, ctx.guild_id)
    crews = sorted(await visible_crews(ctx), key=lambda crew: crew.played_at or 0)
    return [(crew, wardens.get(crew.id, [])) for crew in crews]


async def console_data(services: Services, record: CrewRecord) -> ConsoleData:
    away = record.seating.away(record.crew)
    names = await player_names(services.db, record, away)
    return ConsoleData(record, [names[person] for person in away if person in names])


async def card_data(ctx: RequestContext, access: CrewAccess) -> CardData:
    record, members = access.record, await people.of_crew(ctx.db, access.record)
    undo = redo = None
    if access.level is Level.WARDEN:
        undo, redo = await upcoming(ctx, record, record.undo_at), await upcoming(ctx, record, record.redo_at)
    names = apart_from_characters({member.id: member.name for member in members}, record.crew)
    seating = replace(record.seating, names=names)
    return CardData(record, access.level, access.actor, seating, members, f"{ctx.interaction_id:x}", undo, redo)


async def log(ctx: RequestContext, record: CrewRecord, last: int | None = None) -> LogPage:
    last = min(last or record.revision, record.revision)
    entries = await ledger.between(ctx.db, record.id, last - LOG_PAGE + 1, last)
    return LogPage(record, entries[::-1], await _names(ctx, entries))


async def entry(ctx: RequestContext, record: CrewRecord, number: int) -> Receipt:
    found = await ledger.between(ctx.db, record.id, number, number)
    if not found:
        raise Refusal("That entry is no longer in the books.")
    return Receipt(record, found[0], await _names(ctx, found))


async def _names(ctx: RequestContext, entries: Iterable[Logged]) -> dict[str, str]:
    ids = {person for logged in entries for person in logged.entry.people}
    return await people.names(ctx.db, ctx.guild_id, ids)
