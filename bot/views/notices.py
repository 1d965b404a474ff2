"""Short private messages. They need no embed, so everyone can read them."""

from collections.abc import Mapping
from contextlib import suppress

from bot.errors import Damaged, InDoubt, Unavailable, Unreadable
from bot.records import Home, Logged
from bot.rules.actions.catalog import is_quiet
from bot.rules.engine.request import MAX_OFFERS
from bot.rules.refusal import Refusal
from bot.service.questions import StoredQuestion
from bot.service.use_cases.catches import CatchChanged
from bot.views.buttons.controls import offer_buttons
from bot.views.markup import clip, plain
from bot.views.message import Button, Reply, in_rows
from bot.views.words import changes, events
from bot.views.words.titles import headline

_COULD_NOT_DRAW = "-# The bot could not draw this as usual. Reference for its host: `{}`"


def notice(text: str) -> Reply:
    return Reply(clip(text, 1800), private=True)


def refused(refusal: Refusal, *more: Button) -> Reply:
    """The refusal in words, with a button for each answer if it is a question, and any `more` buttons."""
    offers = offer_buttons(refusal.offers) if isinstance(refusal, StoredQuestion) else []
    buttons = [*more, *offers] if refusal.may_be_a_typo else [*offers, *more]
    text = clip(refusal.worded(plain), 1800)
    return Reply(text, rows=in_rows(buttons[:MAX_OFFERS]), private=True)


def answered(label: str) -> Reply:
    """What replaces a question once the button with that label has answered it."""
    if label:
        return notice(f"-# Answered: {plain(label)}")
    return notice("-# Answered")


def catch_changed(change: CatchChanged) -> Reply:
    title = plain(change.job.title)
    if change.is_removed:
        return notice(f"**{title}** has no catch now.")
    return notice(f"The catch of **{title}** is saved, under **Catches**. The table is told nothing.")


def posted_at_home(home: Home, *, posted: bool) -> str:
    """A footnote for a reply outside the crew's channels, which says whether the result reached its home."""
    channel = f"<#{home.channel_id}>"
    if posted:
        return f"-# The table sees this in {channel}"
    return f"-# I cannot post in {channel}, so tell the table"


def role_not_pinged(role_id: int, *, can_be_mended: bool) -> str:
    """A footnote for a crew with `pings`. Nothing mends a role that is @everyone, or that the bot cannot find."""
    if can_be_mended:
        setting = "**Allow anyone to @\u200bmention this role**"
        return f"-# I cannot ping <@&{role_id}> until an admin turns on {setting} in its settings."
    return "-# I cannot ping the crew's role, so only players who were added or have played are pinged."


def upload_failed() -> Reply:
    return notice("The upload to Discord failed. If the file or picture has not arrived, ask for it again.")


def unavailable(error: Unavailable) -> Reply:
    """What to say when the database has failed."""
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
    """What to say after a bug. The `reference` finds it in the host's log."""
    return notice(
        "Sorry, something broke on the bot's side. Check `/log` before trying again, "
        f"and give whoever hosts the bot this reference: `{reference}`"
    )


def in_plain_text(crew_name: str, logged: Logged, names: Mapping[str, str], reference: str) -> Reply:
    """The fallback for a change that was saved, but whose usual reply could not be drawn."""
    entry = logged.entry
    lines = [f"**{plain(crew_name)}**: entry #{logged.number} is saved."]
    # The bug that broke the usual reply may strike here too. The lines made before it are still worth sending.
    with suppress(Exception):
        lines.append(f"**{plain(headline(entry))}**")
        lines += events.story(entry, names)
        lines += changes.changed(entry)
    text = clip("\n".join(lines), 1700)
    footnote = _COULD_NOT_DRAW.format(reference)
    return Reply(f"{text}\n{footnote}", private=is_quiet(entry))


def deleted_in_plain_text(reference: str) -> Reply:
    """Like `in_plain_text`, for the deletion of a crew, which leaves no entry to put into words."""
    return Reply(f"**Crew deleted**\n{_COULD_NOT_DRAW.format(reference)}")
