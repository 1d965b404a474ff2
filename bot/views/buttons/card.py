"""The parts that cards share."""

from collections.abc import Mapping, Sequence

from bot.rules.refusal import Refusal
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
    lines = []
    blocked: dict[str, tuple[Refusal, list[ButtonSpec]]] = {}
    for spec, price in prices.items():
        if obstacle := spec.obstacle(crew):
            _, specs = blocked.setdefault(obstacle.worded(plain, with_advice=False), (obstacle, []))
            specs.append(spec)
        elif price:
            lines.append(f"**{spec.label}:** {price}.")
    return lines + [unavailable(specs, obstacle) for obstacle, specs in blocked.values()]


def unavailable(specs: Sequence[ButtonSpec], obstacle: Refusal) -> str:
    labels = listed([f"**{spec.label}**" for spec in specs])
    why = obstacle.worded(plain, with_advice=False).replace("**", "")
    return f"{labels} {'is' if len(specs) == 1 else 'are'} unavailable. {why}"
