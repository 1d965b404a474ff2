"""The parts of an entry that a sentence needs, as escaped words. An old or hand-written entry may lack any part."""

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
_REWARDS_WITH_AN_ARTICLE = ("salvage_lead", "contact")  # "a salvage lead", but just "cargo"


def with_article(noun: str) -> str:
    article = "an" if noun[0] in "AEIOUaeiou" else "a"
    return f"{article} {noun}"


def added(entry: Entry, kind: type[T]) -> T | None:
    """The first thing of that kind that the entry added."""
    for event in entry.all(ev.Added):
        if isinstance(event.thing, kind):
            return event.thing
    return None


def removed(entry: Entry, kind: type[T]) -> T | None:
    """The first thing of that kind that the entry removed."""
    for event in entry.all(ev.Removed):
        if isinstance(event.thing, kind):
            return event.thing
    return None


def name(entry: Entry, list_name: str, *, otherwise: str) -> str:
    """The name of the first thing that the entry added to a list of the crew's, such as "jobs", or removed from it."""
    for event in entry.events:
        if isinstance(event, ev.Added | ev.Removed) and _list_of(event.thing) == list_name:
            return _name(event.thing)
    return otherwise


def lifted(entry: Entry) -> list[str]:
    """The name, in bold, of each condition that the entry ended."""
    removed_things = [event.thing for event in entry.all(ev.Removed)]
    return [f"**{_name(thing)}**" for thing in removed_things if _list_of(thing) == "conditions"]


def rows(entry: Entry) -> str:
    """The last two different rows that came up, such as "**Consolidation** and then **Frozen**"."""
    names = [_row(entry, row) for row in entry.all(ev.Drawn)]
    without_repeats = list(dict.fromkeys(names))
    return " and then ".join(without_repeats[-2:])


def goods(entry: Entry, otherwise: str = "something") -> str:
    """What the crew got that the books do not keep, such as "a major repair"."""
    for event in entry.all(ev.Remarked):
        if event.remark in _GOODS:
            return _GOODS[event.remark]
    return otherwise


def reward(thing: Reward) -> str:
    """The reward as it reads inside a sentence, such as "a salvage lead (the Alexis)"."""
    words = REWARDS[thing.kind].lower()
    if thing.kind in _REWARDS_WITH_AN_ARTICLE:
        words = with_article(words)
    if thing.note:
        words += f" ({plain(thing.note)})"
    return words


def a_thing(thing: Thing) -> str:
    """The thing as the object of a sentence, such as "a fine of 500cr" or "the Headhunter"."""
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
    """The row's name in bold, with the worth of its job, or the usual name of its condition if the row was renamed."""
    name = f"**{plain(row.name)}**"
    job = added(entry, Job)
    if job and job.title == row.name:
        return f"{name} (a job worth {job.worth})"
    condition = added(entry, Condition)
    if condition and condition.kind == row.effect and condition.terms.name != row.name:
        return f"{name} ({condition.terms.name})"
    return name


def _list_of(thing: Thing) -> str | None:
    """The list of the crew's that the thing belongs in, such as "jobs"."""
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
