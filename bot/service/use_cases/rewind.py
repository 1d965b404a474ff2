"""Undo, redo, and taking back one older entry."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.errors import Unavailable
from bot.records import CrewRecord, Logged
from bot.rules import replay
from bot.rules.engine.request import Question
from bot.rules.paper import knock_on
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.changes import changes
from bot.rules.state.entry import Entry
from bot.rules.state.events import Checked, OffRoster, Removed, Rewound, SheetEvent, Split
from bot.rules.undo import undone
from bot.service import questions
from bot.service.access import Level
from bot.service.catalog import REQUESTS
from bot.service.context import RequestContext
from bot.service.permissions import write_access
from bot.service.requests import Redo, TakeBack, Undo
from bot.service.unit_of_work import Receipt, UnitOfWork, serialized
from bot.store import ledger, people
from bot.store.ledger import Step

REACH = 1000  # entries. Everything after the one that is taken back has to be played again
_CHUNK = 50
_BY_HAND = (
    "You can also correct the books by hand, with `/debt set`, `/outlaw set`, `/credits set` or `/character edit`."
)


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
        work.step = Step(step.origin, record.redo_at, record.crew)
        work.record = replace(record, crew=crew, undo_at=step.below, redo_at=number)
        _release_the_hold(work, original)
    else:
        work.step = Step(step.origin, record.undo_at, record.crew)
        work.record = replace(record, crew=crew, undo_at=number, redo_at=step.below)
    await _tell(work, "undo" if undoing else "redo", step.origin, original, record)
    following = await upcoming(ctx, record, step.below)
    receipt = await work.commit(request)
    (rewound,) = receipt.logged.entry.all(Rewound)
    with suppress(Unavailable):  # it is committed, and must be announced with or without its buttons
        for number in (number for number, is_undone in rewound.undone.items() if not is_undone):
            receipt = replace(
                receipt, offers=(*receipt.offers, *await questions.of_result(ctx.services, receipt.record, number))
            )
    return Rewind(receipt, undoing, original, following)


@serialized
async def take_back(ctx: RequestContext, request: TakeBack) -> Receipt:
    work = UnitOfWork(ctx, await write_access(ctx, Level.WARDEN))
    record, number = work.record, request.entry
    if number > record.revision:
        raise Refusal(f"There is no entry #{number:,}. The log ends at #{record.revision:,}.")
    try:
        (logged,) = await ledger.between(ctx.db, record.id, number, number)
        _need_reversible(logged)
        log = await _log_to_replay(ctx, record, number)
    except Refusal as refusal:
        raise Refusal(f"#{number} cannot be taken back. {refusal.cause}", advice=refusal.advice) from None
    start = await ledger.step(ctx.db, record.id, min(log))
    assert start
    skipped = {number, *_taken_back(log)}
    standing, detours = _standing(log, skipped, record.played_by), _detours(log, skipped)
    try:
        # A thousand entries take long enough to hold up other servers.
        replayed = await asyncio.to_thread(replay.without, number, start[0].before, standing, detours)
    except replay.InTheWay as blocked:
        raise _in_the_way(number, log[blocked.number], blocked) from None
    work.play(replayed.crew.with_settings_of(record.crew))
    if not any(entry.first(Checked) for later, entry in standing.items() if later > number):
        _release_the_hold(work, logged.entry)
    told = {n: one.entry.events for n, one in log.items()}
    await _tell(work, "take_back", number, logged.entry, record, knock_on(number, told, replayed.events))
    return await work.commit(request)


def _need_reversible(logged: Logged) -> None:
    if logged.entry.imported:
        raise Refusal("It was imported, and undo does not reach into an imported log.")
    if logged.entry.first(Rewound):
        raise Refusal(
            "It is itself an undo or a redo. **Undo** and **Redo**, on the Warden's card, step over the latest one."
        )
    if logged.undone:
        raise Refusal("It is already undone.")
    if not logged.undoable:
        raise Refusal("Undo covers the game, not registration, names, access, house rules or taps on a card.")


async def _log_to_replay(ctx: RequestContext, record: CrewRecord, number: int) -> dict[int, Logged]:
    """From that entry on, or from before it if the snapshot there holds something that has been taken back since."""
    log: dict[int, Logged] = {}
    start, last = number, record.revision
    while last >= start:
        if record.revision - start > REACH:
            raise Refusal(f"Only the last {REACH:,} entries can be played again without it.", advice=_BY_HAND)
        for logged in await ledger.between(ctx.db, record.id, max(start, last - _CHUNK + 1), last):
            log[logged.number], last = logged, min(last, logged.number - 1)
            rewound = logged.entry.first(Rewound)
            if rewound and rewound.direction == "take_back" and not logged.undone:
                start = min(start, rewound.number)
    return dict(sorted(log.items()))


def _taken_back(log: dict[int, Logged]) -> list[int]:
    rewinds = (one.entry.first(Rewound) for one in log.values() if not one.undone)
    return [rewound.number for rewound in rewinds if rewound and rewound.direction == "take_back"]


def _detours(log: dict[int, Logged], skipped: set[int]) -> dict[int, Entry]:
    found = {}
    for number, logged in log.items():
        rewound = logged.entry.first(Rewound)
        is_an_undo_or_redo = rewound is not None and rewound.direction != "take_back"
        if is_an_undo_or_redo or (rewound is None and logged.undone and number not in skipped):
            found[number] = logged.entry
    return found


def _standing(log: dict[int, Logged], skipped: set[int], played_by: Mapping[str, str]) -> dict[int, Entry]:
    """Whoever gets their character back shares through it, and not by their sheet as well."""
    standing, with_a_character = {}, set[str | None]()
    for number, (_, entry, *_) in log.items():
        if number in skipped:
            with_a_character |= {played_by.get(removed.thing.id) for removed in entry.all(Removed)}
        if entry.sharers and with_a_character:
            entry = replace(entry, sharers=tuple(one for one in entry.sharers if one not in with_a_character))
        if not log[number].undone and not entry.first(Rewound):
            standing[number] = entry
    return standing


def _in_the_way(slip: int, later: Logged, blocked: replay.InTheWay) -> Refusal:
    title = later.entry.title or REQUESTS[later.entry.key or ""].heading.format(check="Check")
    why = blocked.refusal.cause.replace("**", "")  # bold is for what goes on a sheet
    if blocked.regardless:
        cause = f"cannot be played again. {why if later.entry.title else 'It rests on an earlier take back.'}"
    else:
        asks = isinstance(blocked.refusal, Question)
        cause = f"depends on it. Without #{slip}{' it would have stopped to ask' if asks else ''}: {why}"
    advice = f"Take back #{later.number} first. {_BY_HAND}" if later.undoable else _BY_HAND
    opening = f"#{slip} cannot be taken back, because #{later.number} ({{}})"
    return Refusal(f"{opening} {cause}", title, *blocked.refusal.quoted, advice=advice)


def _release_the_hold(work: UnitOfWork, entry: Entry) -> None:
    """A check that was undone does not make the next one a second check."""
    released = {roll.track: None for roll in entry.all(Checked)}
    work.record = replace(work.record, checked_at={**work.record.checked_at, **released})


async def _tell(
    work: UnitOfWork,
    direction: Literal["undo", "redo", "take_back"],
    number: int,
    entry: Entry,
    before: CrewRecord,
    knocked_on: Sequence[SheetEvent] = (),
) -> None:
    taking_back, tracked = entry.first(Rewound), before.crew.house_rules.track_credits
    sheets = taking_back.sheets if taking_back else [event for event in entry.events if isinstance(event, SheetEvent)]
    # Format 1 does not say where a split went. It always went into the books, if they held credits.
    sheets = [event for event in sheets if not (tracked and isinstance(event, Split) and event.into is None)]
    rewound = Rewound(
        direction=direction,
        number=number,
        action=entry.action,
        title=entry.title,
        sheets=(*sheets, *knocked_on),
        had_taken_back=taking_back.number if taking_back else None,
        off_roster=await _off_roster(work),
        credits_tracked=tracked,
    )
    work.events += rewound, *changes(before.crew, work.record.crew)
    work.names |= await people.names(work.ctx.db, before.guild_id, Entry(events=(rewound,)).people)
    work.writes.append(ledger.mark(before.id, rewound.undone))


async def _off_roster(work: UnitOfWork) -> OffRoster:
    record = work.record
    if not record.crew.characters:
        return "everyone"
    players = record.following(work.access.record).seating.without_a_character(record.crew).values()
    return "some" if record.role_id or any(player.share != "no" for player in players) else "nobody"
