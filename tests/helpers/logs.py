"""Logs made in memory, which may be as old or as sparse as an imported one."""

from datetime import UTC, datetime, timedelta

from bot.records import Logged
from bot.rules.state.entry import Entry
from bot.rules.state.events import Changed, LoggedAction, Rewound

START = datetime(2026, 1, 2, 20, tzinfo=UTC)
SIX_HOURS = timedelta(hours=6)
SECOND = timedelta(seconds=1)


def entry(key, *events, given=None, at=START, **more):
    action = LoggedAction(key=key, arguments=given) if key else None
    return Entry(action=action, events=events, at=at, **more)


def change(field, before, after):
    return Changed(field=field, before=before, after=after)


def debt(key, before, after, *events, **more):
    """An entry that moved Debt."""
    return entry(key, change("debt", before, after), *events, debt=after, **more)


def rewind(direction, number, had_taken_back=None, action=None, **more):
    rewound = Rewound(direction=direction, number=number, had_taken_back=had_taken_back, action=action)
    return entry(direction, rewound, **more)


def log(*entries, undone=(), first=1):
    return [Logged(number, made, undone=number in undone) for number, made in enumerate(entries, first)]
