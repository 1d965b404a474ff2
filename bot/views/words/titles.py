"""What an entry is called. None of this is escaped yet."""

from collections.abc import Iterable

from bot.rules.actions.checks import Check, check_name
from bot.rules.credits import cr
from bot.rules.state.entry import Entry
from bot.rules.state.events import (
    Added,
    Billed,
    Checked,
    Departed,
    Drawn,
    Gave,
    LoggedAction,
    Remarked,
    Removed,
    Rewound,
    Saved,
    Split,
)
from bot.rules.state.model import TRACKS
from bot.rules.state.things import Condition, Job, Leave, Named, Reward
from bot.service.catalog import REQUESTS
from bot.views.markup import clip


def title_of(entry: Entry) -> str:
    return _title(entry.action, entry.title)


def title_and_result(entry: Entry) -> str:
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
    title, rows = title_of(entry), entry.all(Drawn)
    result = f": {rows[-1].name}" if rows else ""
    if rewound := entry.first(Rewound):
        return f"{title} #{rewound.number}: {rewound_title(rewound)}"
    if check := entry.first(Checked):
        outcome = f"{check_name(check.track)} {verdict(check)}{result}"
        return outcome if entry.key == Check.key else f"{title} · {outcome}"
    if departed := entry.first(Departed):
        return f"{departed.name} {departed.fate}"
    detail = _detail(entry)
    return title + (result or (f": {detail}" if detail else ""))


def _detail(entry: Entry) -> str | None:
    saves = entry.all(Saved)
    if len(saves) == 1:
        return f"{saves[0].name} {verdict(saves[0])}"
    if saves:
        return f"{sum(not save.passed for save in saves)} of {len(saves)} quit"
    if Remarked(remark="paid_in_full") in entry.events:
        return "paid in full"
    for event in entry.events:
        match event:
            case Added(thing=Job(title=name) | Named(name=name)) | Removed(thing=Job(title=name) | Named(name=name)):
                return name
            case Added(thing=Leave() as leave):
                return leave.in_brief
    for track in TRACKS:
        if entry.moved(track):
            return f"{track.title()} is now {entry.score(track)}"
    for event in entry.events:
        match event:
            case Split(total=amount) | Billed(amount=amount) | Gave(amount=amount):
                return cr(amount)
            case Added(thing=Condition() | Reward() as thing) | Removed(thing=Condition() | Reward() as thing):
                return clip(thing.label, 80)
    return None


def _title(action: LoggedAction | None, stored: str | None) -> str:
    if stored:
        return stored
    if action is None or action.key not in REQUESTS:
        return "Entry"
    track = (action.arguments or {}).get("track")
    return REQUESTS[action.key].heading.format(check=check_name("outlaw" if track == "outlaw" else "debt")) or "Entry"


def _with_result(title: str, events: Iterable[object]) -> str:
    results = [event.name for event in events if isinstance(event, Drawn)]
    return f"{title} ({results[-1]})" if results else title
