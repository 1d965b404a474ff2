"""Undo and redo."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.errors import Unavailable
from bot.records import CrewRecord, StoredOffer
from bot.rules.refusal import Refusal, Stale
from bot.rules.rewind.undo import off_roster, restored, sheet_events
from bot.rules.state.changes import changes, undecided_contractors
from bot.rules.state.entry import Entry
from bot.rules.state.events import Checked, Direction, Remarked, Rewound
from bot.service import questions
from bot.service.access import Level
from bot.service.context import RequestContext
from bot.service.names import player_names
from bot.service.permissions import write_access
from bot.service.requests import Redo, Undo
from bot.service.unit_of_work import Receipt, UnitOfWork, serialized
from bot.store import ledger
from bot.store.ledger import StoredStep, UndoStep


class Upcoming(NamedTuple):
    """The entry that the next undo would undo, or that the next redo would put back."""

    number: int
    entry: Entry


@dataclass(frozen=True)
class Rewind:
    """A committed undo or redo."""

    receipt: Receipt
    undoing: bool  # false for a redo
    entry: Entry  # the one that it undid or put back
    next: Upcoming | None  # what one more step in the same direction would reach


async def upcoming(ctx: RequestContext, record: CrewRecord, top: int | None) -> Upcoming | None:
    """Return what the undo or redo stack has next. `top` is the entry on top of it, or None if it is empty."""
    if not top:
        return None
    origin = await ledger.origin_of_step(ctx.db, record.id, top)
    return Upcoming(origin.number, origin.entry) if origin else None


@serialized
async def rewind(ctx: RequestContext, request: Undo | Redo) -> Rewind:
    """Go back to the crew that is saved on top of one stack, and save the current crew on top of the other.

    The crew keeps its current name, house rules and tables, and any later taps on Stress and attendance.
    """
    work = UnitOfWork(ctx, await write_access(ctx, Level.WARDEN))
    record = work.record
    undoing = isinstance(request, Undo)
    top = await _top_of_the_stack(ctx, record, request)
    step = top.step
    action_number = step.origin
    action_entry = top.origin_entry

    # If #6 undid #5, a redo is announced as putting back #5, the action. But what it reverses is #6, which is the
    # entry that the step is stored with.
    crew = restored(record.crew, step.before, top.stored_with)
    new_entry_number = record.revision + 1
    if undoing:
        work.undo_step = UndoStep(origin=action_number, below=record.redo_at, before=record.crew)
        work.record = replace(record, crew=crew, undo_at=step.below, redo_at=new_entry_number)
        end_the_cooldown(work, action_entry)
    else:
        work.undo_step = UndoStep(origin=action_number, below=record.undo_at, before=record.crew)
        work.record = replace(record, crew=crew, undo_at=new_entry_number, redo_at=step.below)

    rewound = rewound_event(work, "undo" if undoing else "redo", action_number, action_entry)
    await log_rewind(work, rewound)
    next_in_the_stack = await upcoming(ctx, record, step.below)
    receipt = await work.commit(request)
    offers = await _offers_put_back(ctx, receipt.record, rewound)
    return Rewind(replace(receipt, offers=offers), undoing, action_entry, next_in_the_stack)


async def _top_of_the_stack(ctx: RequestContext, record: CrewRecord, request: Undo | Redo) -> StoredStep:
    """Return the step to take. Refuse if there is none, or if it is not the one that the button named."""
    number = record.undo_at if isinstance(request, Undo) else record.redo_at
    top = await ledger.step(ctx.db, record.id, number) if number else None
    if request.expecting and (top is None or top.step.origin != request.expecting):
        raise Stale("The last action has changed since, so nothing was done.")
    if top is not None:
        return top
    if isinstance(request, Undo):
        raise Refusal("There is nothing to undo. Undo covers the game, not registration, names, access or house rules.")
    raise Refusal("There is nothing to redo. Redo follows an undo, and any new action ends it.")


async def _offers_put_back(ctx: RequestContext, record: CrewRecord, rewound: Rewound) -> tuple[StoredOffer, ...]:
    """Return the buttons of any entry that the rewind put back, so that its result can show them again."""
    put_back = [number for number, is_undone in rewound.undone.items() if not is_undone]
    offers: list[StoredOffer] = []
    with suppress(Unavailable):  # the rewind is committed, and must be announced with or without its buttons
        for number in put_back:
            offers += await questions.of_result(ctx.services, record, number)
    return tuple(offers)


def end_the_cooldown(work: UnitOfWork, entry: Entry) -> None:
    """Forget when the entry's checks were rolled, so that the next check is not taken for a second one."""
    checked_at = dict(work.record.checked_at)
    for roll in entry.all(Checked):
        checked_at[roll.track] = None
    work.record = replace(work.record, checked_at=checked_at)


def rewound_event(work: UnitOfWork, direction: Direction, number: int, entry: Entry) -> Rewound:
    """Return the event for undoing, redoing or taking back that entry. `work` must already have the changed crew."""
    record = work.record.without_lapsed_answers(work.access.record)
    taking_back = entry.first(Rewound)  # the entry may itself be a take back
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


async def log_rewind(work: UnitOfWork, rewound: Rewound) -> None:
    """Add the rewind and what it changed to the events, and mark the entries that it reversed in the ledger."""
    before = work.access.record.crew
    after = work.record.crew
    work.events.append(rewound)
    work.events += changes(before, after)
    work.events += undecided_contractors(before, after)
    if after.resisted and after.resisted != before.resisted:
        work.events.append(Remarked(remark="on_the_run"))
    people_named = Entry(events=(rewound,)).people
    work.names |= await player_names(work.ctx.db, work.record, people_named)
    work.writes.append(ledger.mark_undone(work.record.id, rewound.undone))
