"""Undoing the last action, by restoring the crew as it was."""

from dataclasses import replace

from bot.rules.engine.game import Action
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import (
    Added,
    BeyondUndo,
    Changed,
    Decided,
    OffRoster,
    Remarked,
    Rewound,
    Seated,
    SheetEvent,
    Split,
)
from bot.rules.state.model import MAX_STRESS
from bot.rules.state.seating import Seating


def is_undoable(action: Action, before: Crew, after: Crew) -> bool:
    """Undo passes over taps on Stress and attendance, and over changes to the crew's name, house rules and tables."""
    if action.quiet:
        return False
    changes_only_settings = action.bookkeeping and after.with_settings_of(before) == before
    return not changes_only_settings


def beyond_undo(entry: Entry) -> list[BeyondUndo]:
    """The parts of an entry that are not the game's, and that neither undo nor a take back reverses."""
    parts: list[BeyondUndo] = []
    for event in entry.events:
        match event:
            case Changed(field="name", is_about_the_crew=True):
                parts.append("name")
            case Remarked(remark="new_channel"):
                parts.append("channel")
            case Remarked(remark="new_role" | "no_role"):
                parts.append("role")
            case Seated(seat="player") if not entry.first(Added):
                parts.append("player")
            case Decided():
                parts.append("shares")
    return parts


def sheet_events(entry: Entry, crew: Crew) -> list[SheetEvent]:
    """What the entry told players to write down, or for a take back what it told them to take off."""
    if rewound := entry.first(Rewound):
        return list(rewound.sheets)
    events = [event for event in entry.events if isinstance(event, SheetEvent)]
    if crew.house_rules.track_credits:
        # Format 1 does not say where a split went. It always went into the books, if they held credits.
        return [event for event in events if not (isinstance(event, Split) and event.into is None)]
    return events


def off_roster(crew: Crew, seating: Seating) -> OffRoster:
    """Who keeps a sheet that the books know nothing of."""
    if not crew.characters:
        return "everyone"
    players = seating.without_a_character(crew).values()
    return "some" if seating.has_role or any(player.share != "no" for player in players) else "nobody"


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
