"""Undo and redo."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.errors import Unavailable
from bot.records import CrewRecord
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.changes import changes, undecided_contractors
from bot.rules.state.entry import Entry
from bot.rules.state.events import Checked, Direction, Rewound
from bot.rules.undo import off_roster, sheet_events, undone
from bot.service import questions
from bot.service.access import Level
from bot.service.context import RequestContext
from bot.service.names import player_names
from bot.service.permissions import write_access
from bot.service.requests import Redo, Undo
from bot.service.unit_of_work import Receipt, UnitOfWork, serialized
from bot.store import ledger
from bot.store.ledger import UndoStep


class Upcoming(NamedTuple):
    """What the next undo or redo would take."""

    number: int
    entry: Entry


@dataclass(frozen=True)
class Rewind:
    receipt: Receipt
    undoing: bool
    entry: Entry  # the one that it undid or put back
    next: Upcoming | None  # one more step the same way


async def upcoming(ctx: RequestContext, record: CrewRecord, top: int | None) -> Upcoming | None:
    found = await ledger.origin_of_step(ctx.db, record.id, top) if top else None
    return Upcoming(*found) if found else None


@serialized
async def rewind(ctx: RequestContext, request: Undo | Redo) -> Rewind:
    """Restores a saved crew, and saves the current one on the opposite stack."""
    work = UnitOfWork(ctx, await write_access(ctx, Level.WARDEN))
    record, undoing = work.record, isinstance(request, Undo)
    top = record.undo_at if undoing else record.redo_at
    found = await ledger.step(ctx.db, record.id, top) if top else None
    if request.expecting and (found is None or found[0].origin != request.expecting):
        raise Stale("The last action has changed since, so nothing was done.")
    if found is None and undoing:
        raise Refusal("There is nothing to undo. Undo covers the game, not registration, names, access or house rules.")
    if found is None:
        raise Refusal("There is nothing to redo. Redo follows an undo, and any new action ends it.")
    step, entry_at_step, original = found
    crew, number = undone(record.crew, step.before, entry_at_step), record.revision + 1
    if undoing:
        work.step = UndoStep(step.origin, record.redo_at, record.crew)
        work.record = replace(record, crew=crew, undo_at=step.below, redo_at=number)
        end_the_cooldown(work, original)
    else:
        work.step = UndoStep(step.origin, record.undo_at, record.crew)
        work.record = replace(record, crew=crew, undo_at=number, redo_at=step.below)
    await tell(work, rewinding(work, "undo" if undoing else "redo", step.origin, original))
    following = await upcoming(ctx, record, step.below)
    receipt = await work.commit(request)
    (rewound,) = receipt.logged.entry.all(Rewound)
    with suppress(Unavailable):  # it is committed, and must be announced with or without its buttons
        for number in (number for number, is_undone in rewound.undone.items() if not is_undone):
            receipt = replace(
                receipt, offers=(*receipt.offers, *await questions.of_result(ctx.services, receipt.record, number))
            )
    return Rewind(receipt, undoing, original, following)


def end_the_cooldown(work: UnitOfWork, entry: Entry) -> None:
    """A check that was undone does not make the next one a second check."""
    released = {roll.track: None for roll in entry.all(Checked)}
    work.record = replace(work.record, checked_at={**work.record.checked_at, **released})


def rewinding(work: UnitOfWork, direction: Direction, number: int, entry: Entry) -> Rewound:
    """The event for rewinding that entry. Call it once the crew has been changed."""
    record, taking_back = work.record.following(work.access.record), entry.first(Rewound)
    return Rewound(
        direction=direction,
        number=number,
        action=entry.action,
        title=entry.title,
        sheets=tuple(sheet_events(entry, record.crew)),
        had_taken_back=taking_back.number if taking_back else None,
        off_roster=off_roster(record.crew, record.seating),
        credits_tracked=record.crew.house_rules.track_credits,
    )


async def tell(work: UnitOfWork, rewound: Rewound) -> None:
    before, after = work.access.record.crew, work.record.crew
    work.events += rewound, *changes(before, after), *undecided_contractors(before, after)
    work.names |= await player_names(work.ctx.db, work.record, Entry(events=(rewound,)).people)
    work.writes.append(ledger.mark(work.record.id, rewound.undone))
