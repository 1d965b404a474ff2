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
from bot.rules.state.things import Character


def is_undoable(action: Action, before: Crew, after: Crew) -> bool:
    """Whether undo covers the action, given the crew before and after it.

    Undo passes over taps on Stress and attendance, and over changes to the crew's name, house rules and tables.
    """
    if action.quiet:
        return False
    changes_only_settings = action.bookkeeping and after.with_settings_of(before) == before
    return not changes_only_settings


def beyond_undo(entry: Entry) -> list[BeyondUndo]:
    """Return the parts of an entry that are not the game's, and that neither undo nor a take back reverses."""
    parts: list[BeyondUndo] = []
    for event in entry.events:
        match event:
            case Changed(field="name", is_about_the_crew=True):
                parts.append("name")
            case Remarked(remark="new_channel"):
                parts.append("channel")
            case Remarked(remark="new_role" | "no_role"):
                parts.append("role")
            case Seated(seat="player") if not entry.first(Added):  # a claim on a new character goes when it does
                parts.append("player")
            case Decided():
                parts.append("shares")
    return parts


def sheet_events(entry: Entry, crew: Crew) -> list[SheetEvent]:
    """Return what the entry told players to write down, or for a take back what it told them to take off."""
    if rewound := entry.first(Rewound):
        return list(rewound.sheets)
    events = []
    for event in entry.events:
        is_a_format_1_split = isinstance(event, Split) and event.into is None
        if is_a_format_1_split and crew.house_rules.track_credits:
            continue  # format 1 does not say where a split went, but with credits tracked it went into the books
        if isinstance(event, SheetEvent):
            events.append(event)
    return events


def off_roster(crew: Crew, seating: Seating) -> OffRoster:
    """Return who keeps a sheet that the books know nothing of, and so needs orders that name no character."""
    if not crew.characters:
        return "everyone"
    if seating.has_role:
        return "some"  # the role may let in players whom the bot has never seen
    for player in seating.without_a_character(crew).values():
        if player.share != "no":  # a player with no share is taken to play an unclaimed character
            return "some"
    return "nobody"


def restored(now: Crew, before: Crew, entry: Entry) -> Crew:
    """Return the crew as it was `before` the entry, but with its settings as they are `now`.

    Taps on Stress and attendance that came after the entry are kept too, since undo passes over them.
    """
    restored = before.with_settings_of(now)
    characters_now = {character.id: character for character in now.characters}
    for character in before.characters:
        if character.id in characters_now:
            restored = restored.with_thing(_with_later_taps(character, characters_now[character.id], entry))
    return restored


def _with_later_taps(before: Character, now: Character, entry: Entry) -> Character:
    """Return the character as they were before the entry, plus whatever has been tapped since.

    If the entry took Ada's Stress from 4 to 5, and taps have since taken it to 7, she goes back to 6.
    """
    # Changes are matched by name, because format 1 logged no ids.
    set_by_entry = {change.field: change.after for change in entry.all(Changed) if change.subject == before.name}

    stress_after_entry = set_by_entry.get("stress", before.stress)
    assert isinstance(stress_after_entry, int)
    tapped_since = now.stress - stress_after_entry
    stress = max(before.stress + tapped_since, before.min_stress)
    stress = min(stress, MAX_STRESS)

    away_after_entry = set_by_entry.get("away", before.away)
    attendance_was_tapped = now.away != away_after_entry
    away = now.away if attendance_was_tapped else before.away

    return replace(before, stress=stress, away=away)
