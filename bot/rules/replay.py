"""Playing logged actions again with their own dice. Taking an entry back is replaying the rest without it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from bot.rules.catalog import ACTIONS, is_quiet
from bot.rules.dice import Dice
from bot.rules.engine.game import Actor, perform
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.changes import changes
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Added, Changed, Checked, Event, Removed, Repeated, Rewound, Saved, Split
from bot.rules.state.matters import MATTERS, STOPS
from bot.rules.state.model import from_data
from bot.rules.state.seating import Player, Seating
from bot.rules.state.things import Condition, Leave, Matter, Thing
from bot.rules.undo import undone

_OTHER_DICE = "It would have taken other dice."
_NONE: Mapping[int, Entry] = {}


class InTheWay(Exception):
    """An entry that could not have been made as it was."""

    def __init__(self, number: int, refusal: Refusal, *, regardless: bool) -> None:
        self.number, self.refusal = number, refusal
        self.regardless = regardless  # it cannot be played again with the slip in place either


class Replayed(NamedTuple):
    crew: Crew
    events: dict[int, list[Event]]  # of each entry, as it goes now


def without(slip: int, start: Crew, standing: Mapping[int, Entry], detours: Mapping[int, Entry] = _NONE) -> Replayed:
    """The crew at `start`, after all the entries but one.

    `detours` are the undos and redos, and what they left undone. They are played too, since a tap made on the way
    outlasts an undo only by its net effect.
    """
    replay, events = _Replay(start), {}
    log = dict(sorted({**standing, **detours}.items()))
    with_the_slip, moot = _refused(start, log, detours), set[int]()
    for number, entry in log.items():
        try:
            if number in detours:
                replay.take_detour(number, entry)
            else:
                events[number] = [] if number == slip else replay.play(number, entry)
        except Refusal as refusal:
            # Undo passes over taps, so the log can hold one on a character who was there only for a while.
            moot.update(with_the_slip)
            if not ((number in moot or replay.on_a_detour) and is_quiet(entry)):
                raise InTheWay(number, refusal, regardless=number in moot) from None
    return Replayed(replay.crew, events)


def _refused(start: Crew, log: Mapping[int, Entry], detours: Mapping[int, Entry]) -> Iterator[int]:
    replay = _Replay(start)
    for number, entry in log.items():
        try:
            (replay.take_detour if number in detours else replay.play)(number, entry)
        except Refusal:
            yield number


class _Replay:
    def __init__(self, crew: Crew) -> None:
        self.crew = crew
        self.on_a_detour: set[int] = set()  # entries that are in force now, and will be undone
        self._stand_ins: dict[str, str] = {}  # by the id of a thing that is missing, that of one just like it
        self._last_steps: dict[int, tuple[Crew, Crew]] = {}  # by entry: before and after it, or its last undo or redo

    def take_detour(self, number: int, entry: Entry) -> None:
        if (rewound := entry.first(Rewound)) is None:
            self.on_a_detour.add(number)
            self._last_steps[number] = self.crew, self.crew
            with suppress(Refusal):  # it is undone, so it stands in nobody's way
                self.play(number, entry)
        elif step := self._last_steps.get(rewound.number):
            self.on_a_detour.discard(rewound.number)
            now, (before, after) = self.crew, step
            self.crew = undone(now, before, Entry(events=tuple(changes(before, after))))
            self._last_steps[rewound.number] = now, self.crew

    def play(self, number: int, entry: Entry) -> list[Event]:
        if entry.action is None or entry.action.key not in ACTIONS:
            return []  # registering, or letting someone in
        if entry.action.arguments is None:
            raise Refusal("It was made by version 1.0.0, which kept too little to play it again.")
        missing = self._find_stand_ins(entry)
        arguments = _with_ids(entry.action.arguments, self._stand_ins)
        action = from_data(ACTIONS[entry.action.key], arguments)
        try:
            game = perform(
                self.crew,
                action,
                _RecordedDice(number, entry),
                _actor(self.crew, entry, arguments),
                Seating(dict.fromkeys(entry.sharers or (), Player(share="yes"))),
            )
        except Stale as stale:
            if missing:
                raise Refusal("**{}** would not have been there.", missing[0].label) from None
            raise Refusal("It would have had nothing to act on.") from stale
        before, self.crew = self.crew, _with_recorded_ids(game.crew, game.events, entry)
        self._last_steps[number] = before, self.crew
        return game.events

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
    return thing.shelf, getattr(thing, "kind", None)


def _is_alike(one: Thing, other: Thing) -> bool:
    """Of what a crew has only one of, any will do."""
    match one:
        case Condition(kind=kind) if kind != "lockout":
            return _sort(one) == _sort(other)
        case Matter(kind=matter) if MATTERS[matter].single or matter in STOPS:
            return _sort(one) == _sort(other)
    return one.shelf == other.shelf and (isinstance(one, Leave) or one.label == other.label)
