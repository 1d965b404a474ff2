"""One action in a crew's log."""

from collections.abc import Iterable
from typing import Literal, TypeVar

from pydantic import AwareDatetime

from bot.rules.state.events import (
    Billed,
    Changed,
    Decided,
    Event,
    LeftOut,
    LoggedAction,
    OnPaper,
    Rewound,
    Seated,
    Split,
)
from bot.rules.state.model import Count, Face, Id, Positive, Score, Track, model
from bot.rules.text import Name, Note

E = TypeVar("E")

# What someone is at the table. An admin who plays is "both".
Seat = Literal["warden", "player", "both"]


@model
class Entry:
    """One request, with the dice that it rolled and the events that came of it."""

    action: LoggedAction | None = None  # a log written by hand has none
    title: Name | None = None  # set only in format 1 or by hand. Other entries are titled when they are shown
    by: Seat | None = None  # a replay needs this, since some rules depend on who acts. Format 2 did not keep it
    at: AwareDatetime | None = None
    reason: Note | None = None
    dice: tuple[Face, ...] = ()
    sides: tuple[Positive, ...] = ()  # how many sides each of those dice has
    entered: Count = 0  # this many of the dice, from the first, were rolled at the table
    sharers: tuple[Id, ...] | None = None  # the players with no character who had a share in its credits
    debt: Score | None = None  # the standing afterwards
    outlaw: Score | None = None
    events: tuple[Event, ...] = ()
    imported: bool = False

    @property
    def key(self) -> str | None:
        """The key of the entry's request, such as "add_debt"."""
        return self.action.key if self.action else None

    def all(self, kind: type[E]) -> list[E]:
        """Return the entry's events of that class, in order."""
        return [event for event in self.events if isinstance(event, kind)]

    def first(self, kind: type[E]) -> E | None:
        """Return the entry's first event of that class, or None."""
        for event in self.events:
            if isinstance(event, kind):
                return event
        return None

    @property
    def people(self) -> set[str]:
        """The ids of everyone whom the entry's events name."""
        events = list(self.events)
        for rewound in self.all(Rewound):
            events += rewound.sheets
        people = set()
        for event in events:
            for person in _named_by(event):
                if person:
                    people.add(person)
        return people

    def score(self, track: Track) -> int | None:
        return self.debt if track == "debt" else self.outlaw

    def moved(self, track: Track) -> int:
        """Return how far the entry raised Debt or Outlaw. A fall is negative."""
        for change in self.all(Changed):
            if change.is_about_the_crew and change.field == track:
                return change.step
        return 0

    def name_after(self, change: Changed) -> str:
        """Return the name of the character or contractor in `change`: the new one, if this entry also renamed them."""
        for other in self.all(Changed):
            if other.field == "name" and other.subject == change.subject:
                return str(other.after)
        return change.subject or ""


def _named_by(event: Event) -> Iterable[str | None]:
    """Return the event's person ids. One is None where the event is about a character and not a person."""
    match event:
        case Seated(person=person) | LeftOut(person=person) | OnPaper(person=person):
            return [person]
        case Split(players=people) | Decided(people=people):
            return people
        case Billed(parts=parts):
            return [part.person for part in parts]
    return []
