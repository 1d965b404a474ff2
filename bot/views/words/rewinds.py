"""What an undo or a take back leaves as it is, and why. Its orders are in `orders`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.records import Logged
from bot.rules.credits import cr
from bot.rules.rewind.undo import beyond_undo
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.things import Character, Contractor, Job, Matter, Thing, gear_words
from bot.views.markup import clip, listed, plain, some_of
from bot.views.words.titles import MAX_DETAIL, named, title_of_action

_CREW_FIELDS = {
    "debt": "Debt",
    "outlaw": "Outlaw",
    "purse": "the purse",
    "creditor": "the creditor",
    "policy": "the creditor's policy",
}
_THING_FIELDS = {
    "credits": "credits in the books",
    "stress": "Stress",
    "min_stress": "Minimum Stress",
    "loyalty": "Loyalty",
    "away": "attendance",
}
_PLURAL_FIELDS = ("credits", "vouchers")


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


def rebilled(bills: Sequence[ev.Rebilled]) -> Iterator[str]:
    """Names the later bills that a take back has changed."""
    new_totals = [
        f"#{bill.number} comes to {cr(bill.after)} and not {cr(bill.before)}"
        for bill in bills
        if bill.before != bill.after
    ]
    if new_totals:
        yield f"The bill in {some_of(new_totals)}."
    reshared = [f"#{bill.number}" for bill in bills if bill.before == bill.after]
    if reshared:
        the_bills = "The bill in {} is" if len(reshared) == 1 else "The bills in {} are"
        yield f"{the_bills.format(some_of(reshared))} now shared differently."


def beyond_reach(rewound: ev.Rewound) -> Iterator[str]:
    """Names the parts of the entry that no take back reverses, such as a change of the crew's name."""
    parts = [part for part in rewound.beyond_reach if part != "shares"]
    if parts:
        yield f"The change of {listed(parts)} stays."
    if "shares" in rewound.beyond_reach:
        yield "The answer about who has a share stays. **Who's here** changes that."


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


def mark(logged: Logged) -> str | None:
    """What the log says of an entry that is undone, or None for one that stands."""
    if not logged.undone:
        return None
    if stays := what_stays(logged.entry):
        return f"partly undone: {stays}"
    return "undone"


def what_stays(entry: Entry) -> str | None:
    """The part of the entry that an undo leaves, such as "the change of name stays", or None if it leaves nothing."""
    # An answer about shares stays too, but it was only given on the way to the action, and is not worth a mention.
    parts = [part for part in beyond_undo(entry) if part != "shares"]
    return f"the change of {listed(parts)} stays" if parts else None
