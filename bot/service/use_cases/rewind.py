"""Undo and redo."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.errors import Unavailable
from bot.records import CrewRecord, Listing, Logged, StoredOffer
from bot.rules.actions.catalog import is_quiet
from bot.rules.actions.house import EditRow, ResetRows, SetHouseRules
from bot.rules.engine.request import Offer, Question
from bot.rules.refusal import Refusal, Stale
from bot.rules.rewind.undo import off_roster, restored, sheet_events
from bot.rules.state.changes import changes, undecided_contractors
from bot.rules.state.entry import Entry
from bot.rules.state.events import Checked, Direction, Remarked, Rewound
from bot.service import questions
from bot.service.access import Level
from bot.service.catalog import heading_of
from bot.service.context import RequestContext
from bot.service.lookup import WhichCrew, playing_here, visible_crews
from bot.service.names import player_names
from bot.service.permissions import level_in, write_access
from bot.service.requests import Redo, Undo
from bot.service.unit_of_work import Receipt, UnitOfWork, serialized
from bot.store import ledger
from bot.store.ledger import StoredStep, UndoStep

_TAPS_LOOKED_PAST = 20  # how far back a typed undo looks for the newest entry that was announced
# What each of these actions changes, and the command that changes it back.
_CHANGES_OF_RULES = {
    SetHouseRules.key: ("the house rules", "`/houserules`"),
    EditRow.key: ("a table", "`/table reset` or `/table edit`"),
    ResetRows.key: ("a table", "`/table edit`"),
}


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
    was_typed = undoing and request.expecting is None
    if was_typed:
        await _ask_if_another_crew_was_just_retired(ctx, record)
    top = await _top_of_the_stack(ctx, record, request)
    if was_typed:
        await _ask_if_the_rules_were_just_changed(work, top)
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


async def _ask_if_another_crew_was_just_retired(ctx: RequestContext, record: CrewRecord) -> None:
    """Ask which crew is meant, if the last thing done in this channel was to retire another of the caller's."""
    if not ctx.trail.had_a_choice_of_crews:
        return
    here = playing_here(ctx, await visible_crews(ctx))
    retired = [crew for crew in here if crew.retired and level_in(ctx, crew) is Level.WARDEN]
    if not retired:
        return
    (this_crew,) = (crew for crew in here if crew.id == record.id)
    last_changed = await _last_changed(ctx, this_crew)
    just_retired = [crew for crew in retired if await _last_changed(ctx, crew) >= last_changed]
    if just_retired:
        raise WhichCrew([*just_retired, this_crew])


async def _last_changed(ctx: RequestContext, crew: Listing) -> float:
    (newest,) = await ledger.between(ctx.db, crew.id, crew.revision, crew.revision)
    return newest.entry.at.timestamp() if newest.entry.at else 0


async def _ask_if_the_rules_were_just_changed(work: UnitOfWork, top: StoredStep) -> None:
    """Ask first if the newest entry is one that undo would pass over, though the Warden may well mean to reverse it."""
    newest = await _newest_passed_over(work.ctx, work.record)
    if newest is None or newest.entry.key not in _CHANGES_OF_RULES:
        return
    what, how = _CHANGES_OF_RULES[newest.entry.key]
    number = top.step.origin
    heading = heading_of(top.origin_entry)
    question = Question(
        f"Undo does not reach #{newest.number}, which changed {what}. It would reverse #{number} ({{}}) instead.",
        heading,
        advice=f"To put {what} back, use {how}.",
        offers=[Offer(f"Undo #{number}: {heading}", Undo(expecting=number))],
    )
    raise await questions.ask(work, question)


async def _newest_passed_over(ctx: RequestContext, record: CrewRecord) -> Logged | None:
    """Return the newest entry that was announced, if it came after the one that undo would reverse."""
    if record.revision == record.redo_at:
        return None  # the newest is itself an undo, which is known without reading it
    oldest = max(record.undo_at or 0, record.revision - _TAPS_LOOKED_PAST)
    for number in range(record.revision, oldest, -1):
        (logged,) = await ledger.between(ctx.db, record.id, number, number)
        if not is_quiet(logged.entry):
            return logged
    return None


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
        action_taken_back=taking_back.action if taking_back else None,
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
