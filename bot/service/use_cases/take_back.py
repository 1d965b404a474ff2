"""Taking back one older entry."""

import asyncio
from dataclasses import replace

from bot.records import CrewRecord, Logged
from bot.rules import take_back as rules
from bot.rules.accounts.account import account_for
from bot.rules.engine.request import Question
from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
from bot.rules.state.events import Checked, Rewound
from bot.rules.undo import beyond_undo
from bot.service.access import Level
from bot.service.catalog import REQUESTS
from bot.service.context import RequestContext
from bot.service.permissions import write_access
from bot.service.requests import TakeBack
from bot.service.unit_of_work import Receipt, UnitOfWork, serialized
from bot.service.use_cases.rewind import end_the_cooldown, rewinding, tell
from bot.store import ledger

REACH = 1000  # entries. Everything after the one that is taken back has to be played again
_CHUNK = 50
_BY_HAND = (
    "You can also correct the books by hand, with `/debt set`, `/outlaw set`, `/credits set` or `/character edit`."
)


@serialized
async def take_back(ctx: RequestContext, request: TakeBack) -> Receipt:
    work = UnitOfWork(ctx, await write_access(ctx, Level.WARDEN))
    record, number = work.record, request.entry
    if number > record.revision:
        raise Refusal(f"There is no entry #{number:,}. The log ends at #{record.revision:,}.")
    try:
        (logged,) = await ledger.between(ctx.db, record.id, number, number)
        _need_reversible(logged)
        entries = await _entries_to_replay(ctx, record, number)
    except Refusal as refusal:
        raise Refusal(f"#{number} cannot be taken back. {refusal.cause}", advice=refusal.advice) from None

    replays = await _replay(ctx, record, number, entries)
    work.play(replays.without_it.crew.with_settings_of(record.crew))
    if not any(played.entry.first(Checked) for _, played, _ in replays.later()):
        end_the_cooldown(work, logged.entry)

    seating = work.record.following(record).seating
    account = await asyncio.to_thread(account_for, replays, logged.entry, seating)
    rewound = replace(
        rewinding(work, "take_back", number, logged.entry),
        sheets=tuple(account.sheets),
        players_back=rules.players_back(logged.entry, seating),
        own_share=replays.own_share,
        beyond_reach=tuple(beyond_undo(logged.entry)),
    )
    await tell(work, rewound)
    work.events += account.stayed
    return await work.commit(request)


async def _replay(ctx: RequestContext, record: CrewRecord, number: int, entries: dict[int, Logged]) -> rules.Replays:
    log = rules.Log(
        start=await _crew_before(ctx, record, min(entries)),
        entries={logged.number: logged.entry for logged in entries.values()},
        undone=frozenset(logged.number for logged in entries.values() if logged.undone),
    )
    just_after = None
    if entries[number].entry.title:  # only an entry from 1.0.0 has one
        steps = [later for later, logged in entries.items() if logged.undoable or logged.entry.all(Rewound)]
        next_step = next((later for later in steps if later > number), None)
        just_after = await _crew_before(ctx, record, next_step) if next_step else record.crew
    try:
        # A thousand entries take long enough to hold up other servers.
        return await asyncio.to_thread(rules.take_back, number, log, record.seating, just_after)
    except rules.InTheWay as blocked:
        raise _in_the_way(number, entries[blocked.number], blocked) from None


async def _crew_before(ctx: RequestContext, record: CrewRecord, number: int) -> Crew:
    found = await ledger.step(ctx.db, record.id, number)
    assert found
    return found[0].before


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


async def _entries_to_replay(ctx: RequestContext, record: CrewRecord, number: int) -> dict[int, Logged]:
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


def _in_the_way(taken: int, later: Logged, blocked: rules.InTheWay) -> Refusal:
    title = later.entry.title or REQUESTS[later.entry.key or ""].heading.format(check="Check")
    why = blocked.refusal.cause.replace("**", "")  # bold is for what goes on a sheet
    if blocked.either_way:
        cause = f"cannot be played again. {why if later.entry.title else 'It rests on an earlier take back.'}"
    else:
        asks = isinstance(blocked.refusal, Question)
        cause = f"depends on it. Without #{taken}{' it would have stopped to ask' if asks else ''}: {why}"
    advice = f"Take back #{later.number} first. {_BY_HAND}" if later.undoable else _BY_HAND
    opening = f"#{taken} cannot be taken back, because #{later.number} ({{}})"
    return Refusal(f"{opening} {cause}", title, *blocked.refusal.quoted, advice=advice)
