"""A job's catch: what is really so, which only a Warden is told."""

from typing import NamedTuple

from bot.decks.suggestions import catch_of
from bot.records import CrewRecord
from bot.rules.actions.unnamed import unnamed_row
from bot.rules.engine.naming import ById
from bot.rules.refusal import NoChange
from bot.rules.state.crew import Crew, still_open
from bot.rules.state.things import Job
from bot.service.access import Level
from bot.service.context import RequestContext
from bot.service.permissions import write_access
from bot.service.requests import WithCatch
from bot.service.unit_of_work import Receipt, UnitOfWork, commit_for_certain, serialized
from bot.service.use_cases import play
from bot.store import catches
from bot.store.catches import StoredCatch
from bot.store.database import Database


class CatchChanged(NamedTuple):
    """A change to nothing but a catch, which makes no entry."""

    job: Job
    is_removed: bool


async def of_open_jobs(db: Database, crew_id: str, crew: Crew) -> dict[str, str]:
    """Return the catch of each open job that has one, by the job's id."""
    stored = await catches.of_jobs(db, crew_id, [job.id for job in crew.jobs])
    found = {job.id: _current(job, stored.get(job.id)).text for job in crew.jobs}
    return {job_id: text for job_id, text in found.items() if text}


def _current(job: Job, stored: StoredCatch | None) -> StoredCatch:
    """A job that was suggested under 4.0 has no stored catch, and reads it from its deck."""
    return stored or StoredCatch(job.id, catch_of(job.suggestion) or "")


@serialized
async def act_with_catch(ctx: RequestContext, request: WithCatch) -> Receipt | CatchChanged:
    """Post, name or edit a job, and store its catch in the same commit."""
    work = UnitOfWork(ctx, await write_access(ctx, Level.WARDEN))
    before = work.record
    game = await play.run_rule(work, request.action)
    job = _job_acted_on(request, game.crew)

    stored = await catches.of_jobs(ctx.db, before.id, [job.id])
    old = _current(job, stored.get(job.id))
    new = old if request.catch is None else old._replace(text=request.catch)

    if not game.events:
        if new == old:
            raise NoChange
        await _save_alone(ctx, before, new)
        return CatchChanged(job, is_removed=not new.text)

    old_job = before.crew.things.get(job.id)
    if old_job and unnamed_row(before.crew, old_job) and not unnamed_row(game.crew, job):
        new = new._replace(named_in=before.revision + 1)
    work.writes += catches.save(before.id, new)
    return await play.save(work, game)


def _job_acted_on(request: WithCatch, crew: Crew) -> Job:
    target = request.action.target
    if isinstance(target, ById):
        return still_open(crew.jobs, target.id)
    return crew.jobs[-1]  # it has just been posted


async def _save_alone(ctx: RequestContext, record: CrewRecord, catch: StoredCatch) -> None:
    async def is_saved() -> bool:
        stored = await catches.of_jobs(ctx.services.db, record.id, [catch.job_id])
        return stored.get(catch.job_id) == catch

    await commit_for_certain(ctx, catches.save(record.id, catch), is_saved)
