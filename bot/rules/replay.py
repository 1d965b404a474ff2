"""Playing logged actions again, with their own dice, verdicts and ids."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from bot.rules.catalog import ACTIONS
from bot.rules.dice import Dice
from bot.rules.engine.game import Action, Actor, perform
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.changes import changes
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Added, Changed, Checked, Event, Removed, Repeated, Saved, Split
from bot.rules.state.matters import MATTERS, STOPS
from bot.rules.state.model import from_data
from bot.rules.state.seating import Player, Seating
from bot.rules.state.things import Condition, Leave, Matter, Thing
from bot.rules.undo import undone

_OTHER_DICE = "It would have taken other dice."


class Played(NamedTuple):
    """One entry, as it goes in a replay."""

    entry: Entry
    action: Action
    before: Crew
    after: Crew
    events: list[Event]


class Replay:
    """A crew that plays logged entries in their order. A refusal is noted, and the replay goes on."""

    def __init__(self, crew: Crew) -> None:
        self.crew = crew
        self.played: dict[int, Played] = {}  # the entries that stand, by number
        self.refused: dict[int, Refusal] = {}
        self.refused_before_an_undo: set[int] = set()  # those refused while an entry that was later undone still stood
        self._to_be_undone: set[int] = set()
        self._stand_ins: dict[str, str] = {}  # the id of a thing that is missing, to the id of one just like it
        self._last_steps: dict[int, tuple[Crew, Crew]] = {}  # by entry: before and after it, or its last undo or redo

    def play(self, number: int, entry: Entry) -> None:
        try:
            if played := self._perform(number, entry):
                self.played[number] = played
        except Refusal as refusal:
            self.refused[number] = refusal
            if self._to_be_undone:
                self.refused_before_an_undo.add(number)

    def play_undone(self, number: int, entry: Entry) -> None:
        """An entry that was later undone is replayed too, and so is its undo.

        Undo keeps any Stress taps made after the entry that it reverses, and the result depends on where Stress stood
        then, so skipping the pair would give another total.
        """
        self._to_be_undone.add(number)
        self._last_steps[number] = self.crew, self.crew
        with suppress(Refusal):  # the entry does not stand, so it is in nobody's way
            self._perform(number, entry)

    def undo_or_redo(self, number: int) -> None:
        """Reverse whatever that entry, or its last undo or redo, did in this replay."""
        if number not in self._last_steps:
            return
        self._to_be_undone.discard(number)
        now, (before, after) = self.crew, self._last_steps[number]
        self.crew = undone(now, before, Entry(events=tuple(changes(before, after))))
        self._last_steps[number] = now, self.crew

    def _perform(self, number: int, entry: Entry) -> Played | None:
        if entry.action is None or entry.action.key not in ACTIONS:
            return None  # registering, or letting someone in
        if entry.action.arguments is None:
            raise Refusal("It was made by version 1.0.0, which kept too little to play it again.")
        missing = self._find_stand_ins(entry)
        arguments = _with_ids(entry.action.arguments, self._stand_ins)
        action = from_data(ACTIONS[entry.action.key], arguments)
        actor = _actor(self.crew, entry, arguments)
        try:
            game = perform(self.crew, action, _RecordedDice(number, entry), actor, _seating(entry))
        except Stale as stale:
            if missing:
                raise Refusal("**{}** would not have been there.", missing[0].label) from None
            raise Refusal("It would have had nothing to act on.") from stale
        before, self.crew = self.crew, _with_recorded_ids(game.crew, game.events, entry)
        self._last_steps[number] = before, self.crew
        return Played(entry, game.action, before, self.crew, game.events)

    def _find_stand_ins(self, entry: Entry) -> list[Thing]:
        """Of two equal fines, paying either is the same. Returns what is missing and has no equal."""
        used = [event.thing for event in entry.events if isinstance(event, Removed | Changed) and event.thing]
        held, missing = self.crew.things, list[Thing]()
        for thing in used:
            if thing.id in held:
                self._stand_ins.pop(thing.id, None)
            elif self._stand_ins.get(thing.id) not in held:
                equal = [other for other in held.values() if replace(other, id=thing.id) == thing]
                if alike := equal or [other for other in held.values() if _is_alike(other, thing)]:
                    self._stand_ins[thing.id] = alike[0].id
                else:
                    missing.append(thing)
        return missing


class _RecordedDice(Dice):
    """Each die shows what it showed, against the score that it was rolled against."""

    def __init__(self, number: int, entry: Entry) -> None:
        super().__init__(_SameIds(number), replayed=entry.dice)
        self._recorded_sides = entry.sides
        rolls = (event for event in entry.events if isinstance(event, Checked | Saved))
        self._targets = (roll.score if isinstance(roll, Checked) else roll.loyalty for roll in rolls)

    def roll(self, sides: int) -> int:
        if self._recorded_sides[len(self.sides) :][:1] != (sides,):
            raise Refusal(_OTHER_DICE)
        return super().roll(sides)

    def against(self, target: int) -> int:
        return next(self._targets, target)

    def refuse_leftovers(self) -> None:
        if len(self.sides) < len(self._recorded_sides):
            raise Refusal(_OTHER_DICE)


class _SameIds:
    """What only a replay opens must have the same id in the next replay, since later entries may name it."""

    def __init__(self, number: int) -> None:
        self._last = number << 32

    def randint(self, low: int, high: int, /) -> int:
        self._last += 1
        return self._last


def _actor(crew: Crew, entry: Entry, arguments: Mapping[str, Any]) -> Actor:
    """Whoever acted for a character then may do so again."""
    return Actor(
        warden=entry.by != "player",
        player=entry.by in ("player", "both"),
        own=frozenset(_texts(arguments)) & {one.id for one in crew.characters},
        replaying=True,
        unnamed_shares=sum(split.others - len(split.players) for split in entry.all(Split)),
    )


def _seating(entry: Entry) -> Seating:
    """The players who shared then share again."""
    return Seating(dict.fromkeys(entry.sharers or (), Player(share="yes")))


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _texts(item)
    elif isinstance(data, str):
        yield data


def _with_ids(data: Any, ids: Mapping[str, str]) -> Any:
    if isinstance(data, dict):
        return {key: _with_ids(item, ids) for key, item in data.items()}
    return [_with_ids(item, ids) for item in data] if isinstance(data, list) else ids.get(data, data)


def _with_recorded_ids(crew: Crew, events: list[Event], entry: Entry) -> Crew:
    """What the entry opens, or finds open already, keeps the id that its buttons and later entries know it by."""
    recorded = [event.thing for event in entry.events if isinstance(event, Added | Repeated)]
    for new in (event.thing for event in events if isinstance(event, Added | Repeated)):
        old = next((old for old in recorded if _sort(old) == _sort(new) and old.id not in crew.things), None)
        if old and new.id in crew.things:
            crew = crew.without(new).with_thing(replace(new, id=old.id))
    return crew


def _sort(thing: Thing) -> tuple[str, str | None]:
    return thing.list_name, getattr(thing, "kind", None)


def _is_alike(one: Thing, other: Thing) -> bool:
    """Of what a crew has only one of, any will do."""
    match one:
        case Condition(kind=kind) if kind != "lockout":
            return _sort(one) == _sort(other)
        case Matter(kind=matter) if MATTERS[matter].single or matter in STOPS:
            return _sort(one) == _sort(other)
    return one.list_name == other.list_name and (isinstance(one, Leave) or one.label == other.label)
