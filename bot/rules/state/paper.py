"""What players keep only on paper. The books have no such balance, so it is added up from the events."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from bot.rules.state.events import Billed, Event, OnPaper, Overstressed, Rewound, Split


class Holder(NamedTuple):
    """The owner of a paper sheet: a player with no character, or a character."""

    person: str | None = None  # by id
    character: str | None = None  # by name


WHOLE_CREW = Holder()  # everyone's sheets, between them


def on_paper(events: Iterable[Event]) -> Counter[Holder]:
    """Return the credits that those events put on each sheet, outside the books. A payment is negative."""
    totals: Counter[Holder] = Counter()
    for event in events:
        match event:
            case Split():
                totals.update(_shares_on_paper(event))
            case Billed(from_sheets=True):
                payer = Holder(character=event.payer) if event.payer else WHOLE_CREW
                totals[payer] -= event.rest
            case Billed():
                totals.update(on_paper(event.parts))
            case OnPaper():
                totals[Holder(event.person, event.character)] += event.amount
            case Rewound(reverses_sheets=True):
                totals.subtract(on_paper(event.sheets))
            case Rewound():
                totals.update(on_paper(event.sheets))
    return totals


def _shares_on_paper(split: Split) -> dict[Holder, int]:
    """Return the shares of a split that players wrote on their sheets, and that the books did not take in."""
    holders = [Holder(person=person) for person in split.players]
    if split.into == "sheets":
        holders += [Holder(character=name) for name in split.characters]
        if not holders:  # the bot does not know who shared, so the table split the total itself
            return {WHOLE_CREW: split.total}
    return dict.fromkeys(holders, split.each or 0)


def stats_lost(events: Iterable[Event]) -> Counter[str]:
    """Return the points of a Stat or Save that each character, by name, lost to Stress past 20."""
    lost: Counter[str] = Counter()
    for event in events:
        match event:
            case Overstressed(minimum=False):
                lost[event.name] += event.points
            case Rewound(reverses_sheets=True):
                lost.subtract(stats_lost(event.sheets))
            case Rewound():
                lost.update(stats_lost(event.sheets))
    return lost
