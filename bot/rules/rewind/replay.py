"""Playing logged actions again, with their own dice and ids. A roll that passed still passes."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from bot.rules.actions.catalog import ACTIONS
from bot.rules.dice import Dice
from bot.rules.engine.game import Action, Actor, perform
from bot.rules.refusal import Refusal, Stale
from bot.rules.rewind.undo import restored
from bot.rules.state.changes import changes
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Added, Changed, Checked, Event, Removed, Repeated, Saved, Split
from bot.rules.state.matters import MATTERS, STOPS
from bot.rules.state.model import from_data
from bot.rules.state.seating import Player, Seating
from bot.rules.state.things import Condition, Leave, Matter, Thing

_OTHER_DICE = "It would have taken other dice."


class Played(NamedTuple):
    """How one entry went in a replay. Its `events` are the replay's own, and may differ from those in `entry`."""

    entry: Entry
    action: Action
    before: Crew
    after: Crew
    events: list[Event]


class _BeforeAndAfter(NamedTuple):
    before: Crew
    after: Crew


class Replay:
    """A crew that plays logged entries in their order. If one is refused, that is noted and the replay goes on."""

    def __init__(self, crew: Crew) -> None:
        self.crew = crew
        # Entries are known by their numbers throughout.
        self.played: dict[int, Played] = {}  # the entries that were played and that the log has not undone
        self.refused: dict[int, Refusal] = {}
        self.refused_before_an_undo: set[int] = set()  # those refused between another entry and that entry's undo
        self._awaiting_undo: set[int] = set()
        self._last_change: dict[int, _BeforeAndAfter] = {}  # made by each entry, or by its latest undo or redo
        self._substitutes: dict[str, str] = {}  # the id of a thing that is missing, to the id of one just like it

    def play(self, number: int, entry: Entry) -> None:
        """Play an entry that the log has not undone."""
        try:
            played = self._perform(number, entry)
        except Refusal as refusal:
            self.refused[number] = refusal
            if self._awaiting_undo:
                self.refused_before_an_undo.add(number)
            return
        if played:
            self.played[number] = played

    def play_undone(self, number: int, entry: Entry) -> None:
        """Play an entry that the log goes on to undo. `undo_or_redo` reverses it when the replay gets that far.

        A player may have tapped Stress +1 between the entry and its undo. Undo keeps that tap, and what it comes to
        depends on where Stress stood then, so skipping the pair would give another total.
        """
        self._awaiting_undo.add(number)
        self._last_change[number] = _BeforeAndAfter(self.crew, self.crew)  # no change, in case it is refused
        with suppress(Refusal):  # an entry that was undone anyway must not stop a take back
            self._perform(number, entry)

    def undo_or_redo(self, number: int) -> None:
        """Reverse whatever that entry, or its latest undo or redo, did in this replay."""
        if number not in self._last_change:
            return
        self._awaiting_undo.discard(number)
        before, after = self._last_change[number]
        to_reverse = Entry(events=tuple(changes(before, after)))
        self._move_to(restored(self.crew, before, to_reverse), number)

    def _move_to(self, crew: Crew, number: int) -> None:
        """Go on with that crew, and remember the change as that entry's, so that it can be reversed."""
        self._last_change[number] = _BeforeAndAfter(self.crew, crew)
        self.crew = crew

    def _perform(self, number: int, entry: Entry) -> Played | None:
        """Run the entry's action with its recorded dice, and make the result this replay's crew.

        Returns None if the entry is not an action of the game. Adding a player is one such entry.
        """
        if entry.action is None or entry.action.key not in ACTIONS:
            return None
        if entry.action.arguments is None:
            raise Refusal("It was made by version 1.0.0, which kept too little to play it again.")

        self._choose_substitutes(entry)
        arguments = _with_ids_replaced(entry.action.arguments, self._substitutes)
        action = from_data(ACTIONS[entry.action.key], arguments)
        before = self.crew
        actor = _actor(before, entry, arguments)
        try:
            game = perform(before, action, _RecordedDice(number, entry), actor, _seating(entry))
        except Stale as stale:
            for thing in _things_acted_on(entry):
                if not self._has_it_or_a_substitute(thing):
                    raise Refusal("“{}” would not have been there.", thing.label) from None
            raise Refusal("It would have had nothing to act on.") from stale

        after = _with_recorded_ids(game.crew, game.events, entry)
        self._move_to(after, number)
        return Played(entry, game.action, before, after, game.events)

    def _choose_substitutes(self, entry: Entry) -> None:
        """Note a substitute, if there is one, for each thing that the entry acted on but this crew lacks.

        For example, if the entry paid a fine of 500cr that has been taken back, it can pay another fine of 500cr.
        """
        things = self.crew.things
        for thing in _things_acted_on(entry):
            if thing.id in things:
                self._substitutes.pop(thing.id, None)
            elif not self._has_it_or_a_substitute(thing):  # a substitute that an earlier entry used is kept
                substitute = _substitute_for(thing, self.crew)
                if substitute:
                    self._substitutes[thing.id] = substitute.id

    def _has_it_or_a_substitute(self, thing: Thing) -> bool:
        return self._substitutes.get(thing.id, thing.id) in self.crew.things


