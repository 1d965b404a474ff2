"""What an entry is called. None of this is escaped yet."""

from collections.abc import Iterable
from dataclasses import replace

from bot.rules.actions.checks import Check, check_name
from bot.rules.actions.debt import ReduceDebt
from bot.rules.actions.jobs import PayJob, ShadowJob
from bot.rules.actions.lasting import RemoveNote, ReplaceGear
from bot.rules.actions.law import TakeTicket
from bot.rules.actions.outlaw import AddOutlaw, ReduceOutlaw
from bot.rules.actions.purse import AddCredits
from bot.rules.actions.rewards import UseReward
from bot.rules.actions.roster import EditCharacter
from bot.rules.actions.warden import AddCondition, AddFine, AddReward, Dismiss, LiftCondition
from bot.rules.credits import cr
from bot.rules.state.entry import Entry
from bot.rules.state.events import (
    Added,
    Billed,
    Changed,
    Checked,
    Departed,
    Drawn,
    Gave,
    LoggedAction,
    Remarked,
    Removed,
    Rewound,
    Saved,
    Seated,
    Split,
)
from bot.rules.state.model import TRACKS
from bot.rules.state.things import Condition, Fine, Job, Leave, Matter, Named, Reward, Thing, gear_words
from bot.service.catalog import REQUESTS
from bot.views.markup import clip, listed

MAX_DETAIL = 80

_MOVES = (AddOutlaw.key, ReduceOutlaw.key, ReduceDebt.key)
_NAMES_ITS_THING = tuple(
    action.key for action in (AddCondition, AddFine, AddReward, Dismiss, LiftCondition, RemoveNote, UseReward)
)


def title_of(entry: Entry) -> str:
    return _title(entry.action, entry.title)


def title_of_action(action: LoggedAction) -> str:
    return _title(action, None)


def title_and_result(entry: Entry) -> str:
    if (rewound := entry.first(Rewound)) and rewound.direction == "take_back":
        return f"the taking back of #{rewound.number}"
    return _with_result(title_of(entry), entry.events)


def rewound_title(rewound: Rewound) -> str:
    """Of the entry that it undid or put back."""
    if rewound.had_taken_back is not None:
        return f"the taking back of #{rewound.had_taken_back}"
    return _with_result(_title(rewound.action, rewound.title), rewound.sheets)


def verdict(roll: Checked | Saved) -> str:
    return "passed" if roll.passed else "failed"


def headline(entry: Entry) -> str:
    """The whole result in one line, for a notification or for someone who has embeds turned off."""
    title, rows = title_of(entry), _row_names(entry.events)
    if rewound := entry.first(Rewound):
        return f"{title} #{rewound.number}: {rewound_title(rewound)}"
    if check := entry.first(Checked):
        outcome = f"{check_name(check.track)} {verdict(check)}{f': {rows}' if rows else ''}"
        return outcome if entry.key == Check.key else f"{title} · {outcome}"
    if departed := entry.first(Departed):
        return f"{departed.name} {departed.fate}"
    if any(added.thing.lie_low for added in entry.all(Added) if isinstance(added.thing, Leave)):
        title = "Lying low"
    if entry.key in _MOVES and not entry.title and Remarked(remark="paid_in_full") not in entry.events:
        return next((f"{track.title()} {rose_or_fell(by)}" for track in TRACKS if (by := entry.moved(track))), title)
    if _is_a_claim(entry.action) and (seated := entry.first(Seated)):
        return f"{title}: {seated.character}"
    detail = rows or _detail(entry)
    return f"{title}: {detail}" if detail else title


def rose_or_fell(by: int) -> str:
    return f"{'rose' if by > 0 else 'fell'} by {abs(by)}"


def subject_of(entry: Entry) -> Thing | None:
    """The thing that its headline names."""
    if entry.first(Checked) or entry.first(Drawn) or entry.first(Saved) or entry.first(Rewound):
        return None
    things = [event.thing for event in entry.events if isinstance(event, Added | Removed)]
    fitting: list[Thing] = [thing for thing in things if isinstance(thing, Job | Named | Leave)]
    if entry.key in _NAMES_ITS_THING:
        fitting += things
    return next(iter(fitting), None)


def named(thing: Thing) -> str:
    """To follow a colon, which most labels have too."""
    match thing:
        case Condition(note=str(note)) | Reward(note=str(note)):
            return f"{replace(thing, note=None).label} ({note})"
        case Job():
            return thing.title_and_worth
        case Matter(gear=gear) if gear:
            return f"{listed(gear_words(gear))} to replace"
    return thing.in_full


def names_its_amount(entry: Entry) -> bool:
    return not (entry.first(Checked) or subject_of(entry))


def _detail(entry: Entry) -> str | None:
    saves = entry.all(Saved)
    if len(saves) == 1:
        return f"{saves[0].name} {verdict(saves[0])}"
    if saves:
        return f"{sum(not save.passed for save in saves)} of {len(saves)} quit"
    if Remarked(remark="paid_in_full") in entry.events and not subject_of(entry):
        return "paid in full"
    match subject_of(entry):
        case Job(title=name) | Named(name=name):
            return name
        case Leave(where=where):
            return where
        case Fine(amount=amount) if entry.key == AddFine.key:
            return cr(amount)
        case Matter(kind="note", note=str(note)):
            return clip(note, MAX_DETAIL)
        case Thing() as thing:
            return clip(named(thing), MAX_DETAIL)
    for event in entry.events:
        match event:
            case Split() if entry.key in (PayJob.key, ShadowJob.key):
                pass
            case Changed(step=amount) if entry.key == AddCredits.key:
                return cr(amount)
            case Split(total=amount) | Billed(amount=amount) | Gave(amount=amount):
                return cr(amount)
            case Changed(thing=Fine(amount=amount)) if entry.key == TakeTicket.key:
                return cr(amount)
    return listed(replaced_gear(entry))


def replaced_gear(entry: Entry) -> list[str]:
    gone: set[str] = set()
    for event in entry.events if entry.key == ReplaceGear.key else ():
        match event:
            case Removed(thing=Matter(gear=gear)):
                gone |= set(gear)
            case Changed(field="gear", before=str(before), after=str(after)):
                gone |= set(before.split()) - set(after.split())
    return gear_words(gone)


def _title(action: LoggedAction | None, stored: str | None) -> str:
    if stored:
        return stored
    if action is None or action.key not in REQUESTS:
        return "Entry"
    if _is_a_claim(action):
        return "Character claimed"
    track = (action.arguments or {}).get("track")
    return REQUESTS[action.key].heading.format(check=check_name("outlaw" if track == "outlaw" else "debt")) or "Entry"


def _is_a_claim(action: LoggedAction | None) -> bool:
    """An edit that only gives the character a player."""
    arguments = action.arguments if action and action.key == EditCharacter.key else None
    return arguments is not None and arguments.keys() == {"target", "claim"} and bool(arguments["claim"])


def _with_result(title: str, events: Iterable[object]) -> str:
    return f"{title} ({rows})" if (rows := _row_names(events)) else title


def _row_names(events: Iterable[object]) -> str:
    """Only one row rolls again, so however long the chain there are two names at most."""
    return ", then ".join(list(dict.fromkeys(event.name for event in events if isinstance(event, Drawn)))[-2:])
