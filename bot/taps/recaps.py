"""Reading the recap in private, and showing a page of it to the table."""

from bot.delivery.response import Post, Replace, Response
from bot.service.access import Level
from bot.service.permissions import read_access
from bot.service.use_cases import recaps
from bot.taps import showing
from bot.taps.tap import Tap
from bot.views import recap as view
from bot.views.message import Reply


async def recap(tap: Tap) -> Response:
    """Opens the latest recap. The Earlier button names an entry, and turns to the recap that ends there."""
    if tap.arguments:
        last_entry = int(tap.arguments[0])
        return Replace(await _page(tap, last_entry, page=1, latest=False))
    return Post(await _page(tap, last_entry=None, page=1, latest=True))


async def turn_page(tap: Tap) -> Response:
    last_entry, page, latest = tap.arguments
    return Replace(await _page(tap, int(last_entry), int(page), latest=bool(latest)))


async def show_the_table(tap: Tap) -> Response:
    access = await read_access(tap.ctx, Level.PLAYER)
    copy = showing.copy_of_the_books(tap, access.record, "recap")
    with showing.once(tap):
        return showing.shown(tap, copy)


async def _page(tap: Tap, last_entry: int | None, page: int, *, latest: bool) -> Reply:
    """Draws a page of the recap that ends at that entry, or with None at the newest one."""
    access = await read_access(tap.ctx)
    found = await recaps.recap(tap.ctx, access.record, last_entry)
    return view.recap(found, page, latest=latest, may_show=showing.may_show_the_table(tap, access))
