"""Taps that only read."""

from dataclasses import replace
from typing import Literal, cast

from bot import dispatch
from bot.delivery import offload, worker_tasks
from bot.delivery.response import Post, Replace, Response
from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import undecided
from bot.rules.state.crew import still_open
from bot.service.access import Level
from bot.service.lookup import WhichCrew
from bot.service.permissions import own_access, read_access, write_access
from bot.service.requests import OneOff, ReadRules, Show
from bot.service.use_cases import channels, play, reports
from bot.taps.tap import Tap
from bot.views import logbook, manual, results
from bot.views import odds as odds_view
from bot.views.buttons.answers import contractor_card
from bot.views.console import console
from bot.views.message import Reply

_PRACTICE = OneOff(check=Check(track="debt"), score=12)


async def private_console(tap: Tap) -> Response:
    return _privately(await dispatch.show(tap.ctx, await read_access(tap.ctx), Show(page="console")))


async def console_page(tap: Tap) -> Response:
    record = (await read_access(tap.ctx)).record
    return Replace(console(await reports.console_data(tap.ctx.services, record), int(tap.arguments[0])))


async def contractor(tap: Tap) -> Response:
    record = (await write_access(tap.ctx, Level.PLAYER)).record
    matter = still_open(record.crew.matters, tap.arguments[0])
    return Post(contractor_card(record, matter, still_open(undecided(record.crew, matter), tap.picked[0])))


async def read_from_card(tap: Tap) -> Response:
    page = cast(Literal["odds", "log", "chart"], tap.arguments[0])
    return _privately(await dispatch.show(tap.ctx, await read_access(tap.ctx), Show(page=page)))


async def log(tap: Tap) -> Response:
    record = (await read_access(tap.ctx)).record
    return Replace(logbook.log_page(await reports.log(tap.ctx, record, int(tap.arguments[0]))))


async def entry(tap: Tap) -> Response:
    """Picked from the log, it leaves the log where it is."""
    number, page = (int(tap.picked[0]), 1) if tap.picked else map(int, tap.arguments)
    access = await read_access(tap.ctx)
    receipt = await reports.entry(tap.ctx, access.record, number)
    shown = results.from_the_log(receipt, page, warden=access.level is Level.WARDEN)
    return _privately(shown) if tap.picked else Replace(shown)


async def odds(tap: Tap) -> Response:
    record = (await read_access(tap.ctx)).record
    return Replace(odds_view.exact(record, int(tap.arguments[0])))


async def tally(tap: Tap) -> Response:
    return _privately(await offload.report(tap.ctx, worker_tasks.tally_of, (await read_access(tap.ctx)).record))


async def rules(tap: Tap) -> Response:
    position, *page = map(int, [*tap.arguments, *tap.picked])
    try:
        access = await read_access(tap.ctx) if tap.ctx.crew_id else await own_access(tap.ctx)
    except WhichCrew as doubt:
        raise await channels.which_crew(tap.ctx, ReadRules(topic=manual.topics(None)[position]), doubt) from None
    return Replace(manual.topic_page(access, manual.topics(access)[position], *page))


async def practice_roll(tap: Tap) -> Response:
    return _privately(results.one_off(play.roll_once(tap.ctx, _PRACTICE), tap.ctx.user.name))


def _privately(reply: Reply) -> Post:
    return Post(replace(reply, private=True))
