"""A crew: everything the game remembers. It holds no Discord ids, so it can be exported and replayed."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from pydantic import Field

from bot.rules.model import D20, Credits, Model, PortClass, Score, Stress, Track
from bot.rules.refusal import Refusal, Stale
from bot.rules.text import Name, RowText, name_key
from bot.rules.things import (
    Character,
    Condition,
    ConditionKind,
    Contractor,
    Fine,
    Job,
    Leave,
    Matter,
    MatterKind,
    Reward,
    Thing,
)

MAX_CHARACTERS = 30
MAX_CONTRACTORS = 30
MAX_OPEN = 200
PORT_CLASSES: tuple[PortClass, ...] = ("S", "A", "B", "C", "X")

T = TypeVar("T", bound=Thing)


class HouseRules(Model):
    leave_cost: Score = 1
    leave_checks_twice: bool = False
    stress_floors: tuple[Stress, Stress, Stress, Stress, Stress] = (2, 3, 4, 5, 6)  # in the order of PORT_CLASSES
    track_credits: bool = True
    players_enter_dice: bool = False
    borrowing: bool = True


class RowEdit(Model):
    table: Track
    roll: D20  # the row's lowest face
    name: Name
    text: RowText
    effect: Name | None = None  # the key of a stock row of the same table


class Crew(Model):
    name: Name
    debt: Score = 0
    outlaw: Score = 0
    creditor: Name | None = None
    purse: Credits = 0
    conditions: tuple[Condition, ...] = ()
    characters: tuple[Character, ...] = Field(default=(), max_length=MAX_CHARACTERS)
    contractors: tuple[Contractor, ...] = Field(default=(), max_length=MAX_CONTRACTORS)
    jobs: tuple[Job, ...] = ()
    fines: tuple[Fine, ...] = ()
    rewards: tuple[Reward, ...] = ()
    matters: tuple[Matter, ...] = ()
    leave: Leave | None = None
    house_rules: HouseRules = HouseRules()
    table_edits: tuple[RowEdit, ...] = ()

    def score(self, track: Track) -> int:
        return self.debt if track == "debt" else self.outlaw

    def under(self, kind: ConditionKind) -> bool:
        return any(condition.kind == kind for condition in self.conditions)

    def waiting(self, *kinds: MatterKind) -> list[Matter]:
        return [matter for matter in self.matters if matter.kind in kinds]

    @property
    def present(self) -> list[Character]:
        return [character for character in self.characters if not character.away]

    @property
    def open_things(self) -> list[Thing]:
        """Most pressing first."""
        leave = [self.leave] if self.leave else []
        return [*self.matters, *leave, *self.conditions, *self.fines, *self.jobs, *self.rewards]

    @property
    def open_count(self) -> int:
        """What counts towards MAX_OPEN. Whatever cannot stack is left out, so one check adds at most one."""
        single = sum(condition.kind != "lockout" for condition in self.conditions) + len(self.waiting("consolidation"))
        return len(self.open_things) - single

    def things(self) -> Iterator[Thing]:
        yield from self.characters
        yield from self.contractors
        yield from self.open_things

    def rewound_to(self, earlier: "Crew") -> "Crew":
        """Undo covers the game, not the crew's name or its house rules."""
        return earlier.but(name=self.name, house_rules=self.house_rules, table_edits=self.table_edits)


def still_open(things: Iterable[T], thing_id: str) -> T:
    """The subject of a button."""
    for thing in things:
        if thing.id == thing_id:
            return thing
    raise Stale


def pick(things: Iterable[T], typed: str, noun: str) -> T:
    """The thing someone chose from the suggestions or typed out. Of several that are alike, the oldest."""
    things, key = list(things), name_key(typed)
    found = (
        [thing for thing in things if thing.id == typed]
        or [thing for thing in things if name_key(thing.label) == key]
        or [thing for thing in things if any(alias and name_key(alias) == key for alias in thing.aliases)]
    )
    if not found:
        raise Refusal(f"The crew has no {noun} called **{{}}**. `/crew status` lists what it has.", typed)
    if any(thing.label != found[0].label for thing in found):
        raise Refusal(f"**{{}}** could mean more than one {noun}. Pick one from the suggestions.", typed)
    return found[0]
