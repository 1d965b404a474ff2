"""The log of each crew. Entries are only ever appended, and marked when they are undone."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import and_, bindparam, delete, func, insert, select, text, update

from bot.errors import Unreadable
from bot.records import Logged
from bot.rules.actions.jobs import ends_a_job
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.store.database import Database, Write
from bot.store.documents import dump_crew, dump_entry, load_crew, load_entry
from bot.store.schema import crews, ledger, people


class UndoStep(NamedTuple):
    """An item on the undo or redo stack. It is stored with the entry that put it there."""

    origin: int  # the entry of the action that taking this step undoes or redoes
    below: int | None  # the entry that has the next step down the same stack
    before: Crew  # the crew that taking this step restores


class StoredStep(NamedTuple):
    """A step as it is read back, with the entries that it refers to."""

    step: UndoStep
    stored_with: Entry  # the entry that put it on the stack: the action itself, or an undo or redo of it
    origin_entry: Entry  # the action itself, whose number is `step.origin`


class NumberedEntry(NamedTuple):
    number: int
    entry: Entry


class Author(NamedTuple):
    """Who made an entry, and the two unique values that keep it from being made twice."""

    person_id: str
    interaction_id: int
    idempotency_key: str | None


class RawEntry(NamedTuple):
    """An entry whose document has not been parsed."""

    number: int
    document: str
    undone: bool


_OF_CREW = ledger.c.crew_id == bindparam("crew")
_BETWEEN = ledger.c.number.between(bindparam("first"), bindparam("last"))
_INSERT = insert(ledger)
_MARK = update(ledger).where(_OF_CREW, ledger.c.number == bindparam("entry"))
_ENTRIES = (
    select(ledger.c.number, ledger.c.document, ledger.c.undone, ledger.c.origin, people.c.name)
    .outerjoin(people, people.c.id == ledger.c.person_id)
    .where(_OF_CREW, _BETWEEN)
    .order_by(ledger.c.number)
)
_origin = ledger.alias("origin_entry")
_STEP = (
    select(ledger.c.origin, ledger.c.below, ledger.c.before, ledger.c.document, _origin.c.document.label("original"))
    .join(_origin, and_(_origin.c.crew_id == ledger.c.crew_id, _origin.c.number == ledger.c.origin))
    .where(_OF_CREW, ledger.c.number == bindparam("entry"))
)
_ORIGIN_OF_STEP = _STEP.with_only_columns(ledger.c.origin, _origin.c.document.label("original"))
# SQLite uses a partial index only for a query that has its condition word for word.
_LAST_JOB = (
    select(ledger.c.number, ledger.c.document)
    .where(_OF_CREW, text("ends_a_job"), ~ledger.c.undone)
    .order_by(ledger.c.number.desc())
    .limit(1)
)
_ANSWERED = select(ledger.c.number).where(ledger.c.idempotency_key == bindparam("idempotency_key"))


def append(crew_id: str, number: int, entry: Entry, author: Author, step: UndoStep | None) -> Write:
    row = {
        "crew_id": crew_id,
        "number": number,
        **author._asdict(),
        "document": dump_entry(entry),
        "origin": step.origin if step else None,
        "below": step.below if step else None,
        "before": dump_crew(step.before) if step else None,
        "ends_a_job": ends_a_job(entry),
    }
    return Write(_INSERT, [row])


def append_imported(crew_id: str, entries: Iterable[RawEntry], jobs: Collection[int]) -> Write:
    """Add part of an imported log. Its entries have no authors, and no steps for undo to reach.

    `jobs` has the numbers of the entries that finished a job.
    """
    rows = [{"crew_id": crew_id, **entry._asdict(), "ends_a_job": entry.number in jobs} for entry in entries]
    return Write(_INSERT, rows)


def mark_undone(crew_id: str, undone: Mapping[int, bool]) -> Write:
    """Set whether each of those entries is undone."""
    rows = [{"crew": crew_id, "entry": number, "undone": is_undone} for number, is_undone in undone.items()]
    return Write(_MARK, rows)


async def between(db: Database, crew_id: str, first: int, last: int) -> list[Logged]:
    """Return the entries from `first` to `last`, both included, oldest first."""
    rows = await db.read(_ENTRIES, crew=crew_id, first=first, last=last)
    return [
        Logged(
            number=row["number"],
            entry=load_entry(row["document"]),
            author=row["name"],
            undone=row["undone"],
            undoable=row["origin"] == row["number"],  # an undo or redo has a step too, but its origin is another entry
        )
        for row in rows
    ]


async def numbered(db: Database, crew_id: str, numbers: Collection[int]) -> dict[int, Entry]:
    """Return the entries that have those numbers."""
    if not numbers:
        return {}
    statement = select(ledger.c.number, ledger.c.document).where(_OF_CREW, ledger.c.number.in_(numbers))
    rows = await db.read(statement, crew=crew_id)
    return {row["number"]: load_entry(row["document"]) for row in rows}


async def changes_of_creditor(db: Database, crew_id: str, first: int) -> list[Logged]:
    """Return the entries from `first` on that changed the creditor and are not undone, oldest first."""
    statement = (
        select(ledger.c.number, ledger.c.document)
        .where(_OF_CREW, ledger.c.number >= first, ~ledger.c.undone, ledger.c.document.contains('"field":"creditor"'))
        .order_by(ledger.c.number)
    )
    return [Logged(row["number"], load_entry(row["document"])) for row in await db.read(statement, crew=crew_id)]


async def raw_between(db: Database, crew_id: str, first: int, last: int) -> list[RawEntry]:
    rows = await db.read(_ENTRIES, crew=crew_id, first=first, last=last)
    return [RawEntry(row["number"], row["document"], row["undone"]) for row in rows]


async def step(db: Database, crew_id: str, number: int) -> StoredStep | None:
    """Return the step that is stored with entry `number`, if it has one."""
    rows = await db.read(_STEP, crew=crew_id, entry=number)
    if not rows:
        return None
    row = rows[0]
    return StoredStep(
        step=UndoStep(row["origin"], row["below"], load_crew(row["before"])),
        stored_with=load_entry(row["document"]),
        origin_entry=load_entry(row["original"]),
    )


async def origin_of_step(db: Database, crew_id: str, number: int) -> NumberedEntry | None:
    """Return the entry that the step at `number` undoes or redoes. Unlike `step`, this loads no crew."""
    rows = await db.read(_ORIGIN_OF_STEP, crew=crew_id, entry=number)
    if not rows:
        return None
    return NumberedEntry(rows[0]["origin"], load_entry(rows[0]["original"]))


async def last_job(db: Database, crew_id: str) -> NumberedEntry | None:
    """Return the newest entry that ended a job, and that is not undone."""
    rows = await db.read(_LAST_JOB, crew=crew_id)
    if not rows:
        return None
    return NumberedEntry(rows[0]["number"], load_entry(rows[0]["document"]))


async def first_times_of_unplayed_crews(db: Database, guild_id: int) -> dict[str, float]:
    """Return when the log begins for each of the server's crews that has never played, by crew id."""
    is_unplayed = (crews.c.guild_id == guild_id) & crews.c.played_at.is_(None)
    statement = select(ledger.c.crew_id, ledger.c.document).join(crews).where(is_unplayed, ledger.c.number == 1)
    times = {}
    for row in await db.read(statement):
        with suppress(Unreadable):  # one damaged crew must not hide the list
            if at := load_entry(row["document"]).at:
                times[row["crew_id"]] = at.timestamp()
    return times


async def has_interaction(db: Database, interaction_id: int) -> bool:
    """Whether that Discord interaction has already made an entry."""
    return bool(await db.read(select(ledger.c.number).where(ledger.c.interaction_id == interaction_id)))


async def has_answered(db: Database, idempotency_key: str) -> bool:
    """Whether a request with that key has already made an entry."""
    return bool(await db.read(_ANSWERED, idempotency_key=idempotency_key))


async def last_number(db: Database, crew_id: str) -> int:
    (number,) = await db.scalars(select(func.max(ledger.c.number)).where(_OF_CREW), crew=crew_id)
    return int(number or 0)


def remove_above(crew_id: str, number: int) -> Write:
    """Delete the entries after `number`. This does nothing unless the crew is hidden."""
    # The lock waits for a commit in doubt, which may yet unhide a crew that was being imported.
    is_hidden = select(crews.c.id).where(crews.c.id == crew_id, crews.c.hidden).with_for_update().exists()
    return Write(delete(ledger).where(ledger.c.crew_id == crew_id, ledger.c.number > number, is_hidden))
