"""The parts that cards share."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from bot.rules.state.crew import Crew
from bot.service.use_cases.card_data import CardData
from bot.views.buttons.spec import ButtonSpec, CardName
from bot.views.markup import listed
from bot.views.message import Button, WhyDisabled
from bot.views.verbs import Verb, custom_id


def link(data: CardData, label: str, card: CardName, subject: str = "", detail: object = "") -> Button:
    """A button that turns the message into another card."""
    arguments = [card, subject, detail] if detail else [card, subject]
    return Button(label, custom_id(Verb.CARD, data.record.id, *arguments))


def link_to_choices(data: CardData, spec: ButtonSpec) -> Button:
    """A link to the card that has the button's choices, as Borrow leads to Cash, Ship upgrade and the rest."""
    assert spec.card
    return link(data, spec.label, spec.card).unavailable(spec.why_unavailable(data.record.crew))


def cancel(data: CardData, card: CardName) -> Button:
    """A button that goes back to that card."""
    return link(data, "Cancel", card)


def price_list(crew: Crew, prices: Mapping[ButtonSpec, str]) -> str:
    """A line with the price of each of those buttons that is available."""
    return "\n".join(f"**{spec.label}:** {price}." for spec, price in prices.items() if not spec.obstacle(crew))


def unavailable(whys: Iterable[WhyDisabled]) -> list[str]:
    """A line for each reason, which names the buttons that are unavailable because of it."""
    names_by_reason: dict[str, list[str]] = defaultdict(list)
    for why in dict.fromkeys(whys):
        names_by_reason[why.reason].append(f"**{why.name}**")

    lines = []
    for reason, names in names_by_reason.items():
        verb = "is" if len(names) == 1 else "are"
        without_bold = reason.replace("**", "")
        lines.append(f"{listed(names)} {verb} unavailable. {without_bold}")
    return lines
