"""Taking back one older entry, by playing the log again without it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.rules.catalog import is_quiet
from bot.rules.refusal import Refusal
from bot.rules.replay import Played, Replay
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Added, Billed, OwnShare, Removed, Rewound, Split
from bot.rules.state.seating import Seating


@dataclass(frozen=True)
class Log:
    """The end of a crew's log, from a point where the crew is known."""

    start: Crew
    entries: Mapping[int, Entry]  # oldest first
    undone: frozenset[int] = frozenset()  # by an undo or by a take back


class Replays(NamedTuple):
    """The same log played twice. Whatever differs between the two is what the entry accounts for."""

    number: int
    with_it: Replay
    without_it: Replay
    own_share: OwnShare | None = None

    def later(self) -> list[tuple[int, Played, Played]]:
        """Each entry that stands after it: its number, how it went with it, and how it goes without."""
        return [
            (number, self.with_it.played[number], played)
            for number, played in self.without_it.played.items()
            if number > self.number and number in self.with_it.played
        ]


class InTheWay(Exception):
    """A later entry could not have been made as it was."""

    def __init__(self, number: int, refusal: Refusal, *, either_way: bool) -> None:
        self.number, self.refusal = number, refusal
        self.either_way = either_way  # it cannot be played again even with nothing taken back


class _Gap(NamedTuple):
    """An entry that a replay leaves out."""

    number: int
    taken_back_at: int
    players_back: tuple[str, ...]
    own_share: OwnShare | None


def take_back(number: int, log: Log, seating: Seating, just_after: Crew | None = None) -> Replays:
    """An entry from 1.0.0 cannot be replayed, so it needs `just_after`: the crew as that entry left it."""
    earlier = _earlier_take_backs(log, seating)
    with_it = _replay(log, earlier, {number: just_after} if just_after else {})
    own_share = _own_share(log.entries[number], with_it, seating)
    this_one = _Gap(number, max(log.entries) + 1, players_back(log.entries[number], seating), own_share)
    replays = Replays(number, with_it, _replay(log, [*earlier, this_one], {}), own_share)
    _need_every_entry_allowed(replays, log)
    _need_the_sharers_known(replays, seating)
    return replays


def players_back(entry: Entry, seating: Seating) -> tuple[str, ...]:
    """The players who get a character back if the entry is taken back."""
    removed = [event.thing.id for event in entry.all(Removed)]
    return tuple(seating.played_by[character] for character in removed if character in seating.played_by)


def _own_share(entry: Entry, with_it: Replay, seating: Seating) -> OwnShare | None:
    """Taking back the adding of a character must not cost its player the shares that they had through it."""
    added = [event.thing.id for event in entry.all(Added) if event.thing.id in seating.played_by]
    if not added or (person := seating.played_by[added[0]]) not in seating.players:
        return None
    numbers = []
    for number, played in with_it.played.items():
        theirs = seating.characters_of(person, played.before)
        is_their_only_one = [character.id for character in theirs] == added
        if played.entry.sharers is not None and is_their_only_one and not theirs[0].away:
            numbers.append(number)
    return OwnShare(person=person, numbers=tuple(numbers))


def _earlier_take_backs(log: Log, seating: Seating) -> list[_Gap]:
    gaps = []
    for number, entry in log.entries.items():
        rewound = entry.first(Rewound)
        if rewound and rewound.direction == "take_back" and number not in log.undone:
            players = rewound.players_back
            if players is None:
                players = players_back(log.entries[rewound.number], seating)
            gaps.append(_Gap(rewound.number, number, players, rewound.own_share))
    return gaps


def _replay(log: Log, gaps: list[_Gap], known_results: Mapping[int, Crew]) -> Replay:
    replay, left_out = Replay(log.start), {gap.number for gap in gaps}
    for number, entry in log.entries.items():
        rewound = entry.first(Rewound)
        if number in left_out or (rewound and rewound.direction == "take_back"):
            continue
        if rewound:
            replay.undo_or_redo(rewound.number)
        elif number in known_results:
            replay.crew = known_results[number]
        elif number in log.undone:
            replay.play_undone(number, entry)
        else:
            replay.play(number, _with_its_sharers(number, entry, gaps))
    return replay


def _with_its_sharers(number: int, entry: Entry, gaps: list[_Gap]) -> Entry:
    """A player shares through their character or on their own sheet, and a take back can change which."""
    if entry.sharers is None:
        return entry
    sharers = list(entry.sharers)
    for gap in gaps:
        if gap.number < number < gap.taken_back_at:
            sharers = [person for person in sharers if person not in gap.players_back]
        if gap.own_share and number in gap.own_share.numbers and gap.own_share.person not in sharers:
            sharers.append(gap.own_share.person)
    return replace(entry, sharers=tuple(sharers))


def _need_every_entry_allowed(replays: Replays, log: Log) -> None:
    for number, refusal in replays.without_it.refused.items():
        either_way = number in replays.with_it.refused
        # Undo passes over taps, so the log can hold a tap on a character whose adding was then undone.
        is_a_stray_tap = either_way or number in replays.without_it.refused_before_an_undo
        if not (is_quiet(log.entries[number]) and is_a_stray_tap):
            raise InTheWay(number, refusal, either_way=either_way)


def _need_the_sharers_known(replays: Replays, seating: Seating) -> None:
    """A crew with no roster splits its own credits. A character who returns must not be given everyone's part."""
    crew = replays.without_it.crew
    has_other_players = seating.has_role or seating.without_a_character(crew)
    for number, played in replays.without_it.played.items():
        as_it_went = replays.with_it.played.get(number)
        gains_a_roster = as_it_went and not as_it_went.before.characters and played.before.characters
        if gains_a_roster and has_other_players and _was_left_to_the_table(played.entry):
            refusal = Refusal("It would have had to know who shared, and that was left to the table.")
            raise InTheWay(number, refusal, either_way=False)


def _was_left_to_the_table(entry: Entry) -> bool:
    split, bill = entry.first(Split), entry.first(Billed)
    return not entry.sharers and bool(split or (bill and bill.from_sheets))
