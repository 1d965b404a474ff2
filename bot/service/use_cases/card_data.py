"""Gathering what a private card is drawn from."""

from dataclasses import dataclass, replace

from bot.records import CrewMember, CrewRecord
from bot.rules.engine.game import Actor
from bot.rules.state.seating import Seating
from bot.service.access import CrewAccess, Level
from bot.service.context import RequestContext
from bot.service.names import apart_from_characters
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
