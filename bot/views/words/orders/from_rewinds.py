"""The orders of a rewind (an undo, a redo or a take back) for what players keep only on their sheets.

`Rewound.sheets` holds the events that the players once wrote down. If `reverses_sheets` is true they are told to take
those off again, and otherwise to write them down once more.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from bot.rules.credits import cr
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.paper import WHOLE_CREW, Holder, on_paper, stats_lost
from bot.rules.tables.rows import sheet_fields
from bot.views.markup import plain
from bot.views.words.orders import from_doubts, from_events, phrases


class _RowOrders(NamedTuple):
    """What someone does on their sheet when a row is taken `back`, and when it applies `again`."""

    back: str
    again: str
    # Later entries stand when a take back is undone. Applying a row afresh could then lose a later Payday to a Final
    # Notice, so this order only reverses the take back's own.
    after_a_take_back: str


_MINIMUM_STRESS = _RowOrders(
    "lowers Minimum Stress by 1, and Stress too if it rose with it",
    "raises Minimum Stress by 1, and Stress too if it is now lower",
    "raises Minimum Stress by 1, and Stress too if it fell with it",
)
_MINIMUM_ALONE = _RowOrders("lowers Minimum Stress by 1", "raises Minimum Stress by 1", "raises Minimum Stress by 1")
# The orders for whoever is not on the roster, by the row's effect.
_ROW_ORDERS = {
    "dividend": _RowOrders("gives the travel voucher back", "gains one travel voucher", "gains one travel voucher"),
    "anxiety": _RowOrders("takes that 1 Stress back off their sheet", "gains 1 Stress", "gains 1 Stress"),
    "lockdown": _MINIMUM_STRESS,
    "lockout": _MINIMUM_STRESS,
    "final_notice": _RowOrders(
        "puts the credits they lost back on their sheet",
        "loses all their credits",
        "takes off again the credits that they put back",
    ),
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
    "repossessed": "Put what was repossessed back on the sheets.",
}
_EVERYONE = "Everyone"


def on_the_sheets(entry: Entry, rewound: ev.Rewound, names: Mapping[str, str]) -> Iterator[str]:
    """All the rewind's orders, except those that `from_changes` builds from changes in the books."""
    if rewound.off_roster is None:  # format 2 did not store it, so it is guessed
        changed_a_character = any(change.subject for change in entry.all(ev.Changed))
        rewound = replace(rewound, off_roster="nobody" if changed_a_character else "everyone")
    events = list(rewound.sheets)
    if rewound.reverses_sheets:
        events.reverse()  # so that seized credits return before any are taken off
    for event in events:
        yield from _orders(event, rewound)
    yield from _credits(rewound, names)
    yield from _stats(rewound)
    for order in from_doubts.to_work_out(rewound):
        yield from from_doubts.work_out(order, rewound, _those_with_it_on_paper(order.field, rewound) or _EVERYONE)
    yield from from_doubts.unsure(rewound)
    yield from from_events.left_out(_left_out(rewound), names, past_tense=True)


def _addressed_to(event: ev.SheetEvent, rewound: ev.Rewound) -> str | None:
    """The group that the event's order is for, such as "Everyone". None if it names its people, or is for nobody."""
    match event:
        case ev.Drawn(effect="final_notice"):
            return None if _is_worked_out("credits", rewound) else _those_with_it_on_paper("credits", rewound)
        case ev.Drawn(effect=effect) if effect in _ROW_ORDERS:
            return _those_off_the_roster(rewound)
        case ev.Drawn(effect="out_of_warranty") | ev.Rested():
            return _EVERYONE
        case ev.Split() | ev.Billed() if _moves_shared_credits(event) and _moves_shared_credits(rewound):
            return _EVERYONE
    return None


def _moves_shared_credits(event: ev.Event) -> bool:
    """Whether the event puts credits on the crew's sheets, or takes them off, without saying on whose."""
    return on_paper([event])[WHOLE_CREW] != 0


def _those_off_the_roster(rewound: ev.Rewound) -> str | None:
    """What to call the players whose sheets the books know nothing of, or None if there are none."""
    match rewound.off_roster:
        case "everyone":
            return _EVERYONE
        case "some":
            return "Anyone not on the roster"
    return None


def _those_with_it_on_paper(field: ev.PaperField, rewound: ev.Rewound) -> str | None:
    """What to call the players whose figure the books do not keep, or None if there are none."""
    if field == "credits" and not rewound.credits_tracked:
        return _EVERYONE
    return _those_off_the_roster(rewound)


def _is_worked_out(field: ev.SheetField, rewound: ev.Rewound) -> bool:
    """Whether everyone who keeps that figure on paper is told to work it out again, and so is given no step."""
    return any(order.field == field and not order.characters for order in from_doubts.to_work_out(rewound))


