"""Taking back one older entry, by playing the log again without it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from bot.rules.actions.catalog import is_quiet
from bot.rules.engine.naming import ById
from bot.rules.refusal import Refusal
from bot.rules.rewind.replay import Played, Replay
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Added, Billed, OwnShare, Removed, Rewound, Split
from bot.rules.state.seating import Seating


@dataclass(frozen=True)
class Log:
    """The end of a crew's log, from a point where the crew is known."""

    start: Crew  # the crew before the first of the entries
    entries: Mapping[int, Entry]  # by number, oldest first
    undone: frozenset[int] = frozenset()  # the numbers of the entries that are undone or taken back

    @cached_property
    def taken_back_at(self) -> dict[int, int]:
        """The number of each entry that is taken back, with that of its take back. One that was undone is left out."""
        found = {}
        for number, entry in self.entries.items():
            rewound = entry.first(Rewound)
            if rewound and rewound.direction == "take_back" and number not in self.undone:
                found[rewound.number] = number
        return found


class LaterEntry(NamedTuple):
    """An entry after the one that is taken back, as it goes with that one and without it."""

    number: int
    with_it: Played
    without_it: Played


class Replays(NamedTuple):
    """The same log played twice: with the entry that is taken back, and without it.

    Whatever differs between the two is that entry's doing.
    """

    number: int  # the entry that is taken back
    log: Log
    with_it: Replay
    without_it: Replay
    own_share: OwnShare | None = None

    @property
    def entry(self) -> Entry:
        """The entry that is taken back, as it was logged."""
        return self.log.entries[self.number]

    @property
    def taken_back(self) -> Played | None:
        """How the entry itself went. This is None for an entry from 1.0.0, which cannot be replayed."""
        return self.with_it.played.get(self.number)

    def later(self) -> list[LaterEntry]:
        """Return the later entries that both replays played, oldest first."""
        later = []
        for number, without_it in self.without_it.played.items():
            if number > self.number and number in self.with_it.played:
                later.append(LaterEntry(number, self.with_it.played[number], without_it))
        return later


class InTheWay(Exception):
    """The take back is impossible, because entry `number` would then have been refused."""

    def __init__(self, number: int, refusal: Refusal, *, either_way: bool) -> None:
        self.number = number
        self.refusal = refusal
        self.either_way = either_way  # that entry cannot be played again even without this take back


class _TakenBack(NamedTuple):
    """An entry that a replay leaves out, because this take back or an earlier one removes it."""

    number: int
    taken_back_at: int  # the number of the take back's own entry
    players_back: tuple[str, ...]  # the players who get a character back by it
    own_share: OwnShare | None


def take_back(number: int, log: Log, seating: Seating, just_after: Crew | None = None) -> Replays:
    """Play the log with that entry and without it. Raises InTheWay if a later entry depends on it.

    It is also raised if another entry that stands cannot be played again at all, such as one from 1.0.0.

    If the entry to take back is itself from 1.0.0, it needs `just_after`: the crew as that entry left it.
    """
    entry = log.entries[number]
    earlier_take_backs = _earlier_take_backs(log, seating)
    known_results = {number: just_after} if just_after else {}
    with_it = _replay(log, earlier_take_backs, known_results)

    own_share = _own_share(entry, with_it, seating)
    this_take_back = _TakenBack(
        number=number,
        taken_back_at=max(log.entries) + 1,
        players_back=players_regaining_a_character(entry, seating),
        own_share=own_share,
    )
    without_it = _replay(log, [*earlier_take_backs, this_take_back], known_results={})

    replays = Replays(number, log, with_it, without_it, own_share)
    _need_nothing_described(replays)
    _need_every_entry_allowed(replays)
    _need_the_sharers_known(replays, seating)
    return replays


def players_regaining_a_character(entry: Entry, seating: Seating) -> tuple[str, ...]:
    """Return the players who get a character back if the entry is taken back."""
    removed_ids = [removed.thing.id for removed in entry.all(Removed)]
    return tuple(seating.played_by[thing_id] for thing_id in removed_ids if thing_id in seating.played_by)


def _own_share(entry: Entry, with_it: Replay, seating: Seating) -> OwnShare | None:
    """If the entry added a player's character, return the entries in which they shared only through that character.

    Taking back the adding of Ada must not cost her player a part of the Paydays since. In those, the player shares on
    their own sheet instead.
    """
    claimed_ids = [added.thing.id for added in entry.all(Added) if added.thing.id in seating.played_by]
    if not claimed_ids:
        return None
    person = seating.played_by[claimed_ids[0]]
    if person not in seating.players:
        return None

    numbers = []
    for number, played in with_it.played.items():
        if played.entry.sharers is None:
            continue  # the entry does not record who shared
        characters = seating.characters_of(person, played.before)
        had_no_other_character = [character.id for character in characters] == claimed_ids
        if had_no_other_character and not characters[0].away:
            numbers.append(number)
    return OwnShare(person=person, numbers=tuple(numbers))


