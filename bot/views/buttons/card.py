"""The parts that cards share."""

from collections import defaultdict
from collections.abc import Mapping

from bot.rules.state.crew import Crew
from bot.service.use_cases.reports import CardData
from bot.views.buttons.spec import ButtonSpec, CardName
from bot.views.markup import listed, plain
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


def priced(crew: Crew, prices: Mapping[ButtonSpec, str | None]) -> list[str]:
    """The price of each button that is available, then each reason why others are not, once."""
    lines, blocked = [], defaultdict(list)
    for spec, price in prices.items():
        if obstacle := spec.obstacle(crew):
            blocked[obstacle.worded(plain, with_advice=False).replace("**", "")].append(f"**{spec.label}**")
        elif price:
            lines.append(f"**{spec.label}:** {price}.")
    return lines + [
        f"{listed(who)} {'is' if len(who) == 1 else 'are'} unavailable. {why}" for why, who in blocked.items()
    ]
