"""Bold orders for the characters on the roster. They are built from what changed, so no rule can forget one."""

from collections import defaultdict
from collections.abc import Iterator

from bot.rules.credits import cr
from bot.rules.engine.request import REQUESTS
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.things import Character
from bot.views.markup import counted, listed, plain

MAX_NAMED = 6  # in one line

_FIELDS = ("credits", "min_stress", "stress", "vouchers")
# These rows and events give their own order, as the rules put it, since it holds for those off the roster too.
_ROWS = {
    "dividend": {"vouchers"},
    "anxiety": {"stress"},
    "lockdown": {"min_stress", "stress"},
    "lockout": {"min_stress", "stress"},
    "final_notice": {"credits"},
}
_EVENTS: dict[type, set[str]] = {ev.Split: {"credits"}, ev.Gave: {"credits"}, ev.Rested: {"stress"}}


def for_the_roster(entry: Entry) -> Iterator[str]:
    rewound = entry.first(ev.Rewound)
    if rewound is None and _copies_a_sheet(entry.action):
        return
    # The sheet that a correction was copied from may never have changed, so its undo gives the value and not a step.
    outright = rewound is not None and _copies_a_sheet(rewound.action)
    for (field, amount), names in _alike(entry, outright).items():
        for start in range(0, len(names), MAX_NAMED):
            yield f"**{_order(names[start : start + MAX_NAMED], field, amount, outright, acting=not rewound)}.**"
    for added in entry.all(ev.Added):
        if rewound and isinstance(one := added.thing, Character):
            fields = [
                "stress",
                "min_stress",
                *["credits"] * rewound.credits_tracked,
                *["vouchers"] * bool(one.vouchers),
            ]
            held = [_amount(field, getattr(one, field)) for field in fields]
            yield f"**{plain(one.name)} is back, with {listed(held)}.**"


def _copies_a_sheet(action: ev.LoggedAction | None) -> bool:
    return action is not None and getattr(REQUESTS.get(action.key), "copies_a_sheet", False)


def _alike(entry: Entry, outright: bool) -> dict[tuple[str, int], list[str]]:
    """Who needs each order: by field, and its step or new value."""
    ordered: set[str] = set()
    for event in entry.events:
        ordered |= (
            _ROWS.get(event.effect or "", set()) if isinstance(event, ev.Drawn) else _EVENTS.get(type(event), set())
        )
    changes = [change for change in entry.all(ev.Changed) if change.subject]
    renamed = {change.subject: str(change.after) for change in changes if change.field == "name"}
    alike = defaultdict(list)
    for field in (field for field in _FIELDS if field not in ordered):
        for change in changes:
            if change.field == field and isinstance(change.before, int) and isinstance(change.after, int):
                amount = change.after if outright else change.after - change.before
                alike[field, amount].append(plain(renamed.get(change.subject, change.subject or "")))
    return alike


def _order(names: list[str], field: str, amount: int, outright: bool, *, acting: bool) -> str:
    who, s = (names[0], "s") if len(names) == 1 else (f"{listed(names)} each", "")
    what = _amount(field, abs(amount))
    if outright:
        return f"{who} {'has' if s else 'have'} {what}"
    if amount > 0:
        return f"{who} gain{s} {what}"
    return f"{who} pay{s} {what}" if acting and field == "credits" else f"{who} take{s} {what} off"


def _amount(field: str, amount: int) -> str:
    match field:
        case "credits":
            return cr(amount)
        case "vouchers":
            return counted(amount, "travel voucher")
    return f"{amount} {'Stress' if field == 'stress' else 'Minimum Stress'}"
