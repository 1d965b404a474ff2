"""Show the table: posting in public what someone has been reading in private."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.delivery.bot_base import ShownPage
from bot.delivery.render import controls_of
from bot.delivery.response import PostAndRedraw
from bot.records import CrewRecord
from bot.rules.refusal import Refusal
from bot.rules.text import tidy
from bot.service.access import CrewAccess, Level
from bot.taps.tap import Tap
from bot.views.console import console_button
from bot.views.message import Embed, NewRows, Reply, Section, in_rows
from bot.views.verbs import verb_of


def may_show_the_table(tap: Tap, access: CrewAccess) -> bool:
    """Whether to offer the button, which is for the crew's own people, and for a private crew only in its channels."""
    return access.level is not Level.ANYONE and tap.ctx.may_show(access.record)


def need_showable(tap: Tap, record: CrewRecord, what_is: str) -> None:
    """`what_is` completes the refusal, as "recap is" does."""
    if not tap.ctx.may_show(record):
        raise Refusal(f"**{{}}** plays in private, so its {what_is} shown only in its own channels.", record.crew.name)


@contextmanager
def once(tap: Tap) -> Iterator[None]:
    """Counts the tapped page as shown, so that a second tap is refused, unless the `with` block fails."""
    assert tap.interaction.message
    page = ShownPage(tap.interaction.message.id, tuple(tap.arguments))
    already_shown = tap.interaction.client.pages_shown
    if page in already_shown:
        raise Refusal("The table has been shown that page already.")

    already_shown.append(page)
    try:
        yield
    except Exception:
        already_shown.remove(page)
        raise


def copy_of_the_page(tap: Tap) -> Reply:
    """The tapped page is copied and not drawn again, since the books may have moved on while it was being read."""
    tapped = tap.interaction.message
    if tapped is None or not tapped.embeds:
        raise Refusal("That page is gone. Open it again.")
    original = tapped.embeds[0]
    sections = [Section(field.name or "", field.value or "") for field in original.fields]
    return signed(
        tap, tapped.content, Embed(original.description or "", sections, original.author.name, original.footer.text)
    )


def signed(tap: Tap, heading: str, page: Embed) -> Reply:
    """The page as a public message, with the name of whoever shows it."""
    footer = f"Shown by {tidy(tap.ctx.user.name)}"
    if page.footer:
        footer += f" · {page.footer}"
    return Reply(heading, page._replace(footer=footer))


def copy_of_the_books(tap: Tap, record: CrewRecord, what: str) -> Reply:
    """A public copy of the tapped "recap" or "statement", with a button for the crew's console."""
    need_showable(tap, record, f"{what} is")
    tap.ctx.trail.shows_the_table = True
    return replace(copy_of_the_page(tap), rows=[[console_button(record.id)]])


def shown(tap: Tap, public_copy: Reply) -> PostAndRedraw:
    """Posts the copy, and takes the tapped button off the private page."""
    tapped = tap.interaction.message
    assert tapped
    other_controls = [control for control in controls_of(tapped) if verb_of(control.custom_id) != tap.verb]
    return PostAndRedraw(public_copy, NewRows(in_rows(other_controls)))
