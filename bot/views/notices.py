"""Short private messages. They need no embed, so everyone can read them."""

from collections.abc import Mapping
from contextlib import suppress

from bot.errors import Damaged, InDoubt, Unavailable, Unreadable
from bot.records import Home, Logged
from bot.rules.catalog import is_quiet
from bot.rules.engine.request import MAX_OFFERS
from bot.rules.refusal import Refusal
from bot.service.questions import StoredQuestion
from bot.views.buttons.answers import offer_buttons
from bot.views.markup import clip, plain
from bot.views.message import Button, Reply, in_rows
from bot.views.words import changes, events
from bot.views.words.titles import headline

_UNDRAWN = "-# The bot could not draw this as usual. Reference for its host: `{}`"


def notice(text: str) -> Reply:
    return Reply(clip(text, 1800), private=True)


def refused(refusal: Refusal, *more: Button) -> Reply:
    offers = offer_buttons(refusal.offers) if isinstance(refusal, StoredQuestion) else []
    return Reply(clip(refusal.worded(plain), 1800), rows=in_rows([*offers, *more][:MAX_OFFERS]), private=True)


def answered(label: str) -> Reply:
    """What a question becomes."""
    return notice(f"-# Answered: {plain(label)}" if label else "-# Answered")


def posted_at_home(home: Home, *, posted: bool) -> str:
    where = f"<#{home.channel_id}>"
    return f"-# The table sees this in {where}" if posted else f"-# I cannot post in {where}, so tell the table"


def unavailable(error: Unavailable) -> Reply:
    match error:
        case InDoubt():
            return notice("The bot lost its database while saving that. Check `/log` in a minute before trying again.")
        case Unreadable():
            return notice(
                "That crew's books are damaged, so nothing was changed. Whoever hosts the bot can bring them back "
                "with `debtbot restore`. An admin can get what is stored with `/crew export`, or `/crew delete` it."
            )
        case Damaged():
            return notice(
                "The bot's database is damaged, so nothing was changed. "
                "Tell whoever hosts the bot: `debtbot restore` brings back a backup."
            )
    return notice(
        "The bot's database is busy, full or out of reach, so nothing was changed. "
        "Try again in a minute, and tell whoever hosts the bot if it keeps happening."
    )


def apology(reference: str) -> Reply:
    return notice(
        "Sorry, something broke on the bot's side. Check `/log` before trying again, "
        f"and give whoever hosts the bot this reference: `{reference}`"
    )


def in_plain_text(crew_name: str, logged: Logged, names: Mapping[str, str], reference: str) -> Reply:
    """A saved change whose reply could not be drawn. What failed there may fail here too."""
    entry, lines = logged.entry, [f"**{plain(crew_name)}**: entry #{logged.number} is saved."]
    with suppress(Exception):
        lines.append(f"**{plain(headline(entry))}**")
        lines += events.story(entry, names)
        lines += changes.changed(entry)
    sorry = _UNDRAWN.format(reference)
    return Reply(clip("\n".join(lines), 1700) + f"\n{sorry}", private=is_quiet(entry))


def deleted_in_plain_text(reference: str) -> Reply:
    """The one change that leaves no entry to word."""
    return Reply(f"**Crew deleted**\n{_UNDRAWN.format(reference)}")
