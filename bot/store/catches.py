"""Jobs' catches. They are kept apart from the crew, so that no log entry holds one and undo leaves them alone.

A creditor's job can be named more than once, if a naming is undone. So each naming has a catch of its own, which
counts for as long as that entry stands.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import and_, bindparam, delete, insert, select

from bot.store.database import Database, Write
from bot.store.schema import catches, ledger


class StoredCatch(NamedTuple):
    job_id: str
    text: str  # empty for no catch
    named_in: int = 0  # the entry that named the job, if the catch dates from then or later


_STANDING = (
    select(catches.c.job_id, catches.c.text, catches.c.named_in)
    .outerjoin(ledger, and_(ledger.c.crew_id == catches.c.crew_id, ledger.c.number == catches.c.named_in))
    .where(catches.c.crew_id == bindparam("crew"), ledger.c.undone.is_not(True))
    .order_by(catches.c.named_in)
)
_OF_SOME_JOBS = _STANDING.where(catches.c.job_id.in_(bindparam("jobs", expanding=True)))


async def of_jobs(db: Database, crew_id: str, job_ids: Collection[str]) -> dict[str, StoredCatch]:
    """Return the catch that counts for each of those jobs that has one stored, by the job's id."""
    if not job_ids:
        return {}
    rows = await db.read(_OF_SOME_JOBS, crew=crew_id, jobs=list(job_ids))
    return {row["job_id"]: StoredCatch(**row) for row in rows}  # the latest naming comes last, and wins


def save(crew_id: str, catch: StoredCatch) -> list[Write]:
    old = delete(catches).filter_by(crew_id=crew_id, job_id=catch.job_id, named_in=catch.named_in)
    return [Write(old), Write(insert(catches).values(crew_id=crew_id, **catch._asdict()))]


def add_imported(crew_id: str, texts: Mapping[str, str]) -> Write:
    """Store the catches of a new crew, given by job id."""
    rows = [{"crew_id": crew_id, **StoredCatch(job_id, text)._asdict()} for job_id, text in texts.items()]
    return Write(insert(catches), rows)
