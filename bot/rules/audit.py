"""What the rules keep true of a crew as a whole, checked for one that comes from outside."""

from collections.abc import Hashable, Iterable

from bot.rules.actions.house import need_one_reroll_at_most
from bot.rules.refusal import Refusal
from bot.rules.state.crew import MAX_OPEN, Crew
from bot.rules.state.matters import ARRESTS, MATTERS, TEMPTATIONS
from bot.rules.tables.rows import EFFECTS, STOCK
from bot.rules.text import name_key


def audit(crew: Crew) -> None:
    if crew.open_count > MAX_OPEN:
        raise Refusal(f"**crew** has {crew.open_count:,} things open, and the limit is {MAX_OPEN}.")
    ids: set[str] = set()
    for thing in crew.all_things:
        if thing.id in ids:
            raise Refusal("**crew.{}** reuses the id {}. Leave it out to get a new one.", thing.list_name, thing.id)
        ids.add(thing.id)
    _distinct("characters", "name", (name_key(one.name) for one in crew.characters))
    _distinct("contractors", "name", (name_key(one.name) for one in crew.contractors))
    _distinct("conditions", "kind", (held.id if held.kind == "lockout" else held.kind for held in crew.conditions))
    _distinct("table_edits", "roll", ((edit.table, edit.roll) for edit in crew.table_edits))
    _audit_matters(crew)
    _audit_edits(crew)


def _distinct(list_name: str, field: str, keys: Iterable[Hashable]) -> None:
    seen = set()
    for index, key in enumerate(keys):
        if key in seen:
            raise _wrong(list_name, index, field, "repeats an earlier one")
        seen.add(key)


def _audit_matters(crew: Crew) -> None:
    singles = [name for name, kind in MATTERS.items() if kind.single and name not in ARRESTS]  # 1.0.0 let those stack
    _distinct("matters", "kind", (held.kind if held.kind in singles else held.id for held in crew.matters))
    hired = {contractor.id for contractor in crew.contractors}
    for index, matter in enumerate(crew.matters):
        if bool(matter.contractors) != (matter.kind in TEMPTATIONS) or not hired.issuperset(matter.contractors):
            raise _wrong("matters", index, "contractors", "must list contractors' ids, on a payroll or headhunter only")
        if bool(matter.sentence) != (matter.kind == "custody"):
            raise _wrong("matters", index, "sentence", "must be prison or execution, on custody only")
        if bool(matter.gear) != (matter.kind == "replacements"):
            raise _wrong("matters", index, "gear", "must list what is broken, on replacements only")


def _audit_edits(crew: Crew) -> None:
    for index, edit in enumerate(crew.table_edits):
        if all(row.faces.start != edit.roll for row in STOCK[edit.table]):
            raise _wrong("table_edits", index, "roll", "must be the lowest face of a row")
        if edit.effect and edit.effect not in EFFECTS[edit.table]:
            raise _wrong("table_edits", index, "effect", f"must be one of {', '.join(EFFECTS[edit.table])}")
    try:
        need_one_reroll_at_most(crew)
    except Refusal:
        raise Refusal("**crew.table_edits** leaves more than one row that rolls again.") from None


def _wrong(list_name: str, index: int, field: str, cause: str) -> Refusal:
    return Refusal("**{}** {}.", f"crew.{list_name}[{index}].{field}", cause)
