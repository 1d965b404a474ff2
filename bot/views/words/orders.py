"""Bold orders for the characters on the roster. They are built from what changed, so no rule can forget one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from bot.rules.catalog import ACTIONS
from bot.rules.credits import cr
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.things import Character
from bot.rules.tables.rows import sheet_fields
from bot.rules.text import counted
from bot.views.markup import listed, plain

T = TypeVar("T")

MAX_NAMED = 8  # in one line

_FIELDS = ("credits", "min_stress", "stress", "vouchers")


def for_the_roster(entry: Entry, people: Mapping[str, str]) -> Iterator[str]:
    rewound = entry.first(ev.Rewound)
    if rewound is None and _copies_a_sheet(entry.action):
        return
    # The sheet that a correction was copied from may never have changed, so its undo gives the value and not a step.
    outright = rewound is not None and _copies_a_sheet(rewound.action)
    alike = _alike(entry, outright)
    for part in (part for bill in entry.all(ev.Billed) for part in bill.parts):
        alike.setdefault(("credits", part.amount), []).append(name_of(part.person, people))
    for (field, amount), names in alike.items():
        if outright:
            yield from (f"**{who} {amount_of(field, amount)}.**" for who in subjects(names, "have"))
        else:
            yield from steps(names, field, amount, acting=not rewound)
    for added in entry.all(ev.Added):
        if rewound and isinstance(one := added.thing, Character):
            fields = [
                "stress",
                "min_stress",
                *["credits"] * rewound.credits_tracked,
                *["vouchers"] * bool(one.vouchers),
            ]
            held = [amount_of(field, getattr(one, field)) for field in fields]
            yield f"**{plain(one.name)} is back, with {listed(held)}.**"


def name_of(person: str | None, names: Mapping[str, str]) -> str:
    """Someone who has been erased has no name."""
    return plain(names.get(person or "", "Someone"))


def _copies_a_sheet(action: ev.LoggedAction | None) -> bool:
    return action is not None and action.key in ACTIONS and ACTIONS[action.key].copies_a_sheet


def _alike(entry: Entry, outright: bool) -> dict[tuple[str, int], list[str]]:
    """Who needs each order: by field, and its step or new value."""
    ordered = {field for event in entry.events for field in _ordered_in_its_own_words(event)}
    changes = [change for change in entry.all(ev.Changed) if change.subject]
    alike = defaultdict(list)
    for field in (field for field in _FIELDS if field not in ordered):
        for change in changes:
            if change.field == field and isinstance(change.before, int) and isinstance(change.after, int):
                amount = change.after if outright else change.step
                alike[field, amount].append(plain(entry.name_after(change)))
    return alike


def _ordered_in_its_own_words(event: ev.Event) -> tuple[ev.SheetField, ...]:
    """These give their order as the rules put it, since it holds for those off the roster too."""
    match event:
        case ev.Drawn():
            return sheet_fields(event)
        case ev.Split() | ev.Gave():
            return ("credits",)
        case ev.Rested():
            return ("stress",)
    return ()


def steps(names: Sequence[str], field: str, step: int, *, acting: bool) -> Iterator[str]:
    verb = "gain" if step > 0 else "pay" if acting and field == "credits" else "take"
    for who in subjects(names, verb):
        yield f"**{who} {amount_of(field, abs(step))}{' off' if verb == 'take' else ''}.**"


def a_few_at_a_time(items: Sequence[T]) -> list[Sequence[T]]:
    """So that no line outgrows its page, however long the names."""
    return [items[start : start + MAX_NAMED] for start in range(0, len(items), MAX_NAMED)]


def subjects(names: Sequence[str], verb: str) -> Iterator[str]:
    singular = "has" if verb == "have" else f"{verb}s"
    for some in a_few_at_a_time(names):
        yield f"{listed(some)} each {verb}" if len(some) > 1 else f"{some[0]} {singular}"


def amount_of(field: str, amount: int) -> str:
    match field:
        case "credits":
            return cr(amount)
        case "vouchers":
            return counted(amount, "travel voucher")
    return f"{amount} {'Stress' if field == 'stress' else 'Minimum Stress'}"
