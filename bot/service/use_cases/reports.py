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
from bot.store.ledger import NumberedEntry

LOG_PAGE = 6  # entries


@dataclass(frozen=True)
class LogPage:
    """One page of a crew's log, with the names of the people in it."""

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
    last_job: NumberedEntry | None = None


class ConsoleData(NamedTuple):
    """What a console is drawn from."""

    record: CrewRecord
    absent_players: Sequence[str] = ()  # the names of those with no character who are away


class CrewList(NamedTuple):
    """The crews of a server that the caller may see."""

    public: list[Listing]  # these may be shown in this channel
    private: list[Listing]  # the caller may see these, but not everyone in this channel may
    admin: bool  # the caller is an admin


async def crew_list(ctx: RequestContext) -> CrewList:
    retired_last = sorted(await visible_crews(ctx), key=lambda crew: crew.retired)
    public = [crew for crew in retired_last if ctx.may_show(crew)]
    private = [crew for crew in retired_last if not ctx.may_show(crew)]
    return CrewList(public, private, ctx.user.admin)


async def longest_idle(ctx: RequestContext) -> list[tuple[Listing, list[str]]]:
    """Return each crew with its Wardens' names, starting with the crew that has gone longest without play."""
    need_admin(ctx, "see which crews are idle")
    wardens = await people.wardens_by_crew(ctx.db, ctx.guild_id)
    crews = sorted(await visible_crews(ctx), key=lambda crew: crew.played_at or 0)
    return [(crew, wardens.get(crew.id, [])) for crew in crews]


async def console_data(services: Services, record: CrewRecord) -> ConsoleData:
    away = record.seating.players_away(record.crew)
    names = await player_names(services.db, record, away)
    return ConsoleData(record, [names[person] for person in away if person in names])


async def card_data(ctx: RequestContext, access: CrewAccess) -> CardData:
    record = access.record
    members = await people.of_crew(ctx.db, record)
    names = apart_from_characters({member.id: member.name for member in members}, record.crew)
    return CardData(
        record=record,
        level=access.level,
        actor=access.actor,
        seating=replace(record.seating, names=names),
        members=members,
        idempotency_key=f"{ctx.interaction_id:x}",
    )


async def for_the_wardens_card(ctx: RequestContext, data: CardData) -> CardData:
    """Add what only that card shows. It takes up to three more reads, which other cards and forms are spared."""
    record = data.record
    return replace(
        data,
        undo=await upcoming(ctx, record, record.undo_at),
        redo=await upcoming(ctx, record, record.redo_at),
        last_job=await ledger.last_job(ctx.db, record.id),
    )


async def log(ctx: RequestContext, record: CrewRecord, last: int | None = None) -> LogPage:
    """Return the page of the log that ends at entry `last`, or at the newest."""
    if not last or last > record.revision:
        last = record.revision
    entries = await ledger.between(ctx.db, record.id, last - LOG_PAGE + 1, last)
    return LogPage(record, entries[::-1], await _names(ctx, entries))


async def entry(ctx: RequestContext, record: CrewRecord, number: int) -> Receipt:
    """Return one entry, ready to be shown as a result. The receipt has the crew as it is now."""
    found = await ledger.between(ctx.db, record.id, number, number)
    if not found:
        raise Refusal("That entry is no longer in the books.")
    return Receipt(record, found[0], await _names(ctx, found))


async def _names(ctx: RequestContext, entries: Iterable[Logged]) -> dict[str, str]:
    """Return the names of the people in those entries, by person id."""
    ids = {person for logged in entries for person in logged.entry.people}
    return await people.names(ctx.db, ctx.guild_id, ids)