class _RecordedDice(Dice):
    """Dice that show what the entry rolled, against the scores that it rolled against, so that every verdict stands.

    They refuse an action that now rolls more dice, fewer dice or other dice than it did.
    """

    def __init__(self, number: int, entry: Entry) -> None:
        super().__init__(_RepeatableIds(number), replayed=entry.dice)
        self._recorded_sides = entry.sides
        self._recorded_targets = []
        for event in entry.events:
            if isinstance(event, Checked):
                self._recorded_targets.append(event.score)
            elif isinstance(event, Saved):
                self._recorded_targets.append(event.loyalty)

    def roll(self, sides: int) -> int:
        rolled_so_far = len(self.sides)
        if rolled_so_far >= len(self._recorded_sides) or self._recorded_sides[rolled_so_far] != sides:
            raise Refusal(_OTHER_DICE)
        return super().roll(sides)

    def number_to_beat(self, target: int) -> int:
        if self._recorded_targets:
            return self._recorded_targets.pop(0)
        return target

    def need_every_face_used(self) -> None:
        if len(self.sides) < len(self._recorded_sides):
            raise Refusal(_OTHER_DICE)


class _RepeatableIds:
    """A stand-in for chance that counts up from the entry's number. A replay draws on chance only for new ids.

    A replay can open a thing that the entry never did. That thing must get the same id in the next replay, since later
    entries may name it.
    """

    def __init__(self, number: int) -> None:
        self._last = number << 32  # far enough apart that no two entries share an id

    def randint(self, low: int, high: int, /) -> int:
        self._last += 1
        return self._last


def _actor(crew: Crew, entry: Entry, arguments: Mapping[str, Any]) -> Actor:
    """Return an actor who may do again what the entry did: they play every character that its arguments name."""
    character_ids = {character.id for character in crew.characters}
    return Actor(
        warden=entry.by != "player",
        player=entry.by in ("player", "both"),
        own=frozenset(text for text in _strings_in(arguments) if text in character_ids),
        replaying=True,
        # A split counts all the players with no character who shared, but may name only some of them.
        unnamed_shares=sum(split.others - len(split.players) for split in entry.all(Split)),
    )


def _seating(entry: Entry) -> Seating:
    """Return a seating in which the players who shared in the entry share again."""
    sharers = entry.sharers or ()
    return Seating(players={person: Player(share="yes") for person in sharers})


def _strings_in(data: Any) -> Iterator[str]:
    """Yield every string value in JSON data, however deeply it is nested."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        for item in data.values():
            yield from _strings_in(item)
    elif isinstance(data, list):
        for item in data:
            yield from _strings_in(item)


def _with_ids_replaced(data: Any, new_ids: Mapping[str, str]) -> Any:
    """Return a copy of JSON data in which every id that is a key of `new_ids` is replaced."""
    if isinstance(data, str):
        return new_ids.get(data, data)
    if isinstance(data, dict):
        return {key: _with_ids_replaced(item, new_ids) for key, item in data.items()}
    if isinstance(data, list):
        return [_with_ids_replaced(item, new_ids) for item in data]
    return data


def _with_recorded_ids(crew: Crew, replayed_events: list[Event], entry: Entry) -> Crew:
    """Give each thing that the replay has just opened the id that it had in the entry.

    Buttons and later entries know the thing by that id.
    """
    recorded_things = _things_opened(entry.events)
    for thing in _things_opened(replayed_events):
        ids_in_use = crew.things
        if thing.id not in ids_in_use:  # it has been given its id already, as when Consolidation came up twice
            continue
        for recorded in recorded_things:
            if _is_same_kind(recorded, thing) and recorded.id not in ids_in_use:
                crew = crew.without(thing).with_thing(replace(thing, id=recorded.id))
                break
    return crew


def _things_opened(events: Iterable[Event]) -> list[Thing]:
    """Return the things that the events added, or would have added if the crew had not had them already."""
    return [event.thing for event in events if isinstance(event, Added | Repeated)]


def _things_acted_on(entry: Entry) -> list[Thing]:
    """Return the things that the entry removed, and the open things that it changed."""
    return [event.thing for event in entry.events if isinstance(event, Removed | Changed) and event.thing]


def _substitute_for(missing: Thing, crew: Crew) -> Thing | None:
    """Return the crew's best match for a missing thing: one that differs only in its id, or else one that is alike."""
    things = crew.all_things
    for thing in things:
        if replace(thing, id=missing.id) == missing:
            return thing
    for thing in things:
        if _is_alike(thing, missing):
            return thing
    return None


def _is_alike(thing: Thing, other: Thing) -> bool:
    """Whether acting on one is as good as acting on the other.

    A crew has only one leave at a time, so any leave matches any other. Of things that it can have several of, such as
    fines, the labels must be the same.
    """
    if _is_the_only_one_of_its_kind(thing):
        return _is_same_kind(thing, other)
    return thing.list_name == other.list_name and thing.label == other.label


def _is_the_only_one_of_its_kind(thing: Thing) -> bool:
    """Whether a crew has just one such thing at a time."""
    if isinstance(thing, Condition):
        return thing.kind != "lockout"  # a crew can be barred from several ports
    if isinstance(thing, Matter):
        return MATTERS[thing.kind].single or thing.kind in STOPS  # a new bribe or arrest replaces the last
    return isinstance(thing, Leave)


def _is_same_kind(thing: Thing, other: Thing) -> bool:
    """Whether both are jobs, say, or both are bribes. Only conditions, rewards and matters have a `kind`."""
    return thing.list_name == other.list_name and getattr(thing, "kind", None) == getattr(other, "kind", None)