def _earlier_take_backs(log: Log, seating: Seating) -> list[_TakenBack]:
    """Return the entries that the log has already taken back, unless that take back was itself undone."""
    taken_back = []
    for number in log.taken_back_at.values():
        (rewound,) = log.entries[number].all(Rewound)
        players = rewound.players_back
        if players is None:  # format 3 did not store them
            players = players_regaining_a_character(log.entries[rewound.number], seating)
        taken_back.append(
            _TakenBack(number=rewound.number, taken_back_at=number, players_back=players, own_share=rewound.own_share)
        )
    return taken_back


def _replay(log: Log, taken_back: list[_TakenBack], known_results: Mapping[int, Crew]) -> Replay:
    """Play the log from its start, leaving out the entries that are taken back.

    An entry in `known_results` is not played: the replay goes on from the crew that is given for it.
    """
    replay = Replay(log.start)
    left_out = {taken.number for taken in taken_back}
    for number, entry in log.entries.items():
        if number in left_out:
            continue
        rewound = entry.first(Rewound)
        if rewound and rewound.direction == "take_back":
            continue  # leaving out the entry that it took back has already done its work
        if rewound:
            replay.undo_or_redo(rewound.number)
        elif number in known_results:
            replay.crew = known_results[number]
        elif number in log.undone:
            replay.play_undone(number, entry)
        else:
            replay.play(number, _with_its_sharers(number, entry, taken_back))
    return replay


def _with_its_sharers(number: int, entry: Entry, taken_back: list[_TakenBack]) -> Entry:
    """Return the entry with the players who would have shared in it on their own sheets, given those take backs.

    A player shares either through their character or on their own sheet, and a take back can change which.
    """
    if entry.sharers is None:
        return entry
    sharers = list(entry.sharers)
    for taken in taken_back:
        # A player whose character's death is taken back has been sharing through that character all along.
        if taken.number < number < taken.taken_back_at:
            sharers = [person for person in sharers if person not in taken.players_back]
        # A player whose character's adding is taken back has been sharing on their own sheet.
        own_share = taken.own_share
        if own_share and number in own_share.numbers and own_share.person not in sharers:
            sharers.append(own_share.person)
    return replace(entry, sharers=tuple(sharers))


def _need_nothing_described(replays: Replays) -> None:
    """Raise InTheWay for an entry that names or edits what the taken-back one opened, or that would land elsewhere.

    A replay lets a later entry pay one job in place of another just like it. An edit must never move in that way.
    """
    opened = {added.thing.id for added in replays.entry.all(Added)}
    for number, with_it, without_it in replays.later():
        target = with_it.action.target
        if not (with_it.action.describes and isinstance(target, ById)):
            continue
        if target.id in opened or target != without_it.action.target:
            refusal = Refusal("“{}” would not have been there.", with_it.before.things[target.id].label)
            raise InTheWay(number, refusal, either_way=False)


def _need_every_entry_allowed(replays: Replays) -> None:
    """Raise InTheWay for the first entry that is refused once the taken-back one is left out."""
    for number, refusal in replays.without_it.refused.items():
        either_way = number in replays.with_it.refused
        before_an_undo = number in replays.without_it.refused_before_an_undo
        if is_quiet(replays.log.entries[number]) and (either_way or before_an_undo):
            # Undo passes over taps, so the log can have a tap on a character whose adding was then undone.
            continue
        raise InTheWay(number, refusal, either_way=either_way)


def _need_the_sharers_known(replays: Replays, seating: Seating) -> None:
    """Raise InTheWay if a character who returns would be given everyone's share of a later entry.

    Say the only character died, and the table then split a Payday itself. With the death taken back, the books would
    pay it all to that character, since they never knew who else shared.
    """
    has_other_players = seating.has_role or bool(seating.without_a_character(replays.without_it.crew))
    if not has_other_players:
        return
    for number, without_it in replays.without_it.played.items():
        with_it = replays.with_it.played.get(number)
        if with_it is None:
            continue
        gains_a_roster = bool(without_it.before.characters) and not with_it.before.characters
        if gains_a_roster and _was_left_to_the_table(without_it.entry):
            refusal = Refusal("It would have had to know who shared, and that was left to the table.")
            raise InTheWay(number, refusal, either_way=False)


def _was_left_to_the_table(entry: Entry) -> bool:
    """Whether the entry had income or a bill for the players to divide, without recording who they were."""
    if entry.sharers:
        return False
    if entry.first(Split):
        return True
    bill = entry.first(Billed)
    return bill is not None and bill.from_sheets
