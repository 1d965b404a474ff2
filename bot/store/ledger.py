"""The log of each crew. Entries are only ever appended, and marked when they are undone."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import and_, bindparam, delete, exists, func, insert, select, update

from bot.records import Logged
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.store.database import Database, Write
from bot.store.documents import dump_crew, dump_entry, load_crew, load_entry
from bot.store.schema import crews, ledger, people


class UndoStep(NamedTuple):
    """A place on the undo or redo stack."""

    origin: int  # the action that stepping over it undoes or redoes
    below: int | None
    before: Crew


class Author(NamedTuple):
    person_id: str
    interaction_id: int
    idempotency_key: str | None


class RawEntry(NamedTuple):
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
    }
    return Write(_INSERT, [row])


def adopt(crew_id: str, entries: Iterable[RawEntry]) -> Write:
    """Part of an imported log: no authors, and no steps for undo to reach."""
    return Write(_INSERT, [{"crew_id": crew_id, **entry._asdict()} for entry in entries])


def mark(crew_id: str, undone: Mapping[int, bool]) -> Write:
    return Write(_MARK, [{"crew": crew_id, "entry": number, "undone": state} for number, state in undone.items()])


async def between(db: Database, crew_id: str, first: int, last: int) -> list[Logged]:
    rows = await db.read(_ENTRIES, crew=crew_id, first=first, last=last)
    return [
        Logged(row["number"], load_entry(row["document"]), row["name"], row["undone"], row["origin"] == row["number"])
        for row in rows
    ]


async def numbered(db: Database, crew_id: str, numbers: Collection[int]) -> dict[int, Entry]:
    chosen = select(ledger.c.number, ledger.c.document).where(_OF_CREW, ledger.c.number.in_(numbers))
    rows = await db.read(chosen, crew=crew_id) if numbers else []
    return {row["number"]: load_entry(row["document"]) for row in rows}


async def raw_between(db: Database, crew_id: str, first: int, last: int) -> list[RawEntry]:
    rows = await db.read(_ENTRIES, crew=crew_id, first=first, last=last)
    return [RawEntry(row["number"], row["document"], row["undone"]) for row in rows]


async def step(db: Database, crew_id: str, number: int) -> tuple[UndoStep, Entry, Entry] | None:
    """The step stored at `number`, the entry there, and the entry of the step's origin."""
    for row in await db.read(_STEP, crew=crew_id, entry=number):
        found = UndoStep(row["origin"], row["below"], load_crew(row["before"]))
        return found, load_entry(row["document"]), load_entry(row["original"])
    return None


async def origin_of_step(db: Database, crew_id: str, number: int) -> tuple[int, Entry] | None:
    rows = await db.read(_ORIGIN_OF_STEP, crew=crew_id, entry=number)
    return next(((row["origin"], load_entry(row["original"])) for row in rows), None)


async def has_interaction(db: Database, interaction_id: int) -> bool:
    return bool(await db.read(select(ledger.c.number).where(ledger.c.interaction_id == interaction_id)))


async def has_answered(db: Database, idempotency_key: str) -> bool:
    return bool(await db.read(_ANSWERED, idempotency_key=idempotency_key))


async def last_number(db: Database, crew_id: str) -> int:
    (number,) = await db.scalars(select(func.max(ledger.c.number)).where(_OF_CREW), crew=crew_id)
    return int(number or 0)


def remove_above(crew_id: str, number: int) -> Write:
    """Only of a crew that is hidden."""
    is_hidden = exists().where(crews.c.id == crew_id, crews.c.hidden)
    return Write(delete(ledger).where(ledger.c.crew_id == crew_id, ledger.c.number > number, is_hidden))