def _orders(event: ev.SheetEvent, rewound: ev.Rewound) -> Iterator[str]:
    """The orders for one event. Splits, bills and Stats are added up, so `_credits` and `_stats` give those."""
    going_back = rewound.reverses_sheets
    match event:
        case ev.Drawn(effect=str(effect)) if effect in _ROW_ORDERS:
            yield from _row(event, _ROW_ORDERS[effect], rewound)
            books_put_it_back = rewound.credits_tracked and rewound.off_roster != "everyone"
            if effect == "final_notice" and going_back and books_put_it_back:
                yield "A sheet that held more than the books gets back all that it lost."
        case ev.Drawn(effect=str(effect)) if effect in _GEAR_MENDED:
            if going_back:
                yield f"**{_GEAR_MENDED[effect]}**"
            else:
                yield from_events.effect(event) or ""
        case ev.Remarked(remark=remark) if remark in _GOODS_RETURNED:
            if going_back:
                yield f"**{_GOODS_RETURNED[remark]}**"
            else:
                yield from_events.GOODS[remark]
            if remark == "repossessed":
                yield from _what_was_taken(rewound)
        case ev.Rested():
            yield from _rest(event, rewound)


def _what_was_taken(rewound: ev.Rewound) -> Iterator[str]:
    """What the Warden typed for a repossession."""
    taken = Entry(action=rewound.action_taken_back or rewound.action).argument("taken")
    if isinstance(taken, str):
        yield f"*{plain(taken)}*"


def _row(row: ev.Drawn, row_orders: _RowOrders, rewound: ev.Rewound) -> Iterator[str]:
    """The order for a row that changes every sheet, if there is anyone for whom the books have not made the change."""
    who = _addressed_to(row, rewound)
    if who is None:
        return
    if any(_is_worked_out(field, rewound) for field in sheet_fields(row)):
        if row_orders is not _MINIMUM_STRESS:
            return
        row_orders = _MINIMUM_ALONE
    if rewound.reverses_sheets:
        yield f"**{who} {row_orders.back}.**"
    elif rewound.had_taken_back is not None:
        yield f"**{who} {row_orders.after_a_take_back}.**"
    elif who == _EVERYONE:
        yield from_events.effect(row) or ""
    else:
        yield f"**{who} {row_orders.again}.**"


def _rest(rest: ev.Rested, rewound: ev.Rewound) -> Iterator[str]:
    """The orders for the end of a leave. The books keep nobody's Health, and the Stress only of those on the roster."""
    who = None if _is_worked_out("stress", rewound) else _those_off_the_roster(rewound)
    if rewound.direction == "take_back" or rewound.had_taken_back is not None:
        yield from _rest_before_later_entries(who, going_back=rewound.reverses_sheets)
    elif rewound.reverses_sheets:
        yield "**Everyone puts Health back as it was.**"
        if who:
            yield f"**{who} puts Stress back as it was before the leave ended.**"
    else:
        yield "**Everyone returns to full Health.**"
        if who:
            yield (
                f"**{who} with Stress above {rest.floor} lowers it to {rest.floor}, "
                "or to Minimum Stress if that is higher.**"
            )


def _rest_before_later_entries(who: str | None, *, going_back: bool) -> Iterator[str]:
    """The orders for a leave's end that is taken back, or put back after that.

    They give steps and not values, so that Stress which was gained since the leave stays on the sheet.
    """
    if going_back:
        yield "**Everyone takes off the Health that the leave restored.**"
        if who:
            yield f"**{who} puts back the Stress that the leave took off.**"
    else:
        yield "**Everyone regains the Health that they took off.**"
        if who:
            yield f"**{who} takes off again the Stress that they put back.**"


def _credits(rewound: ev.Rewound, names: Mapping[str, str]) -> Iterator[str]:
    """The orders for credits that are kept on paper, whether the rewind reverses them or applies them again.

    A player with no character always gets a total. Those of characters are ordered by `from_changes`.
    """
    merge_into_totals = _needs_totals(rewound)
    for event in rewound.sheets:
        if not isinstance(event, ev.Split | ev.Billed):
            continue
        moved_credits_on_paper = bool(on_paper([event]))
        if merge_into_totals and moved_credits_on_paper:
            continue
        if rewound.reverses_sheets:
            yield from _credits_back(event)
        else:
            yield from _credits_again(event)

    totals = on_paper([rewound])
    yield from _totals_of_players(totals, names)
    crew_total = totals[WHOLE_CREW]
    if crew_total and merge_into_totals:
        yield _total_for_the_crew(crew_total, has_unsure_shares=_has_unsure_shares(rewound))


