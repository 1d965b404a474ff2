"""Credits that players keep on paper. The books hold no such balance, so a take back adds up what they were told."""

from collections.abc import Iterable, Mapping, Sequence

from bot.rules.state.events import Billed, Drawn, Event, OnPaper, Rewound, Split


def on_paper(events: Iterable[Event]) -> int:
    """What those events put on the crew's sheets, between them."""
    total = 0
    for event in events:
        match event:
            case Split(into="sheets", characters=(), total=amount) | OnPaper(amount=amount):
                total += amount
            case Billed(from_sheets=True, payer=None, amount=amount):
                total -= amount
            case Rewound(sheets=sheets):
                total += -on_paper(sheets) if event.reverses_sheets else on_paper(sheets)
    return total


def knock_on(slip: int, told: Mapping[int, Sequence[Event]], replayed: Mapping[int, Sequence[Event]]) -> list[OnPaper]:
    """What other entries put on sheets only because of the slip, as when a bill finds the purse empty."""
    seizures = [number for number, events in replayed.items() if any(map(_is_a_seizure, events))]

    def since_the_last_seizure(log: Mapping[int, Sequence[Event]]) -> int:
        return sum(on_paper(events) for number, events in log.items() if number > max(seizures, default=0))

    amount = since_the_last_seizure(told) - since_the_last_seizure(replayed) - on_paper(told[slip])
    return [OnPaper(amount=amount)] if amount else []


def _is_a_seizure(event: Event) -> bool:
    return isinstance(event, Drawn) and event.effect == "final_notice"
