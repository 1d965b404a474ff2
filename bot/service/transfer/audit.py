"""Checking an imported crew for what the rules would never have produced, such as two characters with one name."""

from collections.abc import Hashable, Iterable

from bot.rules.actions.house import need_one_reroll_at_most
from bot.rules.refusal import Refusal
from bot.rules.state.crew import MAX_OPEN, Crew
from bot.rules.state.matters import ARRESTS, MATTERS, TEMPTATIONS
from bot.rules.state.things import Condition, Matter
from bot.rules.tables.rows import EFFECTS, STOCK
from bot.rules.text import name_key


def audit(crew: Crew) -> None:
    """Refuse a crew that is inconsistent as a whole. Its single fields were already validated when it was loaded."""
    if crew.open_count > MAX_OPEN:
        raise Refusal(f"**crew** has {crew.open_count:,} things open, and the limit is {MAX_OPEN}.")
    _need_unique_ids(crew)
    _need_no_repeats("characters", "name", [name_key(character.name) for character in crew.characters])
    _need_no_repeats("contractors", "name", [name_key(contractor.name) for contractor in crew.contractors])
    _need_no_repeats("conditions", "kind", [_condition_key(condition) for condition in crew.conditions])
    _need_no_repeats("table_edits", "roll", [(edit.table, edit.roll) for edit in crew.table_edits])
    _need_no_repeats("matters", "kind", [_matter_key(matter) for matter in crew.matters])
    _audit_matters(crew)
    _audit_edits(crew)


def _need_unique_ids(crew: Crew) -> None:
    ids: set[str] = set()
    for thing in crew.all_things:
        if thing.id in ids:
            raise Refusal("**crew.{}** reuses the id {}. Leave it out to get a new one.", thing.list_name, thing.id)
        ids.add(thing.id)


def _condition_key(condition: Condition) -> str:
    """Return a key that is equal only for conditions that may not stand together. Lockouts stack."""
    return condition.id if condition.kind == "lockout" else condition.kind


def _matter_key(matter: Matter) -> str:
    """Return a key that is equal only for matters that may not be open together."""
    may_stack = not MATTERS[matter.kind].single or matter.kind in ARRESTS  # a crew from 1.0.0 can have two arrests
    return matter.id if may_stack else matter.kind


def _need_no_repeats(list_name: str, field: str, keys: Iterable[Hashable]) -> None:
    """Refuse if two keys are equal. There is one key for each item of the named list, in order."""
    seen = set()
    for index, key in enumerate(keys):
        if key in seen:
            raise _wrong(list_name, index, field, "repeats an earlier one")
        seen.add(key)


def _audit_matters(crew: Crew) -> None:
    """Refuse a matter that lacks a field that its kind needs, or has one that belongs to another kind."""
    hired = {contractor.id for contractor in crew.contractors}
    for index, matter in enumerate(crew.matters):
        needs_contractors = matter.kind in TEMPTATIONS
        needs_sentence = matter.kind == "custody"
        needs_gear = matter.kind == "replacements"
        if bool(matter.contractors) != needs_contractors or not hired.issuperset(matter.contractors):
            raise _wrong("matters", index, "contractors", "must list contractors' ids, on a payroll or headhunter only")
        if bool(matter.sentence) != needs_sentence:
            raise _wrong("matters", index, "sentence", "must be prison or execution, on custody only")
        if bool(matter.gear) != needs_gear:
            raise _wrong("matters", index, "gear", "must list what is broken, on replacements only")


def _audit_edits(crew: Crew) -> None:
    for index, edit in enumerate(crew.table_edits):
        lowest_faces = [row.faces.start for row in STOCK[edit.table]]
        if edit.roll not in lowest_faces:
            raise _wrong("table_edits", index, "roll", "must be the lowest face of a row")
        if edit.effect and edit.effect not in EFFECTS[edit.table]:
            known_effects = ", ".join(EFFECTS[edit.table])
            raise _wrong("table_edits", index, "effect", f"must be one of {known_effects}")
    try:
        need_one_reroll_at_most(crew)
    except Refusal:
        raise Refusal("**crew.table_edits** leaves more than one row that rolls again.") from None


def _wrong(list_name: str, index: int, field: str, cause: str) -> Refusal:
    """Return a refusal that points to one field of the file, such as `crew.matters[2].gear`."""
    return Refusal("**{}** {}.", f"crew.{list_name}[{index}].{field}", cause)
