"""Gathering what a private card is drawn from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.records import CrewMember, CrewRecord
from bot.rules.engine.game import Actor
from bot.rules.state.seating import Seating
from bot.service.access import CrewAccess, Level
from bot.service.context import RequestContext
from bot.service.names import apart_from_characters
from bot.service.use_cases.catches import of_open_jobs
from bot.service.use_cases.rewind import Upcoming, upcoming
from bot.store import ledger, people
from bot.store.ledger import NumberedEntry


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
    catches: Mapping[str, str] = field(default_factory=dict)  # by job id. Only `with_catches` fills this in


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


async def with_catches(ctx: RequestContext, data: CardData) -> CardData:
    assert data.level is Level.WARDEN
    return replace(data, catches=await of_open_jobs(ctx.db, data.record.id, data.record.crew))


async def for_the_wardens_card(ctx: RequestContext, data: CardData) -> CardData:
    """Add what only that card shows. It takes up to four more reads, which other cards and forms are spared."""
    record = data.record
    return replace(
        await with_catches(ctx, data),
        undo=await upcoming(ctx, record, record.undo_at),
        redo=await upcoming(ctx, record, record.redo_at),
        last_job=await ledger.last_job(ctx.db, record.id),
    )
