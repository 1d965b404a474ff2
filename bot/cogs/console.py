"""Taps that only read: the console, its cards, and the recap."""

from dataclasses import replace
from typing import Literal, cast

from bot.cogs import dispatch
from bot.cogs.deeds import draw_card
from bot.cogs.taps import Tap, on_tap
from bot.delivery import offload, worker_tasks
from bot.rules.actions.contractors import undecided
from bot.rules.state.crew import still_open
from bot.service.access import Level, read_access, write_access
from bot.service.requests import Show
from bot.views.buttons.answers import contractor_card
from bot.views.buttons.spec import CardName
from bot.views.console import console
from bot.views.message import Reply
from bot.views.pages import as_page
from bot.views.verbs import Verb


@on_tap(Verb.CONSOLE)
async def private_console(tap: Tap) -> Reply:
    return replace(console((await read_access(tap.ctx)).record), private=True)


@on_tap(Verb.CONSOLE_PAGE)
async def console_page(tap: Tap) -> Reply:
    return as_page(console((await read_access(tap.ctx)).record, int(tap.arguments[0])))


@on_tap(Verb.OPEN_CARD)
async def open_card(tap: Tap) -> Reply:
    return await draw_card(tap, cast(CardName, tap.arguments[0]))


@on_tap(Verb.CARD)
async def change_card(tap: Tap) -> Reply:
    name, subject = tap.arguments
    return as_page(await draw_card(tap, cast(CardName, name), tap.picked[0] if tap.picked else subject))


@on_tap(Verb.READ)
async def read_from_card(tap: Tap) -> Reply:
    page = cast(Literal["odds", "log", "chart"], tap.arguments[0])
    return replace(await dispatch.show(tap.ctx, await read_access(tap.ctx), Show(page=page)), private=True)


@on_tap(Verb.RECAP)
async def recap(tap: Tap) -> Reply:
    """The latest chapter is for the whole table, and earlier ones are for whoever turns to them."""
    access = await read_access(tap.ctx)
    last = int(tap.arguments[0]) if tap.arguments else None
    before = int(tap.arguments[1]) if len(tap.arguments) > 1 else None
    reply = await offload.report(tap.ctx, worker_tasks.recap_of, access.record, last, before)
    if last:
        return as_page(reply)
    return replace(reply, private=access.level is Level.ANYONE)


@on_tap(Verb.CONTRACTOR)
async def pick_contractor(tap: Tap) -> Reply:
    record = (await write_access(tap.ctx, Level.PLAYER)).record
    matter = still_open(record.crew.matters, tap.arguments[0])
    return contractor_card(record, matter, still_open(undecided(record.crew, matter), tap.picked[0]))
