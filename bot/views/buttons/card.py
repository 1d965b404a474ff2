"""The parts that cards share."""

from bot.rules.state.crew import Crew
from bot.service.use_cases.reports import CardData
from bot.views.buttons.spec import ButtonSpec, CardName
from bot.views.markup import plain
from bot.views.message import Button
from bot.views.verbs import Verb, custom_id


def link(data: CardData, label: str, card: CardName, subject: str = "") -> Button:
    return Button(label, custom_id(Verb.CARD, data.record.id, card, subject))


def step(data: CardData, spec: ButtonSpec) -> Button:
    """Leads to the button's own card, where its choices are."""
    assert spec.card
    return link(data, spec.label, spec.card)._replace(disabled=spec.obstacle(data.record.crew) is not None)


def cancel(data: CardData, card: CardName) -> Button:
    return link(data, "Cancel", card)


def priced(spec: ButtonSpec, crew: Crew, price: str | None) -> str:
    """Its price, or why it is unavailable. Nothing for a button that is available and has no price."""
    if obstacle := spec.obstacle(crew):
        return f"**{spec.label}** is unavailable. {obstacle.worded(plain, with_advice=False).replace('**', '')}"
    return f"**{spec.label}:** {price}." if price else ""
