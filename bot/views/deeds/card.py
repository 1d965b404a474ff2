"""The parts that cards share."""

from bot.rules.state.crew import Crew
from bot.service.use_cases.reports import CardData
from bot.views.deeds.deed import CardName, Deed
from bot.views.markup import plain
from bot.views.message import Button
from bot.views.verbs import Verb, custom_id


def link(data: CardData, label: str, card: CardName, subject: str = "") -> Button:
    return Button(label, custom_id(Verb.CARD, data.record.id, card, subject))


def step(data: CardData, deed: Deed) -> Button:
    """Leads to the deed's own card, where its choices are."""
    assert deed.card
    return link(data, deed.label, deed.card)._replace(disabled=deed.obstacle(data.record.crew) is not None)


def cancel(data: CardData, card: CardName) -> Button:
    return link(data, "Cancel", card)


def priced(deed: Deed, crew: Crew, price: str | None) -> str:
    """Its price, or why it is unavailable. Nothing for a deed that is available and has no price."""
    if obstacle := deed.obstacle(crew):
        return f"**{deed.label}** is unavailable. {obstacle.worded(plain, with_advice=False).replace('**', '')}"
    return f"**{deed.label}:** {price}." if price else ""
