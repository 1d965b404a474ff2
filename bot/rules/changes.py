"""What changed in the books. It is worked out by comparing, so no rule can forget to report it."""

from collections.abc import Iterable, Iterator

from bot.rules.credits import cr
from bot.rules.crew import Crew, HouseRules, RowEdit
from bot.rules.events import Added, Change, Changed, Removed
from bot.rules.model import Model
from bot.rules.things import Character, Contractor, Thing

_STANDING = ("name", "debt", "outlaw", "creditor", "purse")
_UNREPORTED = {"id", "contractors"}  # who is left in a Payroll Issue shows on the status


def changes(before: Crew, after: Crew) -> list[Change]:
    found: list[Change] = [*_fields(None, before, after, _STANDING)]
    old = {thing.id: thing for thing in before.things()}
    for thing in after.things():
        was = old.pop(thing.id, None)
        if was is None:
            found.append(Added(id=thing.id, label=_in_full(thing)))
        elif was is not thing:
            found += _fields(was.label, was, thing, (f for f in type(thing).model_fields if f not in _UNREPORTED))
    found += (Removed(label=_in_full(thing)) for thing in old.values())
    found += _fields(None, before.house_rules, after.house_rules, HouseRules.model_fields)
    found += (Removed(label=_row(edit)) for edit in before.table_edits if edit not in after.table_edits)
    found += (Added(id="row", label=_row(edit)) for edit in after.table_edits if edit not in before.table_edits)
    return found


def _fields(subject: str | None, before: Model, after: Model, fields: Iterable[str]) -> Iterator[Changed]:
    for field in fields:
        if (old := getattr(before, field)) != (new := getattr(after, field)):
            yield Changed(subject=subject, field=field, before=old, after=new)


def _in_full(thing: Thing) -> str:
    match thing:
        case Character(name=name, stress=stress, min_stress=minimum, credits=credits):
            return f"{name} (Stress {stress}, minimum {minimum}{f', {cr(credits)}' if credits else ''})"
        case Contractor(name=name, salary=salary, loyalty=loyalty):
            return f"{name} (contractor, {cr(salary)} a month, Loyalty {loyalty})"
    return thing.label


def _row(edit: RowEdit) -> str:
    return f"House row on the {edit.table.title()} table at {edit.roll}: {edit.name}"
