"""Orders for the characters on the roster, such as "**Ada gains 1 Stress.**"

They are built from what the entry changed, so no rule can forget one.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bot.rules.actions.catalog import ACTIONS
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.things import Character
from bot.rules.tables.rows import sheet_fields
from bot.views.markup import listed, plain
from bot.views.words.orders import from_rewinds
from bot.views.words.orders.phrases import amount_of, name_of, steps, subjects

_FIELDS = ("credits", "min_stress", "stress", "vouchers")


class _Order(NamedTuple):
    field: str
    amount: int  # how far the field moved, or its new value
    is_a_value: bool = False


def for_the_roster(entry: Entry, people: Mapping[str, str]) -> Iterator[str]:
    """The orders that bring the sheets into line with the books. Those who need the same order share a line."""
    rewound = entry.first(ev.Rewound)
    if rewound is None and _copies_a_sheet(entry.action):
        return  # the figure came from the sheet, so the sheet has it already
    # Undoing a correction gives the value ("Ada has 3 Stress") and not a step, since the sheet that the correction
    # was copied from may never have changed.
    corrected = _fields_corrected(rewound.action_taken_back or rewound.action) if rewound else ()
    names_by_order = _characters_by_order(entry, as_values=corrected)
    for bill in entry.all(ev.Billed):
        for part in bill.parts:
            if part.person:  # what each player with no character pays
                names_by_order[_Order("credits", part.amount)].append(name_of(part.person, people))

    for order, names in names_by_order.items():
        if order.is_a_value:
            for who_has in subjects(names, "have"):
                amount = amount_of(order.field, order.amount)
                if order.field == "credits":
                    yield f"**{who_has} {amount} in the books again.** If the sheet differs, the sheet is right."
                else:
                    yield f"**{who_has} {amount}.**"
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


def _copies_a_sheet(action: ev.LoggedAction | None) -> bool:
    """Whether the action copies a figure from a sheet into the books, so that the sheet needs no change."""
    if action is None or action.key not in ACTIONS:
        return False
    return ACTIONS[action.key].copies_a_sheet


def _fields_corrected(action: ev.LoggedAction | None) -> tuple[str, ...]:
    """The fields that the action corrected from a sheet. An edit that only marks someone away corrects none."""
    if action is None or not _copies_a_sheet(action):
        return ()
    if action.arguments is None:  # format 1 did not keep them
        return _FIELDS
    fields: tuple[str, ...] = ()
    if action.arguments.keys() & {"credits", "amount"}:
        fields += ("credits",)
    if action.arguments.keys() & {"stress", "min_stress"}:
        fields += ("min_stress", "stress")
    return fields


def _characters_by_order(entry: Entry, *, as_values: tuple[str, ...]) -> defaultdict[_Order, list[str]]:
    """The names of the characters who need each order."""
    already_ordered: set[str] = set()
    for event in entry.events:
        already_ordered.update(_ordered_in_its_own_words(event))
    roster_changes = [change for change in entry.all(ev.Changed) if change.subject]
    # A sheet can hold more than the books, so a character's credits may move in both. They get one order for the sum.
    on_paper = _credits_beyond_the_books(entry)
    names_by_order = defaultdict(list)
    for field in _FIELDS:
        if field in already_ordered:
            continue
        for change in roster_changes:
            if not (change.field == field and isinstance(change.before, int) and isinstance(change.after, int)):
                continue
            name = entry.name_after(change)
            if field == "credits" and name in on_paper:
                order = _Order(field, change.step + on_paper.pop(name))
            elif field in as_values:
                order = _Order(field, change.after, is_a_value=True)
            else:
                order = _Order(field, change.step)
            if order.amount or order.is_a_value:
                names_by_order[order].append(plain(name))
    for name, amount in on_paper.items():
        names_by_order[_Order("credits", amount)].append(plain(name))
    return names_by_order


def _credits_beyond_the_books(entry: Entry) -> dict[str, int]:
    """How far each character's credits move on paper alone, by name, unless an event gives that order itself."""
    if rewound := entry.first(ev.Rewound):
        return from_rewinds.totals_of_characters(rewound)
    return {part.character: part.amount for bill in entry.all(ev.Billed) for part in bill.parts if part.character}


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
