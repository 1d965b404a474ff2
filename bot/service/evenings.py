"""Cutting a log into evenings, and an evening into what is worth telling, for the recap and the wiki page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from bot.records import Logged
from bot.rules.actions.checks import CallCheck, Check
from bot.rules.actions.contractors import LoyaltySave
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

GAP = timedelta(hours=6)
MAX_LENGTH = 250  # entries, so that the cost of an evening does not grow with the log
ENOUGH_LINES = 4  # by post every action is an evening, so a recap reaches back until it has this many

_MAX_IN_A_SCENE = 4
_SCENES_OF_THEIR_OWN = (PayAtOffice.key, Dismiss.key, LiftCondition.key)
_CORRECTIONS = (SetDebt.key, SetOutlaw.key, CountAsReduced.key)


@dataclass(frozen=True)
class Reversal:
    """An earlier evening's entry was taken back, or put back."""

    number: int
    undone: bool
    by: Logged


Scene = list[Logged]  # something that happened, with the answers to it


@dataclass
class Evening:
    entries: Sequence[Logged]  # oldest first
    told: list[Scene | Reversal] = field(default_factory=list)

    @property
    def began(self) -> datetime | None:
        first = (told.by if isinstance(told, Reversal) else told[0] for told in self.told)
        return next((logged.entry.at for logged in (*first, *self.entries) if logged.entry.at), None)

    def standing(self, track: Track) -> tuple[int, int] | None:
        """At its start and at its end."""
        known = [(score, one.entry) for one in self.entries if (score := one.entry.score(track)) is not None]
        return (known[0][0] - known[0][1].moved(track), known[-1][0]) if known else None


def is_story(entry: Entry) -> bool:
    if entry.first(Rewound):
        return False
    if _is_bookkeeping(entry.key):
        return bool(corrections(entry))
    if entry.key in (Check.key, CallCheck.key, LoyaltySave.key, None):
        why = entry.reason or any(call.note for call in answered_calls(entry))
        return bool(why or entry.first(Drawn) or any(save.at_stake for save in entry.all(Saved)))
    return True


def corrections(entry: Entry) -> list[Changed]:
    """What an edit changed of the names and figures that the story tells."""
    arguments = REQUESTS[entry.key].corrects if entry.key in REQUESTS else ()
    fields = [argument.removeprefix("new_") for argument in arguments]
    return [change for change in entry.all(Changed) if change.field in fields]


def answered_calls(entry: Entry) -> list[Matter]:
    ended = [removed.thing for removed in entry.all(Removed)] if entry.key == Check.key else []
    return [thing for thing in ended if is_matter(thing, *CALLS.values())]


def runs(log: Iterable[Logged]) -> Iterator[list[Logged]]:
    """Each evening's entries, in the order that they are given, which may be backwards."""
    run: list[Logged] = []
    previous: datetime | None = None
    for logged in log:
        at = logged.entry.at
        if (at and previous and abs(at - previous) >= GAP) or len(run) == MAX_LENGTH:
            yield run
            run = []
        run.append(logged)
        previous = at or previous
    if run:
        yield run


def evening_of(entries: Sequence[Logged]) -> Evening:
    undone, reversals = _reversed_in(entries)
    evening, waiting = Evening(entries), dict[str, Scene]()
    for logged in entries:
        if reversal := reversals.get(logged.number):
            evening.told.append(reversal)
        if undone.get(logged.number) or logged.entry.first(Rewound) or _is_passed_over(logged.entry):
            continue
        scene = _scene_that_it_carries_on(logged, waiting, evening)
        if scene is None:
            evening.told.append(scene := [])
        scene.append(logged)
        for thing in (added.thing for added in logged.entry.all(Added) if _awaits_an_answer(added.thing)):
            waiting[thing.id] = scene
            if isinstance(thing, Matter):
                waiting[thing.kind] = scene
    evening.told = [one for one in evening.told if isinstance(one, Reversal) or _is_worth_telling(one)]
    return evening


def _is_worth_telling(scene: Scene) -> bool:
    return any(is_story(logged.entry) for logged in scene)


def _is_bookkeeping(key: str | None) -> bool:
    return key in REQUESTS and REQUESTS[key].bookkeeping and key not in _CORRECTIONS


def _may_be_story(action: LoggedAction | None) -> bool:
    """Going by the action alone, which is all that an undo keeps of its entry."""
    if action is None or not _is_bookkeeping(action.key):
        return True
    return any(argument in (action.arguments or {}) for argument in REQUESTS[action.key].corrects)


def _is_passed_over(entry: Entry) -> bool:
    """Even as part of a scene."""
    return _is_bookkeeping(entry.key) and not is_story(entry)


def _reversed_in(entries: Sequence[Logged]) -> tuple[dict[int, bool], dict[int, Reversal]]:
    """Whether each entry that the evening rewound ended up undone, and those from before it that it left changed."""
    marks: dict[int, list[tuple[bool, Logged]]] = {}
    for logged in entries:
        for rewound in logged.entry.all(Rewound):
            number = rewound.had_taken_back or rewound.number
            if rewound.had_taken_back or _may_be_story(rewound.action):
                marks.setdefault(number, []).append((rewound.undone[number], logged))
    earlier = (
        Reversal(n, *made[-1]) for n, made in marks.items() if n < entries[0].number and made[0][0] == made[-1][0]
    )
    return {n: made[-1][0] for n, made in marks.items()}, {reversal.by.number: reversal for reversal in earlier}


def _awaits_an_answer(thing: Thing) -> bool:
    match thing:
        case Matter(kind=kind):
            return not MATTERS[kind].lasting and kind != "note"
        case Condition(kind=kind):
            return kind == "lockout"
        case Format1Thing(was=list_name):
            return list_name == "leave"
    return isinstance(thing, Fine | Leave)


def _scene_that_it_carries_on(logged: Logged, waiting: dict[str, Scene], evening: Evening) -> Scene | None:
    entry, last = logged.entry, evening.told[-1] if evening.told else None
    if entry.key == AddCharacter.key and isinstance(last, list) and last[-1].entry.key == AddCharacter.key:
        return last if last[-1].undone == logged.undone and not (entry.reason or last[-1].entry.reason) else None
    scene = next((waiting[key] for key in _aimed_at(entry) if key in waiting), None)
    most = MAX_CONTRACTORS + 1 if entry.first(Saved) or entry.first(Kept) else _MAX_IN_A_SCENE
    is_apart = scene is None or len(scene) >= most or scene[-1].undone != logged.undone
    return None if is_apart or entry.key in _SCENES_OF_THEIR_OWN else scene


def _aimed_at(entry: Entry) -> list[str]:
    """Ids, or kinds of matter. It may also end other things by the way, which it does not answer."""
    arguments = (entry.action.arguments if entry.action else None) or {}
    target = arguments.get("matter") or arguments.get("target")
    named = target.get("id") if isinstance(target, dict) else target
    # Format 1 kept no arguments.
    ended = [removed.thing for removed in entry.all(Removed)] if entry.key == FinishLeave.key else answered_calls(entry)
    return [str(named), *(thing.id for thing in ended), *(save.matter for save in entry.all(Saved) if save.matter)]
