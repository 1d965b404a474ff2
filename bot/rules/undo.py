"""Undoing the last action, by restoring the crew as it was."""

from dataclasses import replace

from bot.rules.engine.game import Action
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Changed
from bot.rules.state.model import MAX_STRESS


def is_undoable(action: Action, before: Crew, after: Crew) -> bool:
    """Undo passes over taps on Stress and attendance, and over changes to the crew's name, house rules and tables."""
    if action.quiet:
        return False
    changes_only_settings = action.bookkeeping and after.with_settings_of(before) == before
    return not changes_only_settings


def undone(now: Crew, before: Crew, entry: Entry) -> Crew:
    """The crew as it was `before` the entry, keeping the taps on Stress and attendance that came after."""
    restored = before.with_settings_of(now)
    current = {one.id: one for one in now.characters}
    # By name, since format 1 logged no ids.
    logged = {(change.subject, change.field): change.after for change in entry.all(Changed)}
    for was in before.characters:
        if one := current.get(was.id):
            stress_then, away_then = (
                logged.get((was.name, "stress"), was.stress),
                logged.get((was.name, "away"), was.away),
            )
            assert isinstance(stress_then, int)
            stress = min(max(was.stress + one.stress - stress_then, was.min_stress), MAX_STRESS)
            away = was.away if one.away == away_then else one.away
            restored = restored.with_thing(replace(was, stress=stress, away=away))
    return restored
