"""Cutting a log into evenings, and each evening into scenes, for the recap and the wiki page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

from bot.records import Logged
from bot.rules.actions.checks import CallCheck, Check
from bot.rules.actions.contractors import LoyaltySave
from bot.rules.actions.creditor import is_a_respelling
from bot.rules.actions.debt import CountAsReduced, SetDebt
from bot.rules.actions.law import PayAtOffice
from bot.rules.actions.leave import FinishLeave
from bot.rules.actions.outlaw import SetOutlaw
from bot.rules.actions.roster import AddCharacter
from bot.rules.actions.warden import Dismiss, LiftCondition
from bot.rules.state.crew import MAX_CONTRACTORS
from bot.rules.state.entry import Entry
from bot.rules.state.events import Added, Changed, Drawn, Kept, LoggedAction, Removed, Rewound, Saved
from bot.rules.state.matters import CALLS, MATTERS
from bot.rules.state.model import Track
from bot.rules.state.things import Condition, Fine, Format1Thing, Leave, Matter, Thing, is_matter
from bot.service.catalog import REQUESTS
from bot.service.story.what_stands import what_stands

GAP = timedelta(hours=6)  # a break this long ends an evening
MAX_ENTRIES = 250  # entries, so that the cost of an evening does not grow with the log
ENOUGH_LINES = 4  # in play by post every action is an evening, so evenings are gathered until they have this many

_MAX_IN_A_SCENE = 4
_ALWAYS_START_A_SCENE = (PayAtOffice.key, Dismiss.key, LiftCondition.key)
_SCORE_CORRECTIONS = (SetDebt.key, SetOutlaw.key, CountAsReduced.key)
_ROLLS = (Check.key, CallCheck.key, LoyaltySave.key)


@dataclass(frozen=True)
class Reversal:
    """An entry was undone or taken back, or was put back after that."""

    number: int  # the entry that was reversed
    undone: bool  # false if it was put back
    by: Logged  # the undo, redo or take back


Scene = list[Logged]  # something that happened and the answers to it, such as a failed check and the bribe it cost


class Standing(NamedTuple):
    """Debt or Outlaw at the start of an evening, and at its end."""

    start: int
    end: int


@dataclass
class Evening:
    """One sitting's entries, and what the recap tells of them."""

    entries: Sequence[Logged]  # oldest first
    parts: list[Scene | Reversal] = field(default_factory=list)  # its scenes, and its reversals of earlier evenings

    @property
    def began(self) -> datetime | None:
        """The time of the first thing that is told or, failing that, of the first entry that has a time."""
        openings = [part.by if isinstance(part, Reversal) else part[0] for part in self.parts]
        for logged in [*openings, *self.entries]:
            if logged.entry.at:
                return logged.entry.at
        return None

    def standing(self, track: Track) -> Standing | None:
        """Return None if no entry records that score, as in a log written by hand."""
        start: int | None = None
        end: int | None = None
        for logged in self.entries:
            score_after = logged.entry.score(track)
            if score_after is None:
                continue
            if start is None:
                start = logged.entry.score_before(track)
            end = score_after
        if start is None or end is None:
            return None
        return Standing(start, end)


def is_story(entry: Entry) -> bool:
    """Whether the entry would be told even if it stood alone."""
    if entry.first(Rewound):
        return False
    if _is_bookkeeping(entry.key):
        return bool(corrections(entry))
    if entry.key in _ROLLS or entry.key is None:  # an entry written by hand has no key
        return _has_a_consequence(entry) or _has_a_reason(entry)
    return True


def _has_a_reason(entry: Entry) -> bool:
    """Whether a reason was given, either with the entry or with a call that it answers."""
    return bool(entry.reason) or any(call.note for call in answered_calls(entry))


def _has_a_consequence(entry: Entry) -> bool:
    """Whether the roll drew a row of a table, or was a Loyalty save with something at stake."""
    return bool(entry.first(Drawn)) or any(save.at_stake for save in entry.all(Saved))


def corrections(entry: Entry) -> list[Changed]:
    """Return an edit's changes to names and figures that the story tells, such as a contractor's salary."""
    assert entry.key, "an edit has an action"
    if is_a_respelling(entry):
        return []
    # The argument `new_name` sets the field `name`.
    fields = [argument.removeprefix("new_") for argument in REQUESTS[entry.key].corrects]
    return [change for change in entry.all(Changed) if change.field in fields]


