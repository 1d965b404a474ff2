"""The orders of a take back for a figure that the books cannot be sure of: one with an "if", or one to work it out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.rules.state import events as ev
from bot.views import markup
from bot.views.markup import plain, some_of
from bot.views.words.orders import phrases

_MAX_NUMBERS = 30  # the most entries that an order names in one list


class _UnsureOrder(NamedTuple):
    """What Unsure events must have in common to share a line."""

    field: ev.SheetField
    amount: int | None
    shared: bool
    is_the_purse: bool
    was_copied_in: bool


def to_work_out(rewound: ev.Rewound) -> list[ev.WorkOut]:
    """The rewind's orders to work a figure out again, with those that format 4 stored in another way."""
    orders = [event for event in rewound.sheets if isinstance(event, ev.WorkOut)]
    for event in rewound.sheets:
        if isinstance(event, ev.Seized):
            orders.append(ev.WorkOut(field="credits", characters=(event.character,), counting=(event.number,)))
    return orders


def work_out(order: ev.WorkOut, rewound: ev.Rewound, group: str) -> Iterator[str]:
    """The order to work a figure out again, and which entries count. `group` is whoever keeps that figure on paper."""
    figure = "Stress" if order.field == "stress" else "credits"
    number = rewound.had_taken_back or rewound.number
    how = f"without #{number}" if rewound.reverses_sheets else f"with #{number}"
    others = []
    if order.counting:
        others.append(f"{_numbers(order.counting)} still {'counts' if len(order.counting) == 1 else 'count'}.")
    if order.taken_back:
        is_taken_back = "was taken back, and does" if len(order.taken_back) == 1 else "were taken back, and do"
        others.append(f"{_numbers(order.taken_back)} {is_taken_back} not count.")
    for who_works in phrases.subjects([plain(name) for name in order.characters] or [group], "work"):
        yield " ".join([f"**{who_works} out their {figure} again, {how}.**", *others])


def _numbers(entries: Sequence[int]) -> str:
    return some_of([f"#{number}" for number in entries], _MAX_NUMBERS)


def unsure(rewound: ev.Rewound) -> Iterator[str]:
    """The orders that begin with "If", since the books cannot know whether a sheet includes what was taken back."""
    events = [event for event in rewound.sheets if isinstance(event, ev.Unsure)]
    if events and not rewound.reverses_sheets:  # the take back is itself being undone
        names = [_whose(event) for event in events]
        who = some_of(list(dict.fromkeys(names)))
        yield f'**Whoever changed their sheet for an "if" in that take back changes it back.** It concerned {who}.'
        return
    events_by_order: dict[_UnsureOrder, list[ev.Unsure]] = defaultdict(list)
    for event in events:
        order = _UnsureOrder(
            field=event.field,
            amount=event.amount,
            shared=event.shared,
            is_the_purse=event.character is None,
            was_copied_in=bool(event.copied_in),
        )
        events_by_order[order].append(event)
    for group in events_by_order.values():
        for batch in markup.a_few_at_a_time(group):
            yield _unsure_line(batch)


def _whose(event: ev.Unsure) -> str:
    return plain(event.character or "the purse")


def _unsure_line(events: Sequence[ev.Unsure]) -> str:
    """The "if" and the order, for events that share a line."""
    order = _order(events)
    numbers = sorted({number for event in events for number in event.copied_in})
    if not numbers:
        return f"**If their sheet followed this before they joined the roster, {order}.**"
    entries = some_of([f"#{number}" for number in numbers])
    figure = "figure" if len(events) == 1 else "figures"
    pronoun = "it" if len(events) == 1 else "them"
    return f"**If the {figure} copied in {entries} included this, {order}.** The books keep {pronoun} until corrected."


def _order(events: Sequence[ev.Unsure]) -> str:
    """What follows the "if", such as "Ada takes 500cr off". The events are one batch, all with the same order."""
    event = events[0]
    names = [_whose(other) for other in events]
    if event.amount is None:
        (who_puts,) = phrases.subjects(names, "put")
        if event.field == "credits":
            return f"{who_puts} back the credits they lost"
        return f"{who_puts} back the Stress that the leave took off"
    amount = phrases.amount_of(event.field, abs(event.amount))
    if event.shared:
        amount = f"their part of the {amount}"
    if event.amount < 0:  # a loss is being taken back
        (who_gains,) = phrases.subjects(names, "gain")
        return f"{who_gains} {amount}"
    if event.character is None:
        return f"the purse loses {amount}"
    (who_takes,) = phrases.subjects(names, "take")
    return f"{who_takes} {amount} off"
