"""The append-only log of each crew."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import and_, bindparam, insert, select

from bot.rules.crew import Crew
from bot.store.database import Database, Write
from bot.store.documents import Entry, dump_crew, dump_entry, load_crew, load_entry
from bot.store.schema import ledger, people


class Logged(NamedTuple):
    number: int
    entry: Entry
    author: str | None


class Step(NamedTuple):
    """A place on the undo or redo stack."""

    origin: int
    below: int | None
    before: Crew


_OF_CREW = ledger.c.crew_id == bindparam("crew_id")
_INSERT = insert(ledger)
_NEWEST = (
    select(ledger.c.number, ledger.c.document, people.c.name)
    .outerjoin(people, people.c.id == ledger.c.person_id)
    .where(_OF_CREW, ledger.c.number.between(bindparam("first"), bindparam("last")))
    .order_by(ledger.c.number.desc())
)
_DOCUMENTS = (
    select(ledger.c.document)
    .where(_OF_CREW, ledger.c.number.between(bindparam("first"), bindparam("last")))
    .order_by(ledger.c.number)
)
_origin = ledger.alias("origin_entry")
_STEP = (
    select(ledger.c.origin, ledger.c.below, ledger.c.before, _origin.c.document)
    .join(_origin, and_(_origin.c.crew_id == ledger.c.crew_id, _origin.c.number == ledger.c.origin))
    .where(_OF_CREW, ledger.c.number == bindparam("number"))
)
_CHUNK = 2000


def append(crew_id: str, number: int, entry: Entry, interaction_id: int, person_id: str, step: Step | None) -> Write:
    row = {
        "crew_id": crew_id,
        "number": number,
        "interaction_id": interaction_id,
        "person_id": person_id,
        "document": dump_entry(entry),
        "origin": step and step.origin,
        "below": step and step.below,
        "before": step and dump_crew(step.before),
    }
    return Write(_INSERT, [row])


def adopt(crew_id: str, log: Sequence[str]) -> Write:
    """An imported log: no authors, and no steps for undo to reach."""
    return Write(insert(ledger).values(crew_id=crew_id), [{"number": n, "document": d} for n, d in enumerate(log, 1)])


async def newest(db: Database, crew_id: str, last: int, count: int) -> list[Logged]:
    rows = await db.read(_NEWEST, crew_id=crew_id, first=last - count + 1, last=last)
    return [Logged(row["number"], load_entry(row["document"]), row["name"]) for row in rows]


async def documents(db: Database, crew_id: str, last: int) -> Sequence[str]:
    """The whole log, oldest first and unparsed, so that the caller can read it off the event loop."""
    found: list[str] = []
    for first in range(1, last + 1, _CHUNK):
        found += await db.scalars(_DOCUMENTS, crew_id=crew_id, first=first, last=min(first + _CHUNK - 1, last))
    return found


async def step(db: Database, crew_id: str, number: int) -> tuple[Step, Entry]:
    """The step stored at `number`, and the entry of the action that it undoes or redoes."""
    (row,) = await db.read(_STEP, crew_id=crew_id, number=number)
    return Step(row["origin"], row["below"], load_crew(row["before"])), load_entry(row["document"])


async def has_interaction(db: Database, interaction_id: int) -> bool:
    return bool(await db.read(select(ledger.c.number).where(ledger.c.interaction_id == interaction_id)))
