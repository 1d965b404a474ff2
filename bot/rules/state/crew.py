"""A crew: everything the game remembers. It holds no Discord ids, so it can be exported and replayed."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import Field

from bot.rules.refusal import Stale
from bot.rules.state.house_rules import HouseRules, RowEdit
from bot.rules.state.matters import MATTERS, MatterKind
from bot.rules.state.model import Credits, Id, Score, SuggestionKey, Track, model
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
    Sentence,
    Thing,
)
from bot.rules.text import Name, Note

MAX_CHARACTERS = 30
MAX_CONTRACTORS = 30
MAX_OPEN = 200
MAX_USED_SUGGESTIONS = 500
_OUTLAWS_FROM = 5

T = TypeVar("T", bound=Thing)


@model
class ResistedArrest:
    """An arrest that the crew has resisted, and for which it can still be captured."""

    id: Id  # the arrest's
    sentence: Sentence  # what capture would lead to


@model
class Crew:
    """A crew's books. They are frozen, so each method that changes them returns a new crew."""

    name: Name
    debt: Score = 0
    outlaw: Score = 0
    creditor: Name | None = None
    policy: Note | None = None  # the creditor's one rule of their own
    purse: Credits = 0
    conditions: tuple[Condition, ...] = ()
    characters: tuple[Character, ...] = Field(default=(), max_length=MAX_CHARACTERS)
    contractors: tuple[Contractor, ...] = Field(default=(), max_length=MAX_CONTRACTORS)
    jobs: tuple[Job, ...] = ()
    fines: tuple[Fine, ...] = ()
    rewards: tuple[Reward, ...] = ()
    matters: tuple[Matter, ...] = ()
    leave: Leave | None = None
    resisted: ResistedArrest | None = None  # until the next Outlaw Check. Nothing waits on it, so it is no open thing
    house_rules: HouseRules = HouseRules()
    table_edits: tuple[RowEdit, ...] = ()
    used_suggestions: tuple[SuggestionKey, ...] = Field(default=(), max_length=MAX_USED_SUGGESTIONS)  # oldest first

    def score(self, track: Track) -> int:
        return self.debt if track == "debt" else self.outlaw

    def under(self, kind: ConditionKind) -> bool:
        """Whether the crew is under that condition, as in `crew.under("frozen")`."""
        return any(condition.kind == kind for condition in self.conditions)

    def open_matters(self, *kinds: MatterKind) -> list[Matter]:
        """Return the open matters of those kinds, oldest first."""
        return [matter for matter in self.matters if matter.kind in kinds]

    @property
    def are_outlaws(self) -> bool:
        """Whether the crew lives by shadow work, having no Debt to work off."""
        return self.debt == 0 and self.outlaw >= _OUTLAWS_FROM

    @property
    def present(self) -> list[Character]:
        """The characters who are not away."""
        return [character for character in self.characters if not character.away]

    @property
    def barred_ports(self) -> list[str]:
        return [condition.note for condition in self.conditions if condition.kind == "lockout" and condition.note]

    @property
    def chance_to_lie_low(self) -> Reward | None:
        """The oldest chance to lie low that the crew has earned, if it has any."""
        for reward in self.rewards:
            if reward.kind == "lie_low":
                return reward
        return None

    @property
    def open_things(self) -> list[OpenThing]:
        """Everything on the console but the roster, with the most pressing first."""
        unanswered = []
        lasting = []
        notes = []
        for matter in self.matters:
            if matter.kind == "note":
                notes.append(matter)
            elif MATTERS[matter.kind].lasting:
                lasting.append(matter)
            else:
                unanswered.append(matter)
        leave = [self.leave] if self.leave else []
        return [*unanswered, *lasting, *leave, *self.conditions, *self.fines, *self.jobs, *self.rewards, *notes]

    @property
    def open_in_pieces(self) -> list[OpenThing]:
        """The open things as people see them: broken gear is stored as one matter, and shown a piece at a time."""
        pieces = []
        for thing in self.open_things:
            pieces += pieces_of(thing)
        return pieces

    @property
    def open_count(self) -> int:
        """How many things count towards MAX_OPEN. Whatever cannot stack is left out, so one check adds at most one."""
        single_conditions = [condition for condition in self.conditions if condition.kind != "lockout"]
        single_kinds_of_matter = {matter.kind for matter in self.matters if MATTERS[matter.kind].single}
        return len(self.open_things) - len(single_conditions) - len(single_kinds_of_matter)

    @property
    def things(self) -> dict[str, Character | Contractor | OpenThing]:
        """Everything that the crew has, by id. The dict is built anew each time."""
        return {thing.id: thing for thing in self.all_things}

    @property
    def all_things(self) -> list[Character | Contractor | OpenThing]:
        return [*self.characters, *self.contractors, *self.open_things]

    def with_thing(self, thing: Thing) -> "Crew":
        """Return the crew with the thing added, or put in the place of the one that has its id."""
        things = self.things_in(thing.list_name)
        if any(old.id == thing.id for old in things):
            things = [thing if old.id == thing.id else old for old in things]
        else:
            things.append(thing)
        return self._with_list(thing.list_name, things)

    def without(self, thing: Thing) -> "Crew":
        others = [other for other in self.things_in(thing.list_name) if other.id != thing.id]
        return self._with_list(thing.list_name, others)

    def having_used(self, suggestion: str | None) -> "Crew":
        """Return the crew with that suggestion as the one most recently used. None changes nothing."""
        if suggestion is None:
            return self
        others = [key for key in self.used_suggestions if key != suggestion]
        used = (*others, suggestion)
        return replace(self, used_suggestions=used[-MAX_USED_SUGGESTIONS:])

    def with_settings_of(self, other: "Crew") -> "Crew":
        """Return this crew with the other's name, house rules and tables, which undo must leave as they are."""
        return replace(self, name=other.name, house_rules=other.house_rules, table_edits=other.table_edits)

    def things_in(self, list_name: str) -> list[Thing]:
        """Return a new list of the things in one field, such as "jobs". The leave counts as a list of one or none."""
        if list_name == "leave":
            return [self.leave] if self.leave else []
        return list(getattr(self, list_name))

    def _with_list(self, list_name: str, things: list[Thing]) -> "Crew":
        value: Any = things
        if list_name == "leave":  # the field is a single value, so a new leave replaces the old
            value = things[-1] if things else None
        return replace(self, **{list_name: value})


def pieces_of(thing: T) -> list[T]:
    """Split a matter of broken gear into one matter for each piece. Any other thing is its own only piece."""
    if isinstance(thing, Matter) and thing.gear:
        return [replace(thing, gear=(piece,)) for piece in thing.gear]
    return [thing]


def still_open(things: Iterable[T], thing_id: str) -> T:
    """Return the thing that a button names by id, or refuse if it has gone since the button was shown."""
    for thing in things:
        if thing.id == thing_id:
            return thing
    raise Stale
