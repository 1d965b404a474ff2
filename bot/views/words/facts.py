"""The parts of an entry that a sentence needs, as words. One from format 1, or written by hand, may lack any."""

from typing import TypeVar

from bot.rules.credits import cr
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.matters import ARRESTS, CALLS, MatterKind
from bot.rules.state.things import (
    REWARDS,
    Character,
    Condition,
    Contractor,
    Fine,
    Format1Thing,
    Job,
    Leave,
    Matter,
    Reward,
    Thing,
)
from bot.views.markup import plain
from bot.views.words.titles import named

T = TypeVar("T", bound=Thing)

_GOODS: dict[ev.Remark, str] = {
    "borrowed_upgrade": "a ship upgrade",
    "borrowed_repair": "a major repair",
    "borrowed_cybermods": "cybermods",
    "took_contact": "an underworld lead",
    "took_fuel": "a jump's fuel",
    "bribes": "bribes in the right places",
    "new_identity": "a new identity",
}
_MATTERS: dict[MatterKind, str] = {
    **dict.fromkeys(ARRESTS, "an arrest"),
    **dict.fromkeys(CALLS.values(), "a called check"),
    "nepotism": "the creditor's pick of contractor",
    "payroll": "the Payroll Issue",
    "headhunter": "the Headhunter",
    "consolidation": "the change of creditor",
    "custody": "the crew's custody",
    "repossession": "the repossession",
    "located": "the authorities' lead on the crew",
    "replacements": "the broken gear",
}
_COUNTED_REWARDS = ("salvage_lead", "contact")


def a(noun: str) -> str:
    return f"{'an' if noun[0] in 'AEIOUaeiou' else 'a'} {noun}"


def added(entry: Entry, kind: type[T]) -> T | None:
    return next((one.thing for one in entry.all(ev.Added) if isinstance(one.thing, kind)), None)


def removed(entry: Entry, kind: type[T]) -> T | None:
    return next((one.thing for one in entry.all(ev.Removed) if isinstance(one.thing, kind)), None)


def name(entry: Entry, list_name: str, otherwise: str) -> str:
    """Of what it added to that list, or took from it."""
    things = (event.thing for event in entry.events if isinstance(event, ev.Added | ev.Removed))
    return next((_name(thing) for thing in things if _list_of(thing) == list_name), otherwise)


def lifted(entry: Entry) -> list[str]:
    return [f"**{_name(one.thing)}**" for one in entry.all(ev.Removed) if _list_of(one.thing) == "conditions"]


def rows(entry: Entry) -> str:
    return " and then ".join(list(dict.fromkeys(_row(entry, row) for row in entry.all(ev.Drawn)))[-2:])


def goods(entry: Entry, otherwise: str = "something") -> str:
    return next((_GOODS[one.remark] for one in entry.all(ev.Remarked) if one.remark in _GOODS), otherwise)


def reward(held: Reward) -> str:
    kind = REWARDS[held.kind].lower()
    return (a(kind) if held.kind in _COUNTED_REWARDS else kind) + (f" ({plain(held.note)})" if held.note else "")


def a_thing(thing: Thing) -> str:
    """As the object of a sentence."""
    match thing:
        case Fine(amount=amount):
            return f"a fine of {cr(amount)}"
        case Matter(kind="bribe", amount=amount):
            return f"a bribe of {cr(amount)}"
        case Matter(kind="note", note=str(note)):
            return f"a note (*{plain(note)}*)"
        case Matter(kind=kind) if kind in _MATTERS:
            return _MATTERS[kind]
        case Reward():
            return reward(thing)
        case Leave():
            return f"the leave at {_name(thing)}"
        case Job():
            return _name(thing)
        case Condition():
            return f"**{_name(thing)}**"
    return f"\u201c{plain(thing.label)}\u201d"


def _row(entry: Entry, row: ev.Drawn) -> str:
    name, job, condition = f"**{plain(row.name)}**", added(entry, Job), added(entry, Condition)
    if job and job.title == row.name:
        return f"{name} (a job worth {job.worth})"
    is_renamed = condition and condition.kind == row.effect and condition.terms.name != row.name
    return f"{name} ({condition.terms.name})" if condition and is_renamed else name


def _list_of(thing: Thing) -> str | None:
    return thing.was if isinstance(thing, Format1Thing) else thing.list_name


def _name(thing: Thing) -> str:
    match thing:
        case Format1Thing(name=str(name)) | Character(name=name) | Contractor(name=name):
            return plain(name)
        case Job(title=title, for_creditor=for_creditor):
            return f"the creditor's job ({plain(title)})" if for_creditor else plain(title)
        case Leave(where=where):
            return plain(where)
        case Condition():
            return plain(named(thing))
    return plain(thing.label)
