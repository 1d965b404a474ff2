"""A crew: everything the game remembers. It holds no Discord ids, so it can be exported and replayed."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import Field

from bot.rules.refusal import Stale
from bot.rules.state.house_rules import HouseRules, RowEdit
from bot.rules.state.matters import MATTERS, MatterKind
from bot.rules.state.model import Credits, Score, Track, model
from bot.rules.state.things import (
    Character,
    Condition,
    ConditionKind,
    Contractor,
    Fine,
    Job,
    Leave,
    Matter,
    OpenThing,
    Reward,
    Thing,
)
from bot.rules.text import Name

MAX_CHARACTERS = 30
MAX_CONTRACTORS = 30
MAX_OPEN = 200

T = TypeVar("T", bound=Thing)


@model
class Crew:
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
    def barred_ports(self) -> list[str]:
        return [condition.note for condition in self.conditions if condition.kind == "lockout" and condition.note]

    @property
    def chance_to_lie_low(self) -> Reward | None:
        return next((reward for reward in self.rewards if reward.kind == "lie_low"), None)

    @property
    def open_things(self) -> list[OpenThing]:
        """Most pressing first."""
        leave = [self.leave] if self.leave else []
        lasting, notes = [matter for matter in self.matters if MATTERS[matter.kind].lasting], self.waiting("note")
        pressing = [matter for matter in self.matters if not MATTERS[matter.kind].lasting and matter.kind != "note"]
        return [*pressing, *lasting, *leave, *self.conditions, *self.fines, *self.jobs, *self.rewards, *notes]

    @property
    def open_in_pieces(self) -> list[OpenThing]:
        """As people see them: broken gear is stored as one matter, and shown a piece at a time."""
        return [piece for thing in self.open_things for piece in pieces_of(thing)]

    @property
    def open_count(self) -> int:
        """What counts towards MAX_OPEN. Whatever cannot stack is left out, so one check adds at most one."""
        single = sum(condition.kind != "lockout" for condition in self.conditions)
        return (
            len(self.open_things)
            - single
            - len({matter.kind for matter in self.matters if MATTERS[matter.kind].single})
        )

    @property
    def things(self) -> dict[str, Character | Contractor | OpenThing]:
        """By id."""
        return {thing.id: thing for thing in self.all_things}

    @property
    def all_things(self) -> list[Character | Contractor | OpenThing]:
        return [*self.characters, *self.contractors, *self.open_things]

    def with_thing(self, thing: Thing) -> "Crew":
        """Adds the thing, or replaces the one with its id."""
        held = self.things_in(thing.list_name)
        if all(old.id != thing.id for old in held):
            return self._with_list(thing.list_name, [*held, thing])
        return self._with_list(thing.list_name, [thing if old.id == thing.id else old for old in held])

    def without(self, thing: Thing) -> "Crew":
        return self._with_list(thing.list_name, [old for old in self.things_in(thing.list_name) if old.id != thing.id])

    def with_settings_of(self, other: "Crew") -> "Crew":
        """Undo covers the game, not the crew's name, its house rules or its tables."""
        return replace(self, name=other.name, house_rules=other.house_rules, table_edits=other.table_edits)

    def things_in(self, list_name: str) -> list[Thing]:
        if list_name == "leave":
            return [self.leave] if self.leave else []
        return list(getattr(self, list_name))

    def _with_list(self, list_name: str, things: list[Thing]) -> "Crew":
        changed: dict[str, Any] = {list_name: next(reversed(things), None) if list_name == "leave" else things}
        return replace(self, **changed)


def pieces_of(thing: T) -> list[T]:
    if isinstance(thing, Matter) and thing.gear:
        return [replace(thing, gear=(piece,)) for piece in thing.gear]
    return [thing]


def still_open(things: Iterable[T], thing_id: str) -> T:
    """The subject of a button."""
    for thing in things:
        if thing.id == thing_id:
            return thing
    raise Stale
