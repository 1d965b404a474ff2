"""What changed in the books. It is worked out by comparing, so no rule can forget to report it."""

from collections.abc import Iterator
from typing import Any

from bot.rules.state.crew import Crew
from bot.rules.state.events import Added, Change, Changed, Removed, RowEdited
from bot.rules.state.things import Character, Contractor, Matter

_STANDING = ("name", "debt", "outlaw", "creditor", "purse")


def changes(before: Crew, after: Crew) -> list[Change]:
    found: list[Change] = []
    for field, old, new in differences(before, after):
        if field in _STANDING:
            found.append(Changed(field=field, before=old, after=new))
    found += _things(before, after)
    for field, old, new in differences(before.house_rules, after.house_rules):
        found.append(Changed(field=field, before=old, after=new))
    rewritten = {(row.table, row.roll) for row in after.table_edits}
    found += [RowEdited(row=row, reset=True) for row in before.table_edits if (row.table, row.roll) not in rewritten]
    found += [RowEdited(row=row) for row in after.table_edits if row not in before.table_edits]
    return found


def undecided_contractors(before: Crew, after: Crew) -> list[Changed]:
    """How many have yet to answer each matter. An action's own events say who answered, but a rewind's do not."""
    found = []
    for matter in after.matters:
        was = before.things.get(matter.id)
        if isinstance(was, Matter) and was.contractors != matter.contractors:
            count_before, count_after = len(was.contractors), len(matter.contractors)
            found.append(Changed(id=was.id, thing=was, field="contractors", before=count_before, after=count_after))
    return found


def differences(before: object, after: object) -> list[tuple[str, Any, Any]]:
    """The fields that differ between two models of one type, each with its old and new value."""
    old, new = vars(before), vars(after)
    return [(field, old[field], new[field]) for field in old if old[field] != new[field]]


def _things(before: Crew, after: Crew) -> Iterator[Change]:
    gone = before.things
    for thing in after.all_things:
        was = gone.pop(thing.id, None)
        if was is None:
            yield Added(thing=thing)
            continue
        for field, old, new in differences(was, thing):
            if isinstance(was, Character | Contractor):
                yield Changed(id=was.id, subject=was.name, field=field, before=old, after=new)
            elif field == "gear":
                yield Changed(id=was.id, thing=was, field=field, before=" ".join(old), after=" ".join(new))
            elif field != "contractors":  # who is still undecided, which the console shows
                yield Changed(id=was.id, thing=was, field=field, before=old, after=new)
    for thing in gone.values():
        yield Removed(thing=thing)
