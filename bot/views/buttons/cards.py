"""The private cards behind the console's Crew, Me and Warden buttons."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from bot.records import Logged
from bot.rules.actions.catalog import is_quiet
from bot.rules.refusal import NoChange, Refusal
from bot.service.access import Level
from bot.service.use_cases.card_data import CardData
from bot.views.buttons import crew_card, me_card, suggest_cards, warden_card
from bot.views.buttons.card_parts import unavailable
from bot.views.buttons.inputs import ButtonArgs
from bot.views.buttons.spec import CardName
from bot.views.markup import clip, plain
from bot.views.message import Button, Control, Part, Reply, in_rows
from bot.views.words import changes, events
from bot.views.words.titles import headline

_MAX_CONFIRMATION = 400  # characters


class Card(NamedTuple):
    """Who may open a card, and how it is drawn."""

    needs: Level
    draw: Callable[[CardData, ButtonArgs], list[Part]]  # the arguments say what the card is about, such as a character
    afterwards: CardName  # the card that is shown once one of this card's buttons has acted


CARDS: dict[CardName, Card] = {
    "crew": Card(Level.ANYONE, lambda data, _: crew_card.crew_card(data), "crew"),
    "borrow": Card(Level.PLAYER, lambda data, _: crew_card.borrow_card(data), "crew"),
    "take": Card(Level.PLAYER, lambda data, _: crew_card.take_outlaw_card(data), "crew"),
    "me": Card(Level.PLAYER, lambda data, args: me_card.me_card(data, args.subject), "me"),
    "warden": Card(Level.WARDEN, lambda data, _: warden_card.warden_card(data), "warden"),
    "call": Card(Level.WARDEN, lambda data, _: warden_card.call_card(data), "warden"),
    "dismiss": Card(Level.WARDEN, lambda data, _: warden_card.dismiss_card(data), "warden"),
    "more": Card(Level.WARDEN, lambda data, _: warden_card.more_card(data), "warden"),
    "jobs": Card(Level.WARDEN, lambda data, _: warden_card.jobs_card(data), "warden"),
    "suggest": Card(Level.WARDEN, lambda data, _: suggest_cards.suggest_card(data), "warden"),
    "suggestion": Card(Level.WARDEN, suggest_cards.suggestion_card, "warden"),
    "catches": Card(Level.WARDEN, suggest_cards.catches_card, "warden"),
}


def card(name: CardName, data: CardData, args: ButtonArgs, notice: Sequence[Part] = ()) -> Reply:
    """Draws a card under the crew's name. The `notice` goes at its top, and says how the last tap went."""
    crew_name = f"-# {plain(data.record.crew.name)}"
    text, *rest = CARDS[name].draw(data, args)
    assert isinstance(text, str), "every card opens with text"
    lines = [text, *_why_buttons_are_disabled(rest)]
    return Reply(layout=[crew_name, *notice, "\n".join(lines).strip(), *rest], private=True)


def _why_buttons_are_disabled(parts: Sequence[Part]) -> list[str]:
    buttons = [control for control in Reply(layout=parts).controls if isinstance(control, Button)]
    return unavailable(button.why_disabled for button in buttons if button.why_disabled)


def warning(refusal: Refusal, buttons: Sequence[Control]) -> list[Part]:
    """The notice for a button that was refused."""
    if isinstance(refusal, NoChange):
        return ["✅ Nothing was changed."]
    return [f"⚠️ {refusal.worded(plain)}", *in_rows(buttons)]


def in_secret(reply: Reply) -> list[Part]:
    """The notice for a secret check, which makes no entry for `confirmation` to word."""
    return [f"✅ In secret: {reply.text}"]


def in_private(reply: Reply) -> list[Part]:
    """The notice for a change that makes no entry, such as a new catch."""
    return [f"✅ {reply.text}"]


def confirmation(logged: Logged, names: Mapping[str, str]) -> list[Part]:
    """The notice for a button that acted, since its public result may be off the screen."""
    entry = logged.entry
    if is_quiet(entry):  # it has no public result, so the notice gives the details
        details = [*changes.changed(entry), *events.story(entry, names)]
        summary = clip(" · ".join(details), _MAX_CONFIRMATION)
    else:
        summary = plain(headline(entry))
    return [f"✅ #{logged.number} {summary}"]
