"""The parts that cards share."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
from bot.service.use_cases.card_data import CardData
from bot.views.buttons.spec import ButtonSpec, CardName
from bot.views.markup import listed, plain
from bot.views.message import Button
from bot.views.verbs import Verb, custom_id


def link(data: CardData, label: str, card: CardName, subject: str = "", detail: object = "") -> Button:
    """A button that turns the message into another card."""
    arguments = [card, subject, detail] if detail else [card, subject]
    return Button(label, custom_id(Verb.CARD, data.record.id, *arguments))


def link_to_choices(data: CardData, spec: ButtonSpec) -> Button:
    """A link to the card that has the button's choices, as Borrow leads to Cash, Ship upgrade and the rest."""
    assert spec.card
    is_unavailable = spec.obstacle(data.record.crew) is not None
    return link(data, spec.label, spec.card)._replace(disabled=is_unavailable)


def cancel(data: CardData, card: CardName) -> Button:
    """A button that goes back to that card."""
    return link(data, "Cancel", card)


def prices_and_obstacles(crew: Crew, prices: Mapping[ButtonSpec, str | None]) -> list[str]:
    """A line with the price of each available button that has one, then a line for each reason why others are not."""
    lines = []
    blocked_by_reason: dict[str, list[ButtonSpec]] = defaultdict(list)
    for spec, price in prices.items():
        if obstacle := spec.obstacle(crew):
            blocked_by_reason[_reason(obstacle)].append(spec)
        elif price:
            lines.append(f"**{spec.label}:** {price}.")
    for reason, specs in blocked_by_reason.items():
        lines.append(_unavailable_because(specs, reason))
    return lines


def obstacles(crew: Crew, specs: Sequence[ButtonSpec]) -> list[str]:
    """A line for each reason why any of those buttons is unavailable."""
    return prices_and_obstacles(crew, dict.fromkeys(specs, None))


def unavailable(specs: Sequence[ButtonSpec], obstacle: Refusal) -> str:
    """A line that says that those buttons are unavailable, and why."""
    return _unavailable_because(specs, _reason(obstacle))


def _reason(obstacle: Refusal) -> str:
    return obstacle.worded(plain, with_advice=False)


def _unavailable_because(specs: Sequence[ButtonSpec], reason: str) -> str:
    labels = listed([f"**{spec.label}**" for spec in specs])
    verb = "is" if len(specs) == 1 else "are"
    without_bold = reason.replace("**", "")
    return f"{labels} {verb} unavailable. {without_bold}"
