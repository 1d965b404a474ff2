"""The private cards behind the console's Crew, Me and Warden buttons."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from bot.records import Logged
from bot.rules.catalog import is_quiet
from bot.rules.refusal import NoChange, Refusal
from bot.service.access import Level
from bot.service.use_cases.reports import CardData
from bot.views.buttons import crew_card, me_card, warden_card
from bot.views.buttons.spec import CardName
from bot.views.markup import clip, plain
from bot.views.message import Control, Part, Reply, in_rows
from bot.views.words import changes, events
from bot.views.words.titles import headline

_MAX_CONFIRMED = 400


class Card(NamedTuple):
    needs: Level
    draw: Callable[[CardData, str], list[Part]]  # the string is the character that the card is about, if any
    home: CardName  # where it returns to once a button is done


CARDS: dict[CardName, Card] = {
    "crew": Card(Level.ANYONE, lambda data, _: crew_card.crew_card(data), "crew"),
    "borrow": Card(Level.PLAYER, lambda data, _: crew_card.borrow_card(data), "crew"),
    "take": Card(Level.PLAYER, lambda data, _: crew_card.take_outlaw_card(data), "crew"),
    "me": Card(Level.PLAYER, me_card.me_card, "me"),
    "warden": Card(Level.WARDEN, lambda data, _: warden_card.warden_card(data), "warden"),
    "call": Card(Level.WARDEN, lambda data, _: warden_card.call_card(data), "warden"),
    "dismiss": Card(Level.WARDEN, lambda data, _: warden_card.dismiss_card(data), "warden"),
    "more": Card(Level.WARDEN, lambda data, _: warden_card.more_card(data), "warden"),
}


def card(name: CardName, data: CardData, subject: str = "", notice: Sequence[Part] = ()) -> Reply:
    return Reply(layout=[f"-# {plain(data.record.crew.name)}", *notice, *CARDS[name].draw(data, subject)], private=True)


def warning(refusal: Refusal, buttons: Sequence[Control]) -> list[Part]:
    if isinstance(refusal, NoChange):
        return ["✅ Nothing was changed."]
    return [f"⚠️ {refusal.worded(plain)}", *in_rows(buttons)]


def in_secret(reply: Reply) -> list[Part]:
    """A secret check is the one result of a card that makes no entry."""
    return [f"✅ In secret: {reply.text}"]


def confirmation(logged: Logged, names: Mapping[str, str]) -> list[Part]:
    """The result may be off the screen, and a quiet action has none."""
    entry, said = logged.entry, plain(headline(logged.entry))
    if is_quiet(entry):
        said = clip(" · ".join([*changes.changed(entry), *events.story(entry, names)]), _MAX_CONFIRMED)
    return [f"✅ #{logged.number} {said}"]
