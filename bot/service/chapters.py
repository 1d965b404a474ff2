"""Cutting a log into evenings, for the recap and the wiki page."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from bot.records import Logged
from bot.rules.actions.checks import CallCheck, Check
from bot.rules.actions.contractors import LoyaltySave
from bot.rules.actions.warden import EditCrew
from bot.rules.state.events import Changed, Drawn, Rewound, Saved
from bot.service.catalog import REQUESTS

GAP = timedelta(hours=6)
ENOUGH_TO_TELL = 5  # by post every action is a gap, so a chapter reaches back until it has this many
MAX_LENGTH = 400  # entries, so that the cost of a chapter does not grow with the log


def is_story(logged: Logged) -> bool:
    """Whether the recap tells it."""
    entry = logged.entry
    if logged.undone or entry.all(Rewound):
        return False
    if entry.key == EditCrew.key:
        return any(change.field == "creditor" for change in entry.all(Changed))
    if entry.key in REQUESTS and REQUESTS[entry.key].bookkeeping:
        return False
    if entry.key in (Check.key, CallCheck.key, LoyaltySave.key, None):
        return bool(entry.reason or entry.first(Drawn) or any(save.at_stake for save in entry.all(Saved)))
    return True


def chapters(newest_first: Iterable[Logged]) -> Iterator[list[Logged]]:
    """The latest chapter first, each with its entries oldest first."""
    chapter: list[Logged] = []
    told = 0
    began: datetime | None = None
    for logged in newest_first:
        at = logged.entry.at
        is_gap = began is not None and at is not None and began - at >= GAP
        if (is_gap and told >= ENOUGH_TO_TELL) or len(chapter) == MAX_LENGTH:
            yield chapter[::-1]
            chapter, told = [], 0
        chapter.append(logged)
        told += is_story(logged)
        began = at or began
    if chapter:
        yield chapter[::-1]
