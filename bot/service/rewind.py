"""Undo, redo, and taking back one older entry."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.records import CrewRecord, Logged
from bot.rules import reversal
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.changes import changes
from bot.rules.state.entry import Entry
from bot.rules.state.events import Checked, Rewound, SheetEvent
from bot.service.access import Level, write_access
from bot.service.context import RequestContext
from bot.service.requests import Redo, TakeBack, Undo
from bot.service.unit_of_work import Receipt, UnitOfWork, serialized
from bot.store import ledger
from bot.store.ledger import Step

REACH = 1000  # entries. Everything after the one that is taken back has to be read
_CHUNK = 50


class Upcoming(NamedTuple):
    """What the next undo or redo would take."""

    number: int
    entry: Entry


@dataclass(frozen=True)
class Rewind:
    receipt: Receipt
    undoing: bool
    next: Upcoming | None  # one more step the same way


async def upcoming(ctx: RequestContext, record: CrewRecord, top: int | None) -> Upcoming | None:
    found = await ledger.step(ctx.db, record.id, top) if top else None
    return Upcoming(found[0].origin, found[2]) if found else None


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
        raise Refusal("There is nothing to redo. Redo follows `/undo`, and any new action ends it.")
    step, entry_at_step, original = found
    crew, number = reversal.undone(record.crew, step.before, entry_at_step), record.revision + 1
    if undoing:
        work.step = Step(step.origin, record.redo_at, record.crew)
        work.record = replace(record, crew=crew, undo_at=step.below, redo_at=number)
        _release_the_hold(work, original)
    else:
        work.step = Step(step.origin, record.undo_at, record.crew)
        work.record = replace(record, crew=crew, undo_at=number, redo_at=step.below)
    _tell(work, "undo" if undoing else "redo", step.origin, original, record)
    following = await upcoming(ctx, record, step.below)
    return Rewind(await work.commit(request), undoing, following)


@serialized
async def take_back(ctx: RequestContext, request: TakeBack) -> Receipt:
    work = UnitOfWork(ctx, await write_access(ctx, Level.WARDEN))
    record, number = work.record, request.entry
    if number > record.revision:
        raise Refusal(f"There is no entry #{number:,}. The log ends at #{record.revision:,}.")
    try:
        (logged,) = await ledger.between(ctx.db, record.id, number, number)
        _need_reversible(record, logged)
        found = await ledger.step(ctx.db, record.id, number)
        if found is None:
            raise Refusal("Undo covers the game, not registration, names, access, house rules or taps on a card.")
        after = await ledger.next_snapshot(ctx.db, record.id, number) or record.crew
        later = await _standing_after(ctx, record, number)
        crew = reversal.taken_back(record.crew, found[0].before, logged.entry, after, later)
    except Refusal as refusal:
        raise Refusal(f"#{number} cannot be taken back. {refusal.cause}", *refusal.quoted) from None
    work.play(crew)
    if not any(entry.first(Checked) for entry in later.values()):
        _release_the_hold(work, logged.entry)
    _tell(work, "take_back", number, logged.entry, record)
    return await work.commit(request)


def _need_reversible(record: CrewRecord, logged: Logged) -> None:
    if logged.entry.imported:
        raise Refusal("It was imported, and undo does not reach into an imported log.")
    if logged.entry.first(Rewound):
        raise Refusal("It is itself an undo or a redo. `/undo` and `/redo` step over the latest one.")
    if logged.undone:
        raise Refusal("It is already undone.")
    if record.revision - logged.number > REACH:
        raise Refusal(f"Only the last {REACH:,} entries can be.")


async def _standing_after(ctx: RequestContext, record: CrewRecord, number: int) -> dict[int, Entry]:
    standing = {}
    for first in range(number + 1, record.revision + 1, _CHUNK):
        for logged in await ledger.between(ctx.db, record.id, first, first + _CHUNK - 1):
            if not logged.undone and not logged.entry.first(Rewound):
                standing[logged.number] = logged.entry
    return standing


def _release_the_hold(work: UnitOfWork, entry: Entry) -> None:
    """A check that was undone does not make the next one a second check."""
    released = {roll.track: None for roll in entry.all(Checked)}
    work.record = replace(work.record, checked_at={**work.record.checked_at, **released})


def _tell(
    work: UnitOfWork, direction: Literal["undo", "redo", "take_back"], number: int, entry: Entry, before: CrewRecord
) -> None:
    taking_back = entry.first(Rewound)
    rewound = Rewound(
        direction=direction,
        number=number,
        action=entry.action,
        title=entry.title,
        sheets=taking_back.sheets if taking_back else tuple(e for e in entry.events if isinstance(e, SheetEvent)),
        had_taken_back=taking_back.number if taking_back else None,
    )
    work.events += rewound, *changes(before.crew, work.record.crew)
    work.writes.append(ledger.mark(before.id, rewound.undone))
