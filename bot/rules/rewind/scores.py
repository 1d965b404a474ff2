"""Where a logged action would have taken Debt or Outlaw from another starting point.

A take back finds that by playing the log again, from a crew that was saved. A chart has only the log, so it needs the
arithmetic alone. `tests/properties/test_statement.py` checks that the two agree.
"""

from bot.rules.actions.debt import SetDebt
from bot.rules.actions.jobs import NEW_IDENTITY_OUTLAW, PayJob
from bot.rules.actions.law import PayAtOffice, PayNow, ResistArrest
from bot.rules.actions.leave import LYING_LOW, FinishLeave
from bot.rules.actions.outlaw import AddOutlaw, SetOutlaw, TakeOutlaw
from bot.rules.state.entry import Entry
from bot.rules.state.events import LeftOver, Remarked, Removed
from bot.rules.state.model import MAX_SCORE, Track
from bot.rules.state.things import Leave

CORRECTIONS: dict[Track, str] = {"debt": SetDebt.key, "outlaw": SetOutlaw.key}


def score_after(entry: Entry, track: Track, before: int, *, moved: int, worth: int | None) -> int:
    """Return the score that the entry would have left, had it been `before`.

    `moved` is how far the entry did move it, and `worth` is what the job that it finished would have been worth.
    """
    logged_score = entry.score(track)
    if entry.key == CORRECTIONS[track] and logged_score is not None:
        return logged_score
    if track == "outlaw" and Remarked(remark="new_identity") in entry.events:
        return min(before, NEW_IDENTITY_OUTLAW)

    step = _debt_step(entry, worth) if track == "debt" else _outlaw_step(entry, worth)
    if step is None:
        step = moved - sum(left_over.amount for left_over in entry.all(LeftOver) if left_over.track == track)
    return min(max(before + step, 0), MAX_SCORE)


def _debt_step(entry: Entry, worth: int | None) -> int | None:
    if entry.key == PayJob.key and worth is not None:
        return -worth
    return None


def _outlaw_step(entry: Entry, worth: int | None) -> int | None:
    """Return the step of an action that stops at 0 or 20 without recording what was left over, or else None."""
    if entry.key in (TakeOutlaw.key, ResistArrest.key):
        return 1
    if entry.key in (PayNow.key, PayAtOffice.key):
        return -1
    if entry.key == AddOutlaw.key:
        return entry.number_given("amount")
    if entry.key == FinishLeave.key:
        was_lying_low = any(isinstance(gone.thing, Leave) and gone.thing.lie_low for gone in entry.all(Removed))
        return -LYING_LOW if was_lying_low else None
    if Remarked(remark="bribes") in entry.events:
        bribe = entry.number_given("amount") or worth
        return None if bribe is None else -bribe
    return None
