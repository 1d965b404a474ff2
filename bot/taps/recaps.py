"""Reading the recap in private, and showing a page of it to the table."""

from bot.delivery.bot_base import ShownRecap
from bot.delivery.render import controls_of
from bot.delivery.response import Post, PostAndRedraw, Replace, Response
from bot.rules.refusal import Refusal
from bot.service.access import Level
from bot.service.permissions import read_access
from bot.service.use_cases import recaps
from bot.taps.tap import Tap
from bot.views import recap as view
from bot.views.message import Embed, NewRows, Reply, in_rows
from bot.views.verbs import verb_of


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
    """Posts the tapped page in public, and takes this button off the private one."""
    access = await read_access(tap.ctx, Level.PLAYER)
    record = access.record
    if not tap.ctx.may_show(record):
        raise Refusal("**{}** plays in private, so its recap is shown only in its own channels.", record.crew.name)
    tapped = tap.interaction.message
    if tapped is None or not tapped.embeds:
        raise Refusal("That page is gone. Press **Recap** again.")

    page = ShownRecap(tapped.id, tuple(tap.arguments))
    already_shown = tap.interaction.client.recaps_shown
    if page in already_shown:
        raise Refusal("The table has been shown that page already.")
    already_shown.append(page)

    # The page is copied and not drawn again, since the books may have moved on while it was being read.
    original = tapped.embeds[0]
    copy = Embed(original.description or "", crew=record.crew.name, footer=original.footer.text)
    public_page = view.public_copy(record.id, tapped.content, copy, tap.ctx.user.name)
    other_controls = [control for control in controls_of(tapped) if verb_of(control.custom_id) != tap.verb]
    return PostAndRedraw(public_page, NewRows(in_rows(other_controls)))


async def _page(tap: Tap, last_entry: int | None, page: int, *, latest: bool) -> Reply:
    """Draws a page of the recap that ends at that entry, or with None at the newest one."""
    access = await read_access(tap.ctx)
    found = await recaps.recap(tap.ctx, access.record, last_entry)
    may_show = access.level is not Level.ANYONE and tap.ctx.may_show(access.record)
    return view.recap(found, page, latest=latest, may_show=may_show)
