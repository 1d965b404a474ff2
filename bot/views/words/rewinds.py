"""What an undo, a redo or a take back means for sheets that the books know nothing of."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from bot.records import Logged
from bot.rules.credits import cr
from bot.rules.paper import WHOLE_CREW, on_paper, stats_lost
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.undo import beyond_undo
from bot.views.markup import listed, plain
from bot.views.words import orders, sheets, take_backs


class _Orders(NamedTuple):
    again: str
    back: str


_MINIMUM_STRESS = _Orders(
    "raises Minimum Stress by 1, and Stress too if it is now lower",
    "lowers Minimum Stress by 1, and Stress too if it rose with it",
)
# For whoever is not on the roster, by the row's effect.
_ROWS = {
    "dividend": _Orders("gains one travel voucher", "gives the travel voucher back"),
    "anxiety": _Orders("gains 1 Stress", "takes that 1 Stress back off their sheet"),
    "lockdown": _MINIMUM_STRESS,
    "lockout": _MINIMUM_STRESS,
    "final_notice": _Orders("loses all their credits", "puts the credits they lost back on their sheet"),
}
_GEAR_MENDED = {
    "wear_and_tear": "That piece of armor is not broken after all.",
    "out_of_warranty": "Everyone's most-used item is not broken after all.",
    "best_before": "The consumables have not expired after all.",
}
_GOODS_RETURNED: dict[ev.Remark, str] = {
    "borrowed_upgrade": "Take the ship upgrade off the ship's sheet.",
    "borrowed_repair": "The major repair was not made.",
    "borrowed_cybermods": "Take the cybermods off your sheets.",
    "took_contact": "The crew does not have that lead.",
    "took_fuel": "Take that fuel, or those warp cores, off the ship's sheet.",
    "new_identity": "The crew has its old credentials again.",
}
_EVERYONE = "Everyone"
_WHO: dict[ev.OffRoster, str | None] = {"everyone": _EVERYONE, "some": "Anyone not on the roster", "nobody": None}


def on_the_sheets(entry: Entry, rewound: ev.Rewound, names: Mapping[str, str]) -> Iterator[str]:
    if rewound.off_roster is None:  # format 2 did not say
        changed_a_character = any(change.subject for change in entry.all(ev.Changed))
        rewound = replace(rewound, off_roster="nobody" if changed_a_character else "everyone")
    # Going back, seized credits must return before any are taken off.
    for event in reversed(rewound.sheets) if rewound.reverses_sheets else rewound.sheets:
        yield from _orders(event, rewound)
    yield from _credits(rewound, names)
    yield from _stats(rewound)
    yield from take_backs.unsure(rewound)
    yield from sheets.left_out(_left_out(rewound), names, then=True)


def _addressed_to(event: ev.SheetEvent, rewound: ev.Rewound) -> str | None:
    """Whom the event's order is for, if it names nobody."""
    match event:
        case ev.Drawn(effect="final_notice") if not rewound.credits_tracked:
            return _EVERYONE
        case ev.Drawn(effect=key) if key in _ROWS:
            return _off_the_roster(rewound)
        case ev.Drawn(effect="out_of_warranty") | ev.Rested():
            return _EVERYONE
        case ev.Split() | ev.Billed() if on_paper([event])[WHOLE_CREW] and on_paper([rewound])[WHOLE_CREW]:
            return _EVERYONE
    return None


def _off_the_roster(rewound: ev.Rewound) -> str | None:
    return _WHO[rewound.off_roster or "nobody"]


def _orders(event: ev.SheetEvent, rewound: ev.Rewound) -> Iterator[str]:
    """For everything but credits and Stats, which are added up."""
    going_back = rewound.reverses_sheets
    match event:
        case ev.Drawn(effect=str(key)) if key in _ROWS:
            yield from _row(event, _ROWS[key], rewound)
        case ev.Drawn(effect=str(key)) if key in _GEAR_MENDED:
            yield f"**{_GEAR_MENDED[key]}**" if going_back else sheets.effect(event) or ""
        case ev.Remarked(remark=remark) if remark in _GOODS_RETURNED:
            yield f"**{_GOODS_RETURNED[remark]}**" if going_back else sheets.GOODS[remark]
        case ev.Rested():
            yield from _rest(event, rewound)
        case ev.Seized(character=name, number=number) if event.after_all == going_back:
            yield f"**{plain(name)} loses the credits that they had at #{number}.**"
        case ev.Seized(character=name, number=number):
            yield f"**{plain(name)} puts back the credits that they lost at #{number}.**"


def _row(row: ev.Drawn, orders: _Orders, rewound: ev.Rewound) -> Iterator[str]:
    who = _addressed_to(row, rewound)
    if who is None:
        return
    if rewound.reverses_sheets:
        yield f"**{who} {orders.back}.**"
    elif who == _EVERYONE:
        yield sheets.effect(row) or ""
    else:
        yield f"**{who} {orders.again}.**"


