"""Taps that only read."""

from dataclasses import replace
from typing import Literal, cast

from bot import dispatch
from bot.delivery import offload, worker_tasks
from bot.delivery.response import Post, Replace, Response
from bot.rules.actions.contractors import undecided
from bot.rules.state.crew import still_open
from bot.service.access import Level
from bot.service.permissions import read_access, write_access
from bot.service.requests import Show
from bot.service.use_cases import reports
from bot.taps.tap import Tap
from bot.views import logbook, results
from bot.views import odds as odds_view
from bot.views.buttons.controls import contractor_card
from bot.views.console import brief_of, console
from bot.views.message import Reply


async def private_console(tap: Tap) -> Response:
    access = await read_access(tap.ctx)
    return _privately(await dispatch.show(tap.ctx, access, Show(page="console")))


async def console_page(tap: Tap) -> Response:
    access = await read_access(tap.ctx)
    page = int(tap.arguments[0])
    data = await reports.console_data(tap.ctx.services, access.record)
    return Replace(console(data, page))


async def contractor(tap: Tap) -> Response:
    """Shows the choices for the contractor who was picked from a matter's menu, such as a Payroll Issue's."""
    access = await write_access(tap.ctx, Level.PLAYER)
    crew = access.record.crew
    matter = still_open(crew.matters, tap.arguments[0])
    picked = still_open(undecided(crew, matter), tap.picked[0])
    return Post(contractor_card(access.record, matter, picked))


async def brief(tap: Tap) -> Response:
    access = await read_access(tap.ctx)
    job = still_open(access.record.crew.jobs, tap.arguments[0])
    return Post(brief_of(job))


async def read_from_card(tap: Tap) -> Response:
    """Handles the Odds, Log and Chart buttons of the Crew card."""
    page = cast(Literal["odds", "log", "chart"], tap.arguments[0])
    access = await read_access(tap.ctx)
    return _privately(await dispatch.show(tap.ctx, access, Show(page=page)))


async def log(tap: Tap) -> Response:
    """Turns to another page of the log."""
    access = await read_access(tap.ctx)
    found = await reports.log(tap.ctx, access.record, int(tap.arguments[0]))
    return Replace(logbook.log_page(found))


async def entry(tap: Tap) -> Response:
    """Opens the entry that was picked from the log in a message of its own, or turns a page of an open entry."""
    if tap.picked:
        return _privately(await _entry_page(tap, int(tap.picked[0]), page=1))
    number, page = tap.arguments
    return Replace(await _entry_page(tap, int(number), int(page)))


async def _entry_page(tap: Tap, number: int, page: int) -> Reply:
    access = await read_access(tap.ctx)
    receipt = await reports.entry(tap.ctx, access.record, number)
    return results.from_the_log(receipt, page, warden=access.level is Level.WARDEN)


async def odds(tap: Tap) -> Response:
    """Shows a page of the exact chance of each result."""
    access = await read_access(tap.ctx)
    return Replace(odds_view.exact(access.record, int(tap.arguments[0])))


async def tally(tap: Tap) -> Response:
    """Shows how the crew's dice have fallen over its whole log."""
    access = await read_access(tap.ctx)
    return _privately(await offload.report(tap.ctx, worker_tasks.tally_of, access.record))


def _privately(reply: Reply) -> Post:
    return Post(replace(reply, private=True))
