"""What a take back could not simply reverse, and why."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.rules.state import events as ev
from bot.rules.state.things import Character, Contractor, Job, Matter, Thing, gear_words
from bot.views.markup import clip, listed, plain, some_of
from bot.views.words import orders
from bot.views.words.titles import MAX_DETAIL, named, title_of_action

_OF_THE_CREW = {"debt": "Debt", "outlaw": "Outlaw", "purse": "the purse", "creditor": "the creditor"}
_FIELDS = {"stress": "Stress", "min_stress": "Minimum Stress", "loyalty": "Loyalty", "away": "attendance"}
_PLURAL_FIELDS = ("credits", "vouchers")


def stayed(event: ev.Stayed) -> str:
    because = f"Because of #{event.number} ({title_of_action(event.action)})"
    what = _figures(event.figures)
    is_plural = len(event.figures) > 1 or any(figure.field in _PLURAL_FIELDS for figure in event.figures)
    match event.how:
        case "unchanged":
            return f"{because}, {what} {'stay as they are' if is_plural else 'stays as it is'}."
        case "gone" if isinstance(event.figures[0].thing, Character):
            went_to_the_purse = (event.action.arguments or {}).get("credits") == "purse"
            instead = ", and the purse stands in for their credits" if went_to_the_purse else ""
            return f"{what} left the roster in #{event.number}{instead}."
        case "gone":
            return f"{because}, {what} {'stay' if is_plural else 'stays'} off the books."
        case "by_another_amount":
            return f"{because}, {what} {'move' if is_plural else 'moves'} by another amount."
        case "seized":
            return f"The Final Notice in #{event.number} emptied the sheets, and that stands."
        case "rested":
            return f"Where the leave in #{event.number} lowered someone's Stress, that stands."
        case "perhaps_its_payday":
            return f"The Payday in #{event.number} stays. If it was for this cargo, take it back too."


def beyond_reach(rewound: ev.Rewound) -> Iterator[str]:
    if parts := [part for part in rewound.beyond_reach if part != "shares"]:
        yield f"The change of {listed(parts)} stays."
    if "shares" in rewound.beyond_reach:
        yield "The answer about who has a share stays. **Who's here** changes that."


def unsure(rewound: ev.Rewound) -> Iterator[str]:
    """One line for each kind of order, with its "if"."""
    events = [event for event in rewound.sheets if isinstance(event, ev.Unsure)]
    if events and not rewound.reverses_sheets:
        who = some_of(list(dict.fromkeys(plain(event.character or "the purse") for event in events)))
        yield f'**Whoever changed their sheet for an "if" in that take back changes it back.** It concerned {who}.'
        return
    alike: dict[object, list[ev.Unsure]] = defaultdict(list)
    for event in events:
        is_the_purse = event.character is None
        alike[event.field, event.amount, event.shared, is_the_purse, bool(event.copied_in)].append(event)
    for group in alike.values():
        yield from map(_unsure, orders.a_few_at_a_time(group))


def _unsure(events: Sequence[ev.Unsure]) -> str:
    numbers = sorted({number for event in events for number in event.copied_in})
    if not numbers:
        return f"**If their sheet followed this before they joined the roster, {_order(events)}.**"
    figure, it = ("figure", "it") if len(events) == 1 else ("figures", "them")
    entries = some_of([f"#{number}" for number in numbers])
    return (
        f"**If the {figure} copied in {entries} included this, {_order(events)}.** The books keep {it} until corrected."
    )


def _order(events: Sequence[ev.Unsure]) -> str:
    event, names = events[0], [plain(event.character or "the purse") for event in events]
    if event.amount is None:
        (who,) = orders.subjects(names, "put")
        return f"{who} {'back the credits they lost' if event.field == 'credits' else 'Stress back as it was'}"
    amount = orders.amount_of(event.field, abs(event.amount))
    if event.shared:
        amount = f"their part of the {amount}"
    if event.amount < 0:
        (who,) = orders.subjects(names, "gain")
        return f"{who} {amount}"
    if event.character is None:
        return f"the purse loses {amount}"
    (who,) = orders.subjects(names, "take")
    return f"{who} {amount} off"


def _figures(figures: Sequence[ev.Figure]) -> str:
    """Like "Debt, and Ada's and Brann's credits"."""
    owners_by_field: dict[str, list[str]] = defaultdict(list)
    others = []
    for figure in figures:
        if figure.thing is None:
            others.append(_OF_THE_CREW.get(figure.field or "", "a setting"))
        elif figure.field and isinstance(figure.thing, Character | Contractor | Job):
            owners_by_field[figure.field].append(f"{_name(figure.thing)}'s")
        else:
            others.append(_name(figure.thing))
    owned = [f"{some_of(owners, 3)} {_FIELDS.get(field) or plain(field)}" for field, owners in owners_by_field.items()]
    return some_of([*others, *owned])


def _name(thing: Thing) -> str:
    match thing:
        case Character(name=name) | Contractor(name=name) | Job(title=name):
            return plain(name)
        case Matter(gear=gear) if gear:
            return f"the need to replace the {listed(gear_words(gear))}"
    return plain(clip(named(thing), MAX_DETAIL))
