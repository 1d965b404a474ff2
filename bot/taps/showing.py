"""Show the table: posting in public what someone has been reading in private."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.delivery.bot_base import ShownPage
from bot.delivery.render import controls_of
from bot.delivery.response import PostAndRedraw
from bot.records import CrewRecord
from bot.rules.refusal import Refusal
from bot.service.access import CrewAccess, Level
from bot.taps.tap import Tap
from bot.views import recap
from bot.views.message import Embed, NewRows, Reply, in_rows
from bot.views.verbs import verb_of


def may_show_the_table(tap: Tap, access: CrewAccess) -> bool:
    """Whether to offer the button, which is for the crew's own people, and for a private crew only in its channels."""
    return access.level is not Level.ANYONE and tap.ctx.may_show(access.record)


@contextmanager
def copying(tap: Tap, record: CrewRecord, what: str) -> Iterator[Reply]:
    """Yields a public copy of the tapped page for a `with` block, or refuses. `what` is "recap" or "statement".

    The page is copied and not drawn again, since the books may have moved on while it was being read. It counts as
    shown from here on, so that a second tap is refused, unless the block fails.
    """
    if not tap.ctx.may_show(record):
        raise Refusal(f"**{{}}** plays in private, so its {what} is shown only in its own channels.", record.crew.name)
    tapped = tap.interaction.message
    if tapped is None or not tapped.embeds:
        raise Refusal(f"That page is gone. Press **{what.title()}** again.")
    page = ShownPage(tapped.id, tuple(tap.arguments))
    already_shown = tap.interaction.client.pages_shown
    if page in already_shown:
        raise Refusal("The table has been shown that page already.")

    original = tapped.embeds[0]
    copy = Embed(original.description or "", crew=record.crew.name, footer=original.footer.text)
    already_shown.append(page)
    try:
        yield recap.public_copy(record.id, tapped.content, copy, tap.ctx.user.name)
    except Exception:
        already_shown.remove(page)
        raise


def shown(tap: Tap, public_copy: Reply) -> PostAndRedraw:
    """Posts the copy, and takes the tapped button off the private page."""
    tapped = tap.interaction.message
    assert tapped
    other_controls = [control for control in controls_of(tapped) if verb_of(control.custom_id) != tap.verb]
    return PostAndRedraw(public_copy, NewRows(in_rows(other_controls)))
