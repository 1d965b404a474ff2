"""One action in a crew's log."""

from collections.abc import Iterable
from typing import Literal, TypeVar

from pydantic import AwareDatetime, JsonValue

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
from bot.rules.state.model import MAX_SCORE, Count, Face, Id, Positive, Score, Track, model
from bot.rules.text import Name, Note

E = TypeVar("E")

# What someone is at the table. An admin who plays is "both".
ActingAs = Literal["warden", "player", "both"]


@model
class Entry:
    """One request, with the dice that it rolled and the events that came of it."""

    action: LoggedAction | None = None  # a log written by hand has none
    title: Name | None = None  # set only in format 1 or by hand. Other entries are titled when they are shown
    by: ActingAs | None = None  # a replay needs this, since some rules depend on who acts. Format 2 did not keep it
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

    def argument(self, name: str) -> JsonValue:
        """Return one of the action's arguments, or None if it was not given or, as in format 1, not kept."""
        if self.action is None or self.action.arguments is None:
            return None
        return self.action.arguments.get(name)

    def number_given(self, name: str) -> int | None:
        argument = self.argument(name)
        return argument if isinstance(argument, int) else None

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
        """Return Debt or Outlaw as the entry left it, or None if it was written by hand and does not say."""
        score = self.debt if track == "debt" else self.outlaw
        if score is not None:
            return score
        change = self.change_to(track)
        if change and isinstance(change.after, int) and 0 <= change.after <= MAX_SCORE:
            return change.after
        return None

    def moved(self, track: Track) -> int:
        """Return how far the entry raised Debt or Outlaw. A fall is negative."""
        change = self.change_to(track)
        return change.step if change else 0

    def score_before(self, track: Track) -> int:
        """Return Debt or Outlaw as the entry found it. The result is in range even for a log written by hand."""
        score = (self.score(track) or 0) - self.moved(track)
        return min(max(score, 0), MAX_SCORE)

    def change_to(self, field: str) -> Changed | None:
        """Return the entry's change to a field of the crew's own, such as "creditor", if it made one."""
        for event in self.events:
            if isinstance(event, Changed) and event.field == field and event.is_about_the_crew:
                return event
        return None

    def name_after(self, change: Changed) -> str:
        """Return the name of the character or contractor in `change`: the new one, if this entry also renamed them."""
        for other in self.all(Changed):
            if other.field == "name" and other.subject and other.subject == change.subject:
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
