"""When a take back has no exact order for a figure on paper, so that its players must work the figure out again.

Most entries move a figure by a step, and a step can be reversed at any time. A few *reset* it: a Final Notice empties
credits, a leave lowers Stress to a floor, and a rise in Minimum Stress may lift Stress. What a reset did depends on
what was on the sheet, which the bot cannot see.
"""

from collections.abc import Sequence

from bot.rules.rewind.take_back import LaterEntry, Replays
from bot.rules.rewind.undo import off_roster
from bot.rules.state.events import Drawn, Event, LeftOut, PaperField, Rested, WorkOut
from bot.rules.state.losses import is_a_final_notice
from bot.rules.state.paper import WHOLE_CREW, on_paper
from bot.rules.state.seating import Seating
from bot.rules.tables.rows import sheet_fields


def figures_to_work_out(replays: Replays, seating: Seating) -> list[WorkOut]:
    """Return an event for each figure on paper that no plain step would put right."""
    crew = replays.without_it.crew
    has_unseen_sheets = off_roster(crew, seating) != "nobody"
    found = []
    if has_unseen_sheets and _stress_has_no_step(replays):
        found.append(_work_out(replays, "stress"))
    has_credits_on_paper = has_unseen_sheets or not crew.house_rules.track_credits
    if has_credits_on_paper and _credits_have_no_step(replays):
        found.append(_work_out(replays, "credits"))
    elif characters := _reached_differently(replays):
        found.append(_work_out(replays, "credits", characters))
    return found


def for_newcomers(replays: Replays, names: tuple[str, ...]) -> list[WorkOut]:
    """Return the same for characters who were only on paper when the entry was made, and have joined since."""
    if not names:
        return []
    found = []
    if _stress_has_no_step(replays) or _raises_the_minimum(replays.entry.events):
        found.append(_work_out(replays, "stress", names))
    if replays.without_it.crew.house_rules.track_credits and _credits_have_no_step(replays):
        found.append(_work_out(replays, "credits", names))
    return found


def last_to_empty_every_sheet(replays: Replays) -> int:
    """Return the number of the last Final Notice, other than the entry, that left nobody out. With none, return 0."""
    for number, without_it in reversed(replays.without_it.played.items()):
        with_it = replays.with_it.played.get(number, without_it)
        # Only the log knows of players who were away, and only the replays of characters who would have been.
        events = [*without_it.entry.events, *with_it.events, *without_it.events]
        if is_a_final_notice(without_it.events) and not any(isinstance(event, LeftOut) for event in events):
            return number
    return 0


def _stress_has_no_step(replays: Replays) -> bool:
    events = replays.entry.events
    if not _changes(events, "stress"):
        return False
    if any(_resets(later.with_it.events, "stress") for later in replays.later()):
        return True
    # A player remembers what the reset did, but that was to a figure which has since been corrected.
    return _resets(events, "stress") and bool(_altered_since(replays, "stress"))


def _credits_have_no_step(replays: Replays) -> bool:
    events = replays.entry.events
    if last_to_empty_every_sheet(replays) > replays.number:
        return False  # nothing of the entry is left on any sheet
    emptied_some_sheets = any(_resets(later.with_it.events, "credits") for later in replays.later())
    if _resets(events, "credits"):
        return emptied_some_sheets or bool(_altered_since(replays, "credits"))
    # A named share can be followed from sheet to sheet, but not one that the table split itself.
    return emptied_some_sheets and on_paper(events)[WHOLE_CREW] != 0


def _reached_differently(replays: Replays) -> tuple[str, ...]:
    """Return the characters whom a later Final Notice now reaches or now spares, if their credits are on paper."""
    emptied_at = last_to_empty_every_sheet(replays)
    ids: set[str] = set()
    for later in replays.later():
        is_on_paper = not later.without_it.before.house_rules.track_credits
        if is_on_paper and later.number > emptied_at and _resets(later.without_it.events, "credits"):
            ids |= _present_in_only_one(later)
    return tuple(character.name for character in replays.without_it.crew.characters if character.id in ids)


def _present_in_only_one(later: LaterEntry) -> set[str]:
    with_it = {character.id for character in later.with_it.before.present}
    without_it = {character.id for character in later.without_it.before.present}
    return with_it ^ without_it


def _altered_since(replays: Replays, field: PaperField) -> list[int]:
    """Return the entries, up to this one, whose effect on the figure a take back has changed since it was made."""
    emptied_at = last_to_empty_every_sheet(replays) if field == "credits" else 0
    altered = []
    for number, entry in replays.log.entries.items():
        if not emptied_at <= number <= replays.number:
            continue
        played = replays.with_it.played.get(number)
        if replays.log.taken_back_at.get(number, 0) > replays.number:
            is_altered = _changes(entry.events, field)
        else:
            is_altered = field == "credits" and played is not None and _paid_otherwise(entry.events, played.events)
        if is_altered:
            altered.append(number)
    return altered


def _paid_otherwise(recorded: Sequence[Event], replayed: Sequence[Event]) -> bool:
    """Whether an entry now puts other credits on the sheets than it did, or empties other sheets."""
    if on_paper(recorded) != on_paper(replayed):
        return True
    return is_a_final_notice(recorded) and _characters_left_out(recorded) != _characters_left_out(replayed)


def _characters_left_out(events: Sequence[Event]) -> set[str]:
    return {event.name for event in events if isinstance(event, LeftOut) and event.name}


def _work_out(replays: Replays, field: PaperField, characters: tuple[str, ...] = ()) -> WorkOut:
    """Return the event, with every other entry that changed the figure, from the first that is in doubt."""
    first = min([replays.number, *_altered_since(replays, field)])
    counting = []
    taken_back = []
    for number, entry in replays.log.entries.items():
        if number < first or number == replays.number:
            continue
        played = replays.without_it.played.get(number)
        if played and _changes(played.events, field):
            counting.append(number)
        elif number in replays.log.taken_back_at and _changes(entry.events, field):
            taken_back.append(number)
    return WorkOut(field=field, characters=characters, counting=tuple(counting), taken_back=tuple(taken_back))


def _changes(events: Sequence[Event], field: PaperField) -> bool:
    """Whether those events change that figure on any sheet that is kept on paper."""
    if _resets(events, field):
        return True
    if field == "credits":
        return any(on_paper(events).values())
    return any(isinstance(event, Drawn) and "stress" in sheet_fields(event) for event in events)


def _resets(events: Sequence[Event], field: PaperField) -> bool:
    if field == "credits":
        return is_a_final_notice(events)
    return _raises_the_minimum(events) or any(isinstance(event, Rested) for event in events)


def _raises_the_minimum(events: Sequence[Event]) -> bool:
    return any(isinstance(event, Drawn) and "min_stress" in sheet_fields(event) for event in events)