def answered_calls(entry: Entry) -> list[Matter]:
    """Return the Warden's calls for a check that this entry answered by rolling it."""
    if entry.key != Check.key:
        return []
    ended = [removed.thing for removed in entry.all(Removed)]
    return [thing for thing in ended if is_matter(thing, *CALLS.values())]


def split_into_evenings(log: Iterable[Logged]) -> Iterator[list[Logged]]:
    """Yield the entries of one evening at a time. The log may be oldest first or newest first, and keeps its order."""
    run: list[Logged] = []
    previous: datetime | None = None
    for logged in log:
        at = logged.entry.at
        follows_a_break = at is not None and previous is not None and abs(at - previous) >= GAP
        if follows_a_break or len(run) == MAX_ENTRIES:
            yield run
            run = []
        run.append(logged)
        if at is not None:
            previous = at
    if run:
        yield run


def gathered(evenings: Iterable[Evening]) -> Iterator[list[Evening]]:
    """Yield the evenings in groups, oldest first. Short ones are gathered until they tell as much as a full one."""
    short: list[Evening] = []
    for evening in evenings:
        if len(evening.parts) >= ENOUGH_LINES:
            if short:
                yield short
            short = []
            yield [evening]
        elif evening.parts:
            short.append(evening)
            if sum(len(other.parts) for other in short) >= ENOUGH_LINES:
                yield short
                short = []
    if short:
        yield short


def evening_of(entries: Sequence[Logged]) -> Evening:
    """Group one evening's entries, given oldest first, into scenes. What the evening itself undid is left out.

    So are scenes with no story, such as a check that passed and had no reason. If the evening reversed an entry of an
    earlier one, that is told as a `Reversal` among the scenes.
    """
    reversals = _reversals_in(entries)
    left_undone = {number for number, history in reversals.items() if history[-1].undone}
    of_earlier_evenings = _reversals_of_earlier_evenings(entries, reversals)

    parts: list[Scene | Reversal] = []
    waiting: dict[str, Scene] = {}  # the scene that opened each thing, so that its answer can join that scene
    to_tell = entries
    # Working the scores out again without the undone entries also drops every undo, redo and take back.
    # So it is skipped if one of those changed an earlier evening, and has to be told.
    if left_undone and not of_earlier_evenings:
        to_tell = _restated_without(entries, left_undone)
    for logged in to_tell:
        if logged.number in of_earlier_evenings:
            parts.append(of_earlier_evenings[logged.number])
        if logged.number in left_undone or _is_never_in_a_scene(logged.entry):
            continue
        if parts and isinstance(parts[-1], list) and _are_characters_added_together(parts[-1][-1], logged):
            scene = parts[-1]
        elif (answered_scene := _scene_answered_by(logged, waiting)) and _is_told_last(answered_scene, parts):
            scene = answered_scene
        else:
            scene = []
            parts.append(scene)
        scene.append(logged)
        for id_or_kind in _opened_by(logged.entry):
            waiting[id_or_kind] = scene
    return Evening(entries, [item for item in parts if _is_worth_telling(item)])


def _restated_without(entries: Sequence[Logged], left_undone: set[int]) -> list[Logged]:
    """Return the other entries as they would have gone, so that a job does not pay off Debt that was taken back."""
    marked = [logged._replace(undone=logged.number in left_undone) for logged in entries]
    undone_later = {logged.number for logged in entries if logged.undone}
    return [logged._replace(undone=logged.number in undone_later) for logged in what_stands(marked)]


def _is_worth_telling(item: Scene | Reversal) -> bool:
    if isinstance(item, Reversal):
        return True
    return any(is_story(logged.entry) for logged in item)


def _is_told_last(scene: Scene, parts: list[Scene | Reversal]) -> bool:
    """Whether nothing is told after the scene so far. An answer that joined it otherwise would be told too soon."""
    later = takewhile(lambda part: part is not scene, reversed(parts))
    return not any(_is_worth_telling(part) for part in later)


def _is_bookkeeping(key: str | None) -> bool:
    """Whether requests with that key are no part of the story. Correcting Debt or Outlaw counts as story."""
    return key in REQUESTS and REQUESTS[key].bookkeeping and key not in _SCORE_CORRECTIONS


def _may_be_story(action: LoggedAction | None) -> bool:
    """Guess `is_story` from the action alone, since an undo keeps only that of the entry that it reverses."""
    if action is None or not _is_bookkeeping(action.key):
        return True
    given = action.arguments or {}
    return any(argument in given for argument in REQUESTS[action.key].corrects)


