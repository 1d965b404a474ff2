"""Taking back one older entry."""

from dataclasses import replace

from bot.records import CrewRecord
from bot.rules.refusal import Refusal
from bot.rules.rewind.undo import beyond_undo
from bot.service.access import Level
from bot.service.context import RequestContext
from bot.service.permissions import write_access
from bot.service.requests import TakeBack
from bot.service.take_back_plan import Plan, TooLong, plan, plan_in_a_worker
from bot.service.unit_of_work import Receipt, UnitOfWork, serialized
from bot.service.use_cases.rewind import end_the_cooldown, log_rewind, rewound_event

SHORT = 30  # entries. Playing more than this again would hold up other servers, so a worker process does it
_ATTEMPTS = 3


async def take_back(ctx: RequestContext, request: TakeBack) -> Receipt:
    """Give the crew the books that it would have if that entry had never been made, and say what to change on paper.

    The crew keeps its current name, house rules and tables. The take back can itself be undone.
    """
    try:
        return await _take_back_at_once(ctx, request)
    except TooLong:
        return await _take_back_with_a_worker(ctx, request)


@serialized
async def _take_back_at_once(ctx: RequestContext, request: TakeBack) -> Receipt:
    work = UnitOfWork(ctx, await write_access(ctx, Level.WARDEN))
    return await _commit(work, request, await plan(ctx.db, work.record, request.entry, most=SHORT))


async def _take_back_with_a_worker(ctx: RequestContext, request: TakeBack) -> Receipt:
    """The server's other changes do not wait for the worker, so the plan is made again if the crew has moved on."""
    workers = ctx.services.workers
    for _ in range(_ATTEMPTS):
        async with workers.admit(ctx.guild_id, workers.reports):
            record = (await write_access(ctx, Level.WARDEN)).record
            planned = await workers.reports.run(plan_in_a_worker, ctx.services.db.url, record, request.entry)
        if receipt := await _commit_if_still_true(ctx, request, planned, record):
            return receipt
    raise Refusal("The crew kept changing while that was worked out, so nothing was done.", advice="Try it again.")


@serialized
async def _commit_if_still_true(
    ctx: RequestContext, request: TakeBack, planned: Plan, planned_for: CrewRecord
) -> Receipt | None:
    work = UnitOfWork(ctx, await write_access(ctx, Level.WARDEN))
    if work.record != planned_for:
        return None
    return await _commit(work, request, planned)


async def _commit(work: UnitOfWork, request: TakeBack, planned: Plan) -> Receipt:
    work.change_undoably(planned.crew)
    if not planned.has_a_later_check:
        end_the_cooldown(work, planned.entry)
    rewound = replace(
        rewound_event(work, "take_back", request.entry, planned.entry),
        sheets=tuple(planned.aftermath.sheets),
        players_back=planned.players_back,
        own_share=planned.own_share,
        beyond_reach=tuple(beyond_undo(planned.entry)),
    )
    await log_rewind(work, rewound)
    work.events += planned.aftermath.later
    return await work.commit(request)
