"""Orders for the characters on the roster. An order says in bold what to write on a sheet: "**Ada gains 1 Stress.**"

They are built from what the entry changed, so no rule can forget one.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from bot.rules.actions.catalog import ACTIONS
from bot.rules.credits import cr
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.things import Character
from bot.rules.tables.rows import sheet_fields
from bot.rules.text import counted
from bot.views.markup import listed, plain

T = TypeVar("T")

MAX_NAMED = 8  # the most names in one line

_FIELDS = ("credits", "min_stress", "stress", "vouchers")


class _Order(NamedTuple):
    field: str
    amount: int  # how far the field moved, or its new value where the order gives that


def for_the_roster(entry: Entry, people: Mapping[str, str]) -> Iterator[str]:
    """The orders that bring the sheets into line with the books. Those who need the same order share a line."""
    rewound = entry.first(ev.Rewound)
    if rewound is None and _copies_a_sheet(entry.action):
        return  # the figure came from the sheet, so the sheet has it already
    # Undoing a correction gives the value ("Ada has 3 Stress") and not a step, since the sheet that the correction
    # was copied from may never have changed.
    gives_values = rewound is not None and _copies_a_sheet(rewound.action)
    names_by_order = _characters_by_order(entry, gives_values=gives_values)
    for bill in entry.all(ev.Billed):
        for part in bill.parts:  # what each player with no character pays
            names_by_order[_Order("credits", part.amount)].append(name_of(part.person, people))

    for order, names in names_by_order.items():
        if gives_values:
            for who_has in subjects(names, "have"):
                yield f"**{who_has} {amount_of(order.field, order.amount)}.**"
        else:
            yield from steps(names, order.field, order.amount, is_rewind=rewound is not None)

    if rewound:
        for added in entry.all(ev.Added):
            if isinstance(added.thing, Character):
                yield _back_on_the_roster(added.thing, credits_tracked=rewound.credits_tracked)


def _back_on_the_roster(character: Character, *, credits_tracked: bool) -> str:
    """The whole sheet of a character whom an undo, a redo or a take back has brought back."""
    amounts = [amount_of("stress", character.stress), amount_of("min_stress", character.min_stress)]
    if credits_tracked:
        amounts.append(amount_of("credits", character.credits))
    if character.vouchers:
        amounts.append(amount_of("vouchers", character.vouchers))
    return f"**{plain(character.name)} is back, with {listed(amounts)}.**"


def name_of(person: str | None, names: Mapping[str, str]) -> str:
    """The person's escaped name, or "Someone" if it has been erased."""
    return plain(names.get(person or "", "Someone"))


def _copies_a_sheet(action: ev.LoggedAction | None) -> bool:
    """Whether the action copies a figure from a sheet into the books, so that the sheet needs no change."""
    if action is None or action.key not in ACTIONS:
        return False
    return ACTIONS[action.key].copies_a_sheet


def _characters_by_order(entry: Entry, *, gives_values: bool) -> defaultdict[_Order, list[str]]:
    """The names of the characters who need each order."""
    already_ordered: set[str] = set()
    for event in entry.events:
        already_ordered.update(_ordered_in_its_own_words(event))
    roster_changes = [change for change in entry.all(ev.Changed) if change.subject]
    names_by_order = defaultdict(list)
    for field in _FIELDS:
        if field in already_ordered:
            continue
        for change in roster_changes:
            if change.field == field and isinstance(change.before, int) and isinstance(change.after, int):
                amount = change.after if gives_values else change.step
                names_by_order[_Order(field, amount)].append(plain(entry.name_after(change)))
    return names_by_order


def _ordered_in_its_own_words(event: ev.Event) -> tuple[ev.SheetField, ...]:
    """The fields for which the event gives its own order, such as "Everyone gains 1 Stress".

    Such an order holds for players off the roster too, so it is not repeated for each character.
    """
    match event:
        case ev.Drawn():
            return sheet_fields(event)
        case ev.Split() | ev.Gave():
            return ("credits",)
        case ev.Rested():
            return ("stress",)
    return ()


def steps(names: Sequence[str], field: str, step: int, *, is_rewind: bool) -> Iterator[str]:
    """Orders to move a field by `step`. Credits that are spent are paid, while those that are undone are taken off."""
    amount = amount_of(field, abs(step))
    if step > 0:
        verb = "gain"
    elif field == "credits" and not is_rewind:
        verb = "pay"
    else:
        verb = "take"
        amount += " off"
    for who_does in subjects(names, verb):
        yield f"**{who_does} {amount}.**"


def a_few_at_a_time(items: Sequence[T]) -> list[Sequence[T]]:
    """The items in batches of MAX_NAMED, so that no line outgrows its page, however long the names."""
    return [items[start : start + MAX_NAMED] for start in range(0, len(items), MAX_NAMED)]


def subjects(names: Sequence[str], verb: str) -> Iterator[str]:
    """The start of an order for each batch of names, with the verb agreeing: "Ada gains", "Ada and Cy each gain"."""
    singular = "has" if verb == "have" else f"{verb}s"
    for batch in a_few_at_a_time(names):
        if len(batch) == 1:
            yield f"{batch[0]} {singular}"
        else:
            yield f"{listed(batch)} each {verb}"


def amount_of(field: str, amount: int) -> str:
    """The amount with its unit, such as "500cr" or "2 Stress"."""
    match field:
        case "credits":
            return cr(amount)
        case "vouchers":
            return counted(amount, "travel voucher")
        case "stress":
            return f"{amount} Stress"
    return f"{amount} Minimum Stress"