def _needs_totals(rewound: ev.Rewound) -> bool:
    """Whether the rewind's splits and bills are merged into one total for each sheet.

    Usually each gets an order in its own words: "Take your shares of the 900cr back off your sheets." That would be
    wrong where a take back also changes later entries, or leaves a share in doubt.
    """
    amounts = [event for event in rewound.sheets if isinstance(event, ev.OnPaper)]
    amounts += [part for event in rewound.sheets if isinstance(event, ev.Billed) for part in event.parts]
    return any(amount.person is None for amount in amounts) or _has_unsure_shares(rewound)


def _has_unsure_shares(rewound: ev.Rewound) -> bool:
    return any(isinstance(event, ev.Unsure) and event.shared for event in rewound.sheets)


def totals_of_characters(rewound: ev.Rewound) -> dict[str, int]:
    """How far each character's credits move on paper, by name. It is empty if the events give their own orders."""
    if not _needs_totals(rewound):
        return {}
    return {holder.character: amount for holder, amount in on_paper([rewound]).items() if holder.character and amount}


def _totals_of_players(totals: Mapping[Holder, int], names: Mapping[str, str]) -> Iterator[str]:
    """An order for each player with no character whose credits move."""
    names_by_amount: dict[int, list[str]] = defaultdict(list)
    for holder, amount in totals.items():
        if holder.person and amount:
            names_by_amount[amount].append(phrases.name_of(holder.person, names))
    for amount, holders in names_by_amount.items():
        yield from phrases.steps(holders, "credits", amount, is_rewind=True)


def _total_for_the_crew(amount: int, *, has_unsure_shares: bool) -> str:
    """The order for credits that go on the crew's sheets between them, or come off them if `amount` is negative."""
    if has_unsure_shares:
        step = "puts it on" if amount > 0 else "takes it off"
        return f"**Anyone with a part in the {cr(abs(amount))} who is not named below {step} their sheet.**"
    if amount > 0:
        return f"**Between you, put {cr(amount)} on your sheets.**"
    return f"**Between you, take {cr(-amount)} off your sheets.**"


def _credits_again(event: ev.Split | ev.Billed) -> Iterator[str]:
    """The orders to write a split or a bill down once more. `_credits` names the players with no character."""
    match event:
        case ev.Billed(from_sheets=True):
            yield from_events.from_sheets(event)
        case ev.Split(into="sheets", each=int(share)) if event.players:
            for who_gains in from_events.sharers(event, "gain"):
                yield f"**{who_gains} {cr(share)}.**"
        case ev.Split(into="sheets" | None):
            yield from from_events.split(event, {})
        case ev.Split(each=int(share), players=()) if event.others:
            yield f"**Any player who shared it with no character gains {cr(share)}.**"


def _credits_back(event: ev.Split | ev.Billed) -> Iterator[str]:
    """The orders to take a split off the sheets, or to put a bill back on them."""
    match event:
        case ev.Billed(from_sheets=True, payer=str(payer)):
            yield f"**{plain(payer)} puts {cr(event.amount)} back on their sheet.**"
        case ev.Billed(from_sheets=True):
            yield f"**Whoever paid part of the {cr(event.rest)} puts it back on their sheet.**"
        case ev.Split(into="sheets" | None, each=None):
            yield f"**Take your shares of the {cr(event.total)} back off your sheets.**"
        case ev.Split(into="sheets" | None, each=int(share)):
            for who_takes in from_events.sharers(event, "take"):
                yield f"**{who_takes} {cr(share)} back off their sheet.**"
        case ev.Split(each=int(share), players=()) if event.others:
            yield f"**Any player who shared it with no character takes {cr(share)} off.**"


def _stats(rewound: ev.Rewound) -> Iterator[str]:
    """The orders for the points of a Stat or Save that were lost to Stress past 20."""
    for name, points in stats_lost([rewound]).items():
        if points > 0:
            yield f"**{plain(name)} loses {points} from a relevant Stat or Save.**"
        elif points < 0:
            yield f"**{plain(name)} restores {-points} to the lowered Stat or Save.**"


def _left_out(rewound: ev.Rewound) -> list[ev.LeftOut]:
    """Those who were away, and whom an order to a whole group would seem to include."""
    groups = [_addressed_to(event, rewound) for event in rewound.sheets]
    away = [event for event in rewound.sheets if isinstance(event, ev.LeftOut) and event.away]
    if _EVERYONE in groups:
        return away
    if any(groups):  # "Anyone not on the roster" takes in only the players with no character
        return [left_out for left_out in away if left_out.person]
    return []
