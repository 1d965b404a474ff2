"""Reading the recap in private, and showing a page of it to the table."""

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
    """The latest, or the one that ends at the entry that its button names."""
    if tap.arguments:
        return Replace(await _page(tap, int(tap.arguments[0]), 1, latest=False))
    return Post(await _page(tap, None, 1, latest=True))


async def turn_page(tap: Tap) -> Response:
    last, page, latest = tap.arguments
    return Replace(await _page(tap, int(last), int(page), latest=bool(latest)))


async def show_the_table(tap: Tap) -> Response:
    record, tapped = (await read_access(tap.ctx, Level.PLAYER)).record, tap.interaction.message
    if not tap.ctx.may_show(record):
        raise Refusal("**{}** plays in private, so its recap is shown only in its own channels.", record.crew.name)
    if not (tapped and tapped.embeds):
        raise Refusal("That page is gone. Press **Recap** again.")
    page, shown = (tapped.id, *tap.arguments), tap.interaction.client.recaps_shown
    if page in shown:
        raise Refusal("The table has been shown that page already.")
    shown.append(page)
    # Copied and not drawn again, since the books may have moved on while it was being read.
    embed = Embed(tapped.embeds[0].description or "", crew=record.crew.name, footer=tapped.embeds[0].footer.text)
    others = [control for control in controls_of(tapped) if verb_of(control.custom_id) != tap.verb]
    return PostAndRedraw(view.shown(record.id, tapped.content, embed, tap.ctx.user.name), NewRows(in_rows(others)))


async def _page(tap: Tap, last: int | None, page: int, *, latest: bool) -> Reply:
    access = await read_access(tap.ctx)
    may_show = access.level is not Level.ANYONE and tap.ctx.may_show(access.record)
    return view.recap(await recaps.recap(tap.ctx, access.record, last), page, latest=latest, may_show=may_show)
