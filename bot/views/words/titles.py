"""What an entry is called. Nothing here is escaped, so callers pass it through `plain` where markup applies."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.rules.actions.checks import Check, check_name
from bot.rules.actions.contractors import DismissContractor
from bot.rules.actions.debt import ReduceDebt
from bot.rules.actions.jobs import ends_a_job
from bot.rules.actions.lasting import RemoveNote, ReplaceGear
from bot.rules.actions.law import TakeTicket
from bot.rules.actions.outlaw import AddOutlaw, ReduceOutlaw
from bot.rules.actions.purse import AddCredits
from bot.rules.actions.rewards import UseReward
from bot.rules.actions.roster import EditCharacter
from bot.rules.actions.unnamed import NameAgent, NameJob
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

MAX_DETAIL = 80  # characters of a thing's name or note in a headline

_ONLY_MOVES_A_SCORE = (AddOutlaw.key, ReduceOutlaw.key, ReduceDebt.key)
# The headline of these actions names whatever they added or removed, of any kind.
_NAMES_ITS_THING = tuple(
    action.key for action in (AddCondition, AddFine, AddReward, Dismiss, LiftCondition, RemoveNote, UseReward)
)


def title_of(entry: Entry) -> str:
    """The entry's short name, such as "Debt Check"."""
    return _title(entry.action, entry.title)


def title_of_action(action: LoggedAction) -> str:
    return _title(action, None)


def title_and_result(entry: Entry) -> str:
    """The entry's title with any rows that came up, such as "Debt Check (Frozen)"."""
    rewound = entry.first(Rewound)
    if rewound and rewound.direction == "take_back":
        return f"the taking back of #{rewound.number}"
    return _with_result(title_of(entry), entry.events)


def rewound_title(rewound: Rewound) -> str:
    """The title and result of the entry that was undone, redone or taken back."""
    if rewound.had_taken_back is not None:
        return f"the taking back of #{rewound.had_taken_back}"
    return _with_result(_title(rewound.action, rewound.title), rewound.sheets)


def verdict(roll: Checked | Saved) -> str:
    return "passed" if roll.passed else "failed"


def headline(entry: Entry) -> str:
    """The whole result in one line, for a notification or for someone who has embeds turned off."""
    title = title_of(entry)
    if rewound := entry.first(Rewound):
        return f"{title} #{rewound.number}: {rewound_title(rewound)}"
    if check := entry.first(Checked):
        outcome = _check_outcome(entry, check)
        if entry.key == Check.key:
            return outcome
        return f"{title} · {outcome}"
    if departed := entry.first(Departed):
        return f"{departed.name} {departed.fate}"
    if _starts_lying_low(entry):
        title = "Lying low"
    if entry.key in _ONLY_MOVES_A_SCORE and not entry.title and not _pays_off_the_debt(entry):
        return _score_moved(entry) or title
    seated = entry.first(Seated)
    if seated and _is_a_claim(entry.action):
        return f"{title}: {seated.character}"
    detail = _row_names(entry.events) or _detail(entry)
    if _pays_off_the_debt(entry):
        detail = f"{detail} · Debt paid in full" if detail else "paid in full"
    return f"{title}: {detail}" if detail else title


def rose_or_fell(step: int) -> str:
    verb = "rose" if step > 0 else "fell"
    return f"{verb} by {abs(step)}"


def subject_of(entry: Entry) -> Thing | None:
    """The thing that the entry's headline names, if any. The headline of a roll or an undo names none."""
    if entry.first(Checked) or entry.first(Drawn) or entry.first(Saved) or entry.first(Rewound):
        return None
    things = [event.thing for event in entry.events if isinstance(event, Added | Removed)]
    for thing in things:
        if isinstance(thing, Job | Named | Leave):
            return thing
    if things and entry.key in _NAMES_ITS_THING:
        return things[0]
    return None


def named(thing: Thing) -> str:
    """The thing's name for use after a colon: "Lockout (Tyr)", since its label, "Lockout: Tyr", would add a second."""
    match thing:
        case Condition(note=str(note)) | Reward(note=str(note)):
            return f"{replace(thing, note=None).label} ({note})"
        case Job():
            return thing.title_and_worth
        case Matter(gear=gear) if gear:
            return f"{listed(gear_words(gear))} to replace"
    return thing.in_full


def names_its_amount(entry: Entry) -> bool:
    """Whether the headline of an entry with a bill gives the amount. A check or a thing would take its place."""
    return entry.first(Checked) is None and subject_of(entry) is None


