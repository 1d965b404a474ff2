"""Reading a log and playing it again, to find what a take back would do. This changes nothing."""

from dataclasses import replace
from typing import NamedTuple

from bot.records import CrewRecord, Logged
from bot.rules.engine.request import Question
from bot.rules.refusal import Refusal
from bot.rules.rewind import take_back as rules
from bot.rules.rewind.aftermath import Aftermath, aftermath_of
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Checked, OwnShare, Rewound
from bot.service.catalog import heading_of
from bot.store import ledger
from bot.store.database import Database, DatabaseUrl
from bot.store.engines import runner_for

REACH = 1000  # entries. Everything after the one that is taken back has to be played again
_CHUNK = 50  # entries that are read at once
_BY_HAND = (
    "You can also correct the books by hand, with `/debt set`, `/outlaw set`, `/credits set` or `/character edit`."
)


class Plan(NamedTuple):
    """What a take back does to one crew, as that crew stood when it was worked out."""

    entry: Entry  # the one that is taken back
    crew: Crew  # as it will be afterwards
    aftermath: Aftermath
    players_back: tuple[str, ...]
    own_share: OwnShare | None
    has_a_later_check: bool


class TooLong(Exception):
    """The plan would take more entries than the caller wanted to wait for."""


async def plan(db: Database, record: CrewRecord, number: int, most: int = REACH) -> Plan:
    """Work out the taking back of that entry, or refuse. Raises `TooLong` if over `most` entries must be replayed."""
    if number > record.revision:
        raise Refusal(f"There is no entry #{number:,}. The log ends at #{record.revision:,}.")
    try:
        (logged,) = await ledger.between(db, record.id, number, number)
        _need_reversible(logged)
        entries = await _entries_to_replay(db, record, number, most)
    except Refusal as refusal:
        raise Refusal(f"#{number} cannot be taken back. {refusal.cause}", advice=refusal.advice) from None

    replays = await _replay(db, record, number, entries)
    crew = replays.without_it.crew.with_settings_of(record.crew)
    seating = replace(record, crew=crew).without_lapsed_answers(record).seating
    return Plan(
        entry=logged.entry,
        crew=crew,
        aftermath=aftermath_of(replays, seating),
        players_back=rules.players_regaining_a_character(logged.entry, seating),
        own_share=replays.own_share,
        has_a_later_check=any(later.with_it.entry.first(Checked) for later in replays.later()),
    )


def plan_in_a_worker(url: DatabaseUrl, record: CrewRecord, number: int) -> Plan:
    """The same, with its own event loop and connections, since a worker process has neither."""
    with runner_for(url) as runner:
        db = Database(url)
        try:
            return runner.run(plan(db, record, number))
        finally:
            runner.run(db.aclose())


async def _replay(db: Database, record: CrewRecord, number: int, entries: dict[int, Logged]) -> rules.Replays:
    """Play the entries again, with entry `number` and without it. Refuse if a later entry stands in the way."""
    log = rules.Log(
        start=await _crew_before(db, record, min(entries)),
        entries={logged.number: logged.entry for logged in entries.values()},
        undone=frozenset(logged.number for logged in entries.values() if logged.undone),
    )
    just_after = None
    if entries[number].entry.title:  # only an entry from 1.0.0 has a title, and such an entry cannot be replayed
        just_after = await _crew_after(db, record, number, entries)
    try:
        return rules.take_back(number, log, record.seating, just_after)
    except rules.InTheWay as blocked:
        raise _in_the_way(number, entries[blocked.number], blocked) from None


async def _crew_before(db: Database, record: CrewRecord, number: int) -> Crew:
    """Return the crew as it was saved with that entry, which must be an undoable action or a rewind."""
    stored = await ledger.step(db, record.id, number)
    assert stored
    return stored.step.before


async def _crew_after(db: Database, record: CrewRecord, number: int, entries: dict[int, Logged]) -> Crew:
    """Return the crew as that entry left it: the next one that was saved, or else the crew as it is now."""
    for later in entries.values():
        saved_the_crew = later.undoable or later.entry.first(Rewound) is not None
        if later.number > number and saved_the_crew:
            return await _crew_before(db, record, later.number)
    return record.crew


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


async def _entries_to_replay(db: Database, record: CrewRecord, number: int, most: int) -> dict[int, Logged]:
    """Return the entries from `number` to the newest, oldest first, and earlier ones if the replay needs them.

    Suppose that #5 is to be taken back, and #9 took back #3. The crew that was saved with #5 still has #3 in it, so
    the replay must start at #3.
    """
    entries: dict[int, Logged] = {}
    start = number
    newest_unread = record.revision
    while newest_unread >= start:
        if record.revision - start > REACH:
            raise Refusal(f"Only the last {REACH:,} entries can be played again without it.", advice=_BY_HAND)
        if record.revision - start > most:
            raise TooLong
        first = max(start, newest_unread - _CHUNK + 1)
        for logged in await ledger.between(db, record.id, first, newest_unread):
            entries[logged.number] = logged
            rewound = logged.entry.first(Rewound)
            if rewound and rewound.direction == "take_back" and not logged.undone:
                start = min(start, rewound.number)
        newest_unread = first - 1
    return dict(sorted(entries.items()))


def _in_the_way(taken: int, later: Logged, blocked: rules.InTheWay) -> Refusal:
    """Return the refusal that says which later entry keeps entry `taken` from being taken back, and why."""
    title = heading_of(later.entry)
    why = blocked.refusal.cause.replace("**", "")  # bold is for what goes on a sheet
    if blocked.either_way and later.entry.title:  # it is from 1.0.0
        cause = f"cannot be played again. {why}"
    elif blocked.either_way:
        cause = "cannot be played again. It rests on an earlier take back."
    elif isinstance(blocked.refusal, Question):
        cause = f"depends on it. Without #{taken} it would have stopped to ask: {why}"
    else:
        cause = f"depends on it. Without #{taken}: {why}"
    advice = f"Take back #{later.number} first. {_BY_HAND}" if later.undoable else _BY_HAND
    opening = f"#{taken} cannot be taken back, because #{later.number} ({{}})"
    return Refusal(f"{opening} {cause}", title, *blocked.refusal.quoted, advice=advice)
