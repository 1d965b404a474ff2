"""What players keep only on paper. The books hold no such balance, so a take back adds up what they were told."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from bot.rules.state.events import Billed, Drawn, Event, OnPaper, Overstressed, Rewound, Spared, Split

Log = Mapping[int, Sequence[Event]]


def on_paper(events: Iterable[Event]) -> Counter[str | None]:
    """What those events put on each player's sheet, and under None on the crew's sheets between them."""
    totals: Counter[str | None] = Counter()
    for event in events:
        match event:
            case Split(players=players, each=int(each)) if players:
                totals.update(Counter[str | None](dict.fromkeys(players, each)))
            case Split(into="sheets", characters=(), total=amount):
                totals[None] += amount
            case Billed(from_sheets=True, payer=None, rest=rest):
                totals[None] -= rest
            case Billed(parts=parts):
                totals.update(on_paper(parts))
            case OnPaper(person=person, amount=amount):
                totals[person] += amount
            case Rewound(sheets=sheets):
                (totals.subtract if event.reverses_sheets else totals.update)(on_paper(sheets))
    return totals


def stats_lost(events: Iterable[Event]) -> Counter[str]:
    """To Stress past 20, by character."""
    lost: Counter[str] = Counter()
    for event in events:
        if isinstance(event, Overstressed) and not event.minimum:
            lost[event.name] += event.points
        elif isinstance(event, Rewound):
            (lost.subtract if event.reverses_sheets else lost.update)(stats_lost(event.sheets))
    return lost


def knock_on(slip: int, told: Log, replayed: Log) -> list[OnPaper | Overstressed]:
    """What other entries put on sheets only because of the slip, as when it changed how many share."""
    lost = stats_lost(event for number, events in told.items() if number != slip for event in events)
    lost.subtract(stats_lost(event for events in replayed.values() for event in events))
    stats = [Overstressed(name=name, points=points) for name, points in lost.items() if points]
    return [*_credits_knocked_on(slip, told, replayed), *stats]


def _credits_knocked_on(slip: int, told: Log, replayed: Log) -> list[OnPaper]:
    were, are = ({number: on_paper(events) for number, events in log.items()} for log in (told, replayed))
    found = []
    for who in dict.fromkeys(who for totals in (*were.values(), *are.values()) for who in totals):
        emptied_at = max((number for number in replayed if number != slip and _seizes(told[number], who)), default=0)
        was, is_now = (sum(totals[who] for n, totals in log.items() if n > emptied_at) for log in (were, are))
        if amount := was - is_now - were[slip][who]:
            found.append(OnPaper(person=who, amount=amount))
    return found


def _seizes(events: Sequence[Event], who: str | None) -> bool:
    is_final_notice = any(isinstance(event, Drawn) and event.effect == "final_notice" for event in events)
    return is_final_notice and Spared(person=who) not in events