def _is_never_in_a_scene(entry: Entry) -> bool:
    """Whether the entry is an undo, a redo, a take back, or bookkeeping that corrects nothing in the story."""
    if entry.first(Rewound):
        return True
    return _is_bookkeeping(entry.key) and not is_story(entry)


def _reversals_in(entries: Sequence[Logged]) -> dict[int, list[Reversal]]:
    """Return every reversal among the entries, oldest first, under the number of the entry that it reversed."""
    reversals: dict[int, list[Reversal]] = {}
    for logged in entries:
        for rewound in logged.entry.all(Rewound):
            if rewound.had_taken_back:
                number = rewound.had_taken_back  # undoing a take back puts back the entry that it took
            elif _may_be_story(rewound.action):
                number = rewound.number
            else:
                continue
            reversals.setdefault(number, []).append(Reversal(number, rewound.undone[number], by=logged))
    return reversals


def _reversals_of_earlier_evenings(
    entries: Sequence[Logged], reversals: dict[int, list[Reversal]]
) -> dict[int, Reversal]:
    """Return the reversals that left an earlier evening's entry changed, each under the number of its `by`."""
    lasting = {}
    for number, history in reversals.items():
        first = history[0]
        last = history[-1]
        is_from_an_earlier_evening = number < entries[0].number
        cancelled_out = first.undone != last.undone  # as when it was undone and then redone
        if is_from_an_earlier_evening and not cancelled_out:
            lasting[last.by.number] = last
    return lasting


def _opened_by(entry: Entry) -> Iterator[str]:
    """Yield the id of each thing that the entry left waiting for an answer.

    A matter's kind is yielded too, since a Loyalty save records only the kind of matter that it answers.
    """
    for added in entry.all(Added):
        if _awaits_an_answer(added.thing):
            yield added.thing.id
            if isinstance(added.thing, Matter):
                yield added.thing.kind


def _awaits_an_answer(thing: Thing) -> bool:
    match thing:
        case Matter(kind=kind):
            return not MATTERS[kind].lasting and kind != "note"
        case Condition(kind=kind):
            return kind == "lockout"
        case Format1Thing(was=list_name):
            return list_name == "leave"
    return isinstance(thing, Fine | Leave)


def _are_characters_added_together(previous: Logged, logged: Logged) -> bool:
    """Characters who are added one after another share a scene, unless one of them comes with a reason."""
    if previous.entry.key != AddCharacter.key or logged.entry.key != AddCharacter.key:
        return False
    if previous.entry.reason or logged.entry.reason:
        return False
    return previous.undone == logged.undone


def _scene_answered_by(logged: Logged, waiting: dict[str, Scene]) -> Scene | None:
    """Return the scene that opened what the entry answers, or None if the entry should start a scene of its own."""
    entry = logged.entry
    if entry.key in _ALWAYS_START_A_SCENE:
        return None
    scenes = [waiting[id_or_kind] for id_or_kind in _answered_by(entry) if id_or_kind in waiting]
    if not scenes:
        return None
    scene = scenes[0]
    if scene[-1].undone != logged.undone:  # a later evening reversed one of them, and not the other
        return None
    if len(scene) >= _longest_scene_for(entry):
        return None
    return scene


def _longest_scene_for(entry: Entry) -> int:
    """A Payroll Issue or a Headhunter needs room for its own entry, and for an answer from every contractor."""
    if entry.first(Saved) or entry.first(Kept):
        return MAX_CONTRACTORS + 1
    return _MAX_IN_A_SCENE


def _answered_by(entry: Entry) -> Iterator[str]:
    """Yield what the entry answers, such as the fine that it pays, so that both can be told in one scene.

    A thing is given by its id, but a Loyalty save knows only the kind of its matter, such as "payroll". A thing that
    the entry merely ends is left out, as when an arrest replaces a bribe that was never paid.
    """
    if entry.action and entry.action.arguments:
        arguments = entry.action.arguments
        target = arguments.get("matter") or arguments.get("target")
        if isinstance(target, dict):
            target = target.get("id")
        if target is not None:
            yield str(target)
    if entry.key == FinishLeave.key:
        # Version 1.0.0 logged no arguments, so the leave is known only by its removal.
        for removed in entry.all(Removed):
            yield removed.thing.id
    for call in answered_calls(entry):
        yield call.id
    for save in entry.all(Saved):
        if save.matter:
            yield save.matter