def _check_outcome(entry: Entry, check: Checked) -> str:
    """How the check went, such as "Debt Check failed: Frozen"."""
    outcome = f"{check_name(check.track)} {verdict(check)}"
    if rows := _row_names(entry.events):
        outcome += f": {rows}"
    return outcome


def _starts_lying_low(entry: Entry) -> bool:
    return any(isinstance(added.thing, Leave) and added.thing.lie_low for added in entry.all(Added))


def _pays_off_the_debt(entry: Entry) -> bool:
    return Remarked(remark="paid_in_full") in entry.events


def _score_moved(entry: Entry) -> str | None:
    """Which score moved and how far, such as "Outlaw rose by 2", or None if neither did."""
    for track in TRACKS:
        if step := entry.moved(track):
            return f"{track.title()} {rose_or_fell(step)}"
    return None


def _detail(entry: Entry) -> str:
    """What follows the title and a colon in the headline. It is empty if the title says everything."""
    if saves := entry.all(Saved):
        return _outcome_of_saves(saves)
    if subject := subject_of(entry):
        return _short_name(entry, subject)
    if name := name_given(entry):
        return name
    amount = _main_amount(entry)
    if amount is not None:
        return cr(amount)
    return listed(replaced_gear(entry))


def name_given(entry: Entry) -> str | None:
    """The name that the entry gave to a creditor's job or agent, if that is what it did."""
    if entry.key not in (NameJob.key, NameAgent.key):
        return None
    for change in entry.all(Changed):
        if change.field in ("title", "note"):
            return str(change.after)
    return None


def _outcome_of_saves(saves: Sequence[Saved]) -> str:
    if len(saves) == 1:
        return f"{saves[0].name} {verdict(saves[0])}"
    failed = [save for save in saves if not save.passed]
    return f"{len(failed)} of {len(saves)} quit"


def _short_name(entry: Entry, thing: Thing) -> str:
    """The thing as the entry's headline names it."""
    match thing:
        case Job(title=name) | Named(name=name):
            return name
        case Leave(where=where):
            return where
        case Fine(amount=amount) if entry.key == AddFine.key:  # the title already says that it is a fine
            return cr(amount)
        case Matter(kind="note", note=str(note)):
            return clip(note, MAX_DETAIL)
    return clip(named(thing), MAX_DETAIL)


def _main_amount(entry: Entry) -> int | None:
    """The credits that the entry is about, if any. A job is not about the Payday that comes with it."""
    for event in entry.events:
        match event:
            case Split(total=amount) if not ends_a_job(entry):
                return amount
            case Billed(amount=amount) | Gave(amount=amount):
                return amount
            case Changed(step=amount) if entry.key == AddCredits.key:
                return amount
            case Changed(thing=Fine(amount=amount)) if entry.key == TakeTicket.key:
                return amount
    return None


def replaced_gear(entry: Entry) -> list[str]:
    """The gear that the entry replaced, such as ["best armor"]. The list is empty for any other action."""
    if entry.key != ReplaceGear.key:
        return []
    replaced: set[str] = set()
    for event in entry.events:
        match event:
            case Removed(thing=Matter(gear=gear)):  # nothing is left to replace
                replaced |= set(gear)
            case Changed(field="gear", before=str(before), after=str(after)):  # some pieces are still broken
                replaced |= set(before.split()) - set(after.split())
    return gear_words(replaced)


def _title(action: LoggedAction | None, stored_title: str | None) -> str:
    """Only an old or hand-written entry has a stored title. Any other takes the heading of its action."""
    if stored_title:
        return stored_title
    if action is None or action.key not in REQUESTS:
        return "Entry"
    if _is_a_claim(action):
        return "Character claimed"
    arguments = action.arguments or {}
    if action.key == DismissContractor.key and arguments.get("fate"):
        return "Contractor removed"
    check = check_name("outlaw" if arguments.get("track") == "outlaw" else "debt")
    heading = REQUESTS[action.key].heading.format(check=check)
    return heading or "Entry"


def _is_a_claim(action: LoggedAction | None) -> bool:
    """Whether the action is an edit that does nothing but give a character a player."""
    if action is None or action.key != EditCharacter.key:
        return False
    arguments = action.arguments or {}
    return arguments.keys() == {"target", "claim"} and bool(arguments["claim"])


def _with_result(title: str, events: Iterable[object]) -> str:
    rows = _row_names(events)
    return f"{title} ({rows})" if rows else title


def _row_names(events: Iterable[object]) -> str:
    """The last two different rows that came up, such as "Consolidation, then Frozen"."""
    names = [event.name for event in events if isinstance(event, Drawn)]
    without_repeats = list(dict.fromkeys(names))
    return ", then ".join(without_repeats[-2:])
