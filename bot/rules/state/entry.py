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

Seat = Literal["warden", "player", "both"]


@model
class Entry:
    action: LoggedAction | None = None  # a log written by hand has none
    title: Name | None = None  # only from format 1 or by hand. Other entries are titled when they are shown
    by: Seat | None = None  # some rules depend on it. Format 2 did not keep it
    at: AwareDatetime | None = None
    reason: Note | None = None
    dice: tuple[Face, ...] = ()
    sides: tuple[Positive, ...] = ()
    entered: Count = 0  # this many of the dice, from the first, were rolled at the table
    sharers: tuple[Id, ...] | None = None  # the players with no character who had a share in its credits
    debt: Score | None = None  # the standing afterwards
    outlaw: Score | None = None
    events: tuple[Event, ...] = ()
    imported: bool = False

    @property
    def key(self) -> str | None:
        return self.action.key if self.action else None

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def first(self, kind: type[E]) -> E | None:
        return next((event for event in self.events if isinstance(event, kind)), None)

    @property
    def people(self) -> set[str]:
        """The ids of everyone whom its events name."""
        events = [*self.events, *(event for rewound in self.all(Rewound) for event in rewound.sheets)]
        return {person for event in events for person in _named_by(event) if person}

    def score(self, track: Track) -> int | None:
        return self.debt if track == "debt" else self.outlaw

    def moved(self, track: Track) -> int:
        """How far it raised that score."""
        return next((one.step for one in self.all(Changed) if one.is_about_the_crew and one.field == track), 0)

    def name_after(self, change: Changed) -> str:
        """Of whoever on the roster it is about, whom this same entry may have renamed."""
        renamings = (one for one in self.all(Changed) if one.field == "name" and one.subject == change.subject)
        return next((str(one.after) for one in renamings), change.subject or "")


def _named_by(event: Event) -> Iterable[str | None]:
    match event:
        case Seated(person=person) | LeftOut(person=person) | OnPaper(person=person):
            return [person]
        case Split(players=people) | Decided(people=people):
            return people
        case Billed(parts=parts):
            return [part.person for part in parts]
    return []
