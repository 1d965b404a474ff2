"""What a take back could not simply reverse, and why."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.rules.state import events as ev
from bot.rules.state.things import Character, Contractor, Job, Matter, Thing, gear_words
from bot.views.markup import clip, listed, plain, some_of
from bot.views.words import orders
from bot.views.words.titles import MAX_DETAIL, named, title_of_action

_CREW_FIELDS = {
    "debt": "Debt",
    "outlaw": "Outlaw",
    "purse": "the purse",
    "creditor": "the creditor",
    "policy": "the creditor's policy",
}
_THING_FIELDS = {"stress": "Stress", "min_stress": "Minimum Stress", "loyalty": "Loyalty", "away": "attendance"}
_PLURAL_FIELDS = ("credits", "vouchers")


class _UnsureOrder(NamedTuple):
    """What Unsure events must have in common to share a line."""

    field: ev.SheetField
    amount: int | None
    shared: bool
    is_the_purse: bool
    was_copied_in: bool


def stayed(event: ev.Stayed) -> str:
    """Says what a later entry keeps the take back from reversing."""
    because = f"Because of #{event.number} ({title_of_action(event.action)})"
    what = _figures(event.figures)
    is_plural = len(event.figures) > 1 or any(figure.field in _PLURAL_FIELDS for figure in event.figures)
    match event.how:
        case "unchanged":
            stays = "stay as they are" if is_plural else "stays as it is"
            return f"{because}, {what} {stays}."
        case "gone" if isinstance(event.figures[0].thing, Character):
            arguments = event.action.arguments or {}
            if arguments.get("credits") == "purse":
                return f"{what} left the roster in #{event.number}, and the purse stands in for their credits."
            return f"{what} left the roster in #{event.number}."
        case "gone":
            stays = "stay" if is_plural else "stays"
            return f"{because}, {what} {stays} off the books."
        case "by_another_amount":
            moves = "move" if is_plural else "moves"
            return f"{because}, {what} {moves} by another amount."
        case "seized":
            return f"The Final Notice in #{event.number} emptied the sheets, and that stands."
        case "rested":
            return f"Where the leave in #{event.number} lowered someone's Stress, that stands."
        case "perhaps_its_payday":
            return f"The Payday in #{event.number} stays. If it was for this cargo, take it back too."


def beyond_reach(rewound: ev.Rewound) -> Iterator[str]:
    """Names the parts of the entry that no take back reverses, such as a change of the crew's name."""
    parts = [part for part in rewound.beyond_reach if part != "shares"]
    if parts:
        yield f"The change of {listed(parts)} stays."
    if "shares" in rewound.beyond_reach:
        yield "The answer about who has a share stays. **Who's here** changes that."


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
        for batch in orders.a_few_at_a_time(group):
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
        (who_puts,) = orders.subjects(names, "put")
        if event.field == "credits":
            return f"{who_puts} back the credits they lost"
        return f"{who_puts} Stress back as it was"
    amount = orders.amount_of(event.field, abs(event.amount))
    if event.shared:
        amount = f"their part of the {amount}"
    if event.amount < 0:  # a loss is being taken back
        (who_gains,) = orders.subjects(names, "gain")
        return f"{who_gains} {amount}"
    if event.character is None:
        return f"the purse loses {amount}"
    (who_takes,) = orders.subjects(names, "take")
    return f"{who_takes} {amount} off"


def _figures(figures: Sequence[ev.Figure]) -> str:
    """The figures as one phrase, such as "Debt and Ada's and Brann's credits"."""
    phrases = []
    owners_by_field: dict[str, list[str]] = defaultdict(list)
    for figure in figures:
        if figure.thing is None:
            phrases.append(_CREW_FIELDS.get(figure.field or "", "a setting"))
        elif figure.field and isinstance(figure.thing, Character | Contractor | Job):
            owners_by_field[figure.field].append(f"{_name(figure.thing)}'s")
        else:
            phrases.append(_name(figure.thing))
    for field, owners in owners_by_field.items():
        field_name = _THING_FIELDS.get(field) or plain(field)
        phrases.append(f"{some_of(owners, 3)} {field_name}")
    return some_of(phrases)


def _name(thing: Thing) -> str:
    match thing:
        case Character(name=name) | Contractor(name=name) | Job(title=name):
            return plain(name)
        case Matter(gear=gear) if gear:
            return f"the need to replace the {listed(gear_words(gear))}"
    return plain(clip(named(thing), MAX_DETAIL))
