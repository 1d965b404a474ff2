"""What changed in the books. It is worked out by comparing, so no rule can forget to report it."""

from collections.abc import Iterator
from typing import Any

from bot.rules.state.crew import Crew
from bot.rules.state.events import Added, Change, Changed, Removed, RowEdited
from bot.rules.state.things import Character, Contractor, Matter, OpenThing, Thing

_STANDING = ("name", "debt", "outlaw", "creditor", "policy", "purse")
# No change is reported in these fields of an open thing. `undecided_contractors` covers the first, and the others
# matter only to the Warden's suggestions.
_UNREPORTED = ("contractors", "suggestion", "unnamed_row")


def changes(before: Crew, after: Crew) -> list[Change]:
    """Return an event for every difference between the two crews."""
    found: list[Change] = []
    for field, old, new in differences(before, after):
        if field in _STANDING:
            found.append(Changed(field=field, before=old, after=new))
    found += _changes_to_things(before, after)
    for field, old, new in differences(before.house_rules, after.house_rules):
        found.append(Changed(field=field, before=old, after=new))
    found += _changes_to_rows(before, after)
    return found


def undecided_contractors(before: Crew, after: Crew) -> list[Changed]:
    """Return the change in how many contractors have yet to answer each Payroll Issue or Headhunter.

    `changes` leaves this out, because an action's own events say who answered. An undo has no such events.
    """
    found = []
    for matter in after.matters:
        old = before.things.get(matter.id)
        if isinstance(old, Matter) and old.contractors != matter.contractors:
            count_before = len(old.contractors)
            count_after = len(matter.contractors)
            found.append(Changed(id=old.id, thing=old, field="contractors", before=count_before, after=count_after))
    return found


def differences(before: object, after: object) -> list[tuple[str, Any, Any]]:
    """Return (field, old value, new value) for each field that differs between two models of one type."""
    old = vars(before)
    new = vars(after)
    return [(field, old[field], new[field]) for field in old if old[field] != new[field]]


def _changes_to_things(before: Crew, after: Crew) -> Iterator[Change]:
    unmatched = before.things
    for thing in after.all_things:
        old_thing = unmatched.pop(thing.id, None)
        if old_thing is None:
            yield Added(thing=thing)
        elif old_thing is not thing:  # things are frozen, so the same object has not changed
            yield from _changes_to_fields(old_thing, thing)
    for thing in unmatched.values():
        yield Removed(thing=thing)


def _changes_to_fields(before: Character | Contractor | OpenThing, after: Thing) -> Iterator[Changed]:
    for field, old, new in differences(before, after):
        if isinstance(before, Character | Contractor):
            yield Changed(id=before.id, subject=before.name, field=field, before=old, after=new)
        elif field == "gear":
            yield Changed(id=before.id, thing=before, field=field, before=" ".join(old), after=" ".join(new))
        elif field not in _UNREPORTED:
            yield Changed(id=before.id, thing=before, field=field, before=old, after=new)


def _changes_to_rows(before: Crew, after: Crew) -> Iterator[RowEdited]:
    still_edited = {(row.table, row.roll) for row in after.table_edits}
    for row in before.table_edits:
        if (row.table, row.roll) not in still_edited:
            yield RowEdited(row=row, reset=True)
    for row in after.table_edits:
        if row not in before.table_edits:
            yield RowEdited(row=row)
