"""Holding back a player's second check, which is usually two people answering one call."""

from dataclasses import replace

from bot.records import CrewRecord
from bot.rules.actions.checks import Check, check_name
from bot.rules.engine.request import Guard, Offer, Question
from bot.rules.state.events import Checked
from bot.rules.state.matters import CALLS
from bot.rules.state.model import Track
from bot.service.access import CrewAccess
from bot.service.context import RequestContext
from bot.store import ledger

COOLDOWN = 30  # seconds
COOLDOWN_BY_POST = 24 * 60 * 60  # under the house rule `pings`, where two players answer hours apart

_ENTRIES_IN_A_DAY_BY_POST = 50  # at the very most


async def question_about_a_second_check(ctx: RequestContext, access: CrewAccess, check: Check) -> Question | None:
    """Return the question to ask if a player is rolling so soon after the last check that it may be the same one."""
    record = access.record
    if check.again or not access.plays:
        return None
    if record.crew.open_matters(CALLS[check.track]):
        return None  # the Warden has called for this one

    is_by_post = record.crew.house_rules.pings
    checked_at = record.checked_at.get(check.track)
    if checked_at is None and is_by_post:
        checked_at = await _last_check_that_stands(ctx, record, check.track)
    cooldown = COOLDOWN_BY_POST if is_by_post else COOLDOWN
    if checked_at is None or not 0 <= ctx.services.clock() - checked_at < cooldown:
        return None

    when = f"<t:{int(checked_at)}:R>" if is_by_post else "moments ago"
    cause = f"The crew's last {check_name(check.track)} was {when}, so this one was not rolled."
    again = Offer("Roll again", replace(check, again=True), [Guard(on="last_check", track=check.track)])
    return Question(cause, advice="Is it really a second check?", offers=[again])


async def _last_check_that_stands(ctx: RequestContext, record: CrewRecord, track: Track) -> float | None:
    """Return its time. Undoing a check forgets when the last one was, but an earlier one that day may still stand."""
    recent = await ledger.between(ctx.db, record.id, record.revision - _ENTRIES_IN_A_DAY_BY_POST + 1, record.revision)
    for logged in reversed(recent):
        check = logged.entry.first(Checked)
        if check and check.track == track and logged.entry.at and not logged.undone:
            return logged.entry.at.timestamp()
    return None