def _rest(rest: ev.Rested, rewound: ev.Rewound) -> Iterator[str]:
    who = _off_the_roster(rewound)
    if rewound.reverses_sheets:
        yield "**Everyone puts Health back as it was.**"
        if who:
            yield f"**{who} puts Stress back as it was before the leave ended.**"
    else:
        yield "**Everyone returns to full Health.**"
        if who:
            yield f"**{who} lowers Stress to {rest.floor}, or to Minimum Stress if that is higher.**"


def _credits(rewound: ev.Rewound, names: Mapping[str, str]) -> Iterator[str]:
    """An entry's own orders are reversed in their own words. Where other entries moved too, only the sum is true."""
    amounts = on_paper([rewound])
    is_summed = any(isinstance(event, ev.OnPaper) and event.person is None for event in rewound.sheets)
    has_unsure_shares = any(isinstance(event, ev.Unsure) and event.shared for event in rewound.sheets)
    for event in rewound.sheets:
        if (is_summed or has_unsure_shares) and on_paper([event]):
            continue
        if isinstance(event, ev.Split | ev.Billed):
            yield from _credits_back(event) if rewound.reverses_sheets else _credits_again(event)

    by_amount: dict[int, list[str]] = defaultdict(list)
    for holder, amount in amounts.items():
        if amount and holder.person:
            by_amount[amount].append(orders.name_of(holder.person, names))
        elif amount and holder.character and (is_summed or has_unsure_shares):
            by_amount[amount].append(plain(holder.character))
    for amount, holders in by_amount.items():
        yield from orders.steps(holders, "credits", amount, acting=False)

    if (amount := amounts[WHOLE_CREW]) and has_unsure_shares:
        step = "puts it on" if amount > 0 else "takes it off"
        yield f"**Anyone with a part in the {cr(abs(amount))} who is not named below {step} their sheet.**"
    elif amount and is_summed:
        step = f"put {cr(amount)} on" if amount > 0 else f"take {cr(-amount)} off"
        yield f"**Between you, {step} your sheets.**"


def _credits_again(event: ev.Split | ev.Billed) -> Iterator[str]:
    """Players with no character have an order of their own."""
    match event:
        case ev.Billed(from_sheets=True):
            yield sheets.from_sheets(event)
        case ev.Split(into="sheets", each=int(each)) if event.players:
            yield from (f"**{who} {cr(each)}.**" for who in sheets.sharers(event, "gain"))
        case ev.Split(into="sheets" | None):
            yield from sheets.split(event, {})
        case ev.Split(each=int(each), players=()) if event.others:
            yield f"**Any player who shared it with no character gains {cr(each)}.**"


def _credits_back(event: ev.Split | ev.Billed) -> Iterator[str]:
    match event:
        case ev.Billed(from_sheets=True, payer=str(payer)):
            yield f"**{plain(payer)} puts {cr(event.amount)} back on their sheet.**"
        case ev.Billed(from_sheets=True):
            yield f"**Whoever paid part of the {cr(event.rest)} puts it back on their sheet.**"
        case ev.Split(into="sheets" | None, each=None):
            yield f"**Take your shares of the {cr(event.total)} back off your sheets.**"
        case ev.Split(into="sheets" | None, each=int(each)):
            yield from (f"**{who} {cr(each)} back off their sheet.**" for who in sheets.sharers(event, "take"))
        case ev.Split(each=int(each), players=()) if event.others:
            yield f"**Any player who shared it with no character takes {cr(each)} off.**"


def _stats(rewound: ev.Rewound) -> Iterator[str]:
    for name, points in stats_lost([rewound]).items():
        if points > 0:
            yield f"**{plain(name)} loses {points} from a relevant Stat or Save.**"
        elif points < 0:
            yield f"**{plain(name)} restores {-points} to the lowered Stat or Save.**"


def _left_out(rewound: ev.Rewound) -> list[ev.LeftOut]:
    """Those who were away, where an order that names nobody would seem to include them."""
    addressed = {_addressed_to(event, rewound) for event in rewound.sheets} - {None}
    away = [event for event in rewound.sheets if isinstance(event, ev.LeftOut) and event.away]
    if _EVERYONE in addressed:
        return away
    return [left_out for left_out in away if left_out.person] if addressed else []


def mark(logged: Logged) -> str | None:
    """What the log says of an entry that is undone."""
    if not logged.undone:
        return None
    return f"partly undone: {stays}" if (stays := what_stays(logged.entry)) else "undone"


def what_stays(entry: Entry) -> str | None:
    """An answer about shares is left out, since it was only given on the way to the action."""
    parts = [part for part in beyond_undo(entry) if part != "shares"]
    return f"the change of {listed(parts)} stays" if parts else None
