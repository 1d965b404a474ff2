"""The private cards behind the console's Crew, Me and Warden buttons."""

from collections.abc import Callable
from typing import NamedTuple

from bot.service.access import Level
from bot.service.use_cases.reports import CardData
from bot.views.buttons import crew_card, me_card, warden_card
from bot.views.buttons.spec import CardName
from bot.views.markup import plain
from bot.views.message import Part, Reply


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


def card(name: CardName, data: CardData, subject: str = "", notice: str | None = None) -> Reply:
    heading = f"-# {plain(data.record.crew.name)}" + (f"\n⚠️ {notice}" if notice else "")
    return Reply(layout=[heading, *CARDS[name].draw(data, subject)], private=True)
