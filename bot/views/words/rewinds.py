"""What an undo, a redo or a take back means for sheets that the books know nothing of."""

from collections.abc import Iterator, Mapping

from bot.records import Logged
from bot.rules.credits import cr
from bot.rules.paper import on_paper, stats_lost
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.views.markup import listed, plain
from bot.views.words import sheets

# What to do again, and what to undo, for whoever is not on the roster.
_ROWS = {
    "dividend": ("gains one travel voucher", "gives the travel voucher back"),
    "anxiety": ("gains 1 Stress", "takes that 1 Stress back off their sheet"),
    **dict.fromkeys(
        ("lockdown", "lockout"),
        (
            "raises Minimum Stress by 1, and Stress too if it is now lower",
            "lowers Minimum Stress by 1, and Stress too if it rose with it",
        ),
    ),
    "final_notice": ("loses all their credits", "puts the credits they lost back on their sheet"),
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


def off_the_books(entry: Entry, rewound: ev.Rewound, names: Mapping[str, str]) -> Iterator[str]:
    on_roster = any(change.subject for change in entry.all(ev.Changed))
    who, back = _WHO[rewound.off_roster or ("nobody" if on_roster else "everyone")], rewound.reverses_sheets
    events, amounts = list(rewound.sheets), on_paper([rewound])
    if rewound.off_roster == "nobody" and rewound.credits_tracked:  # whatever was on paper is in the books by now
        events = [event for event in events if not (isinstance(event, ev.Split) and event.into == "sheets")]
    # Where other entries moved too, only the sum is true.
    summed = any(isinstance(event, ev.OnPaper) and event.person is None for event in events)
    events = [event for event in events if not (summed and on_paper([event])[None])]
    in_order = reversed(events) if back else events  # so that seized credits return before any are taken off
    for event in in_order:
        yield from _orders(event, who, back, rewound.credits_tracked)
    yield from sheets.for_players(amounts, names)
    if summed and (amount := amounts[None]):
        yield f"**Between you, {f'put {cr(amount)} on' if amount > 0 else f'take {cr(-amount)} off'} your sheets.**"
    for name, points in stats_lost([rewound]).items():
        if points:
            step = f"loses {points} from a relevant" if points > 0 else f"restores {-points} to the lowered"
            yield f"**{plain(name)} {step} Stat or Save.**"
    whom = {_ordered(event, who, rewound.credits_tracked) for event in events}
    for_all, for_sheets = _EVERYONE in whom, any(whom)
    away = [event for event in events if isinstance(event, ev.Spared) and event.away]
    yield from sheets.left_out([one for one in away if (for_sheets if one.person else for_all)], names, then=True)


def _ordered(event: ev.SheetEvent, who: str | None, credits_tracked: bool) -> str | None:
    """Whom its order is for, if it names nobody."""
    match event:
        case ev.Drawn(effect="final_notice") if not credits_tracked:
            return _EVERYONE
        case ev.Drawn(effect=key) if key in _ROWS:
            return who
        case ev.Drawn(effect="out_of_warranty") | ev.Rested():
            return _EVERYONE
    return None


def _orders(event: ev.SheetEvent, who: str | None, back: bool, credits_tracked: bool) -> Iterator[str]:
    match event:
        case ev.Drawn(effect=key) if key in _ROWS:
            who = _ordered(event, who, credits_tracked)
            if who == _EVERYONE and not back:
                yield sheets.effect(event) or ""
            elif who:
                yield f"**{who} {_ROWS[key][back]}.**"
        case ev.Drawn(effect=key) if key in _GEAR_MENDED:
            yield f"**{_GEAR_MENDED[key]}**" if back else sheets.effect(event) or ""
        case ev.Remarked(remark=remark) if remark in _GOODS_RETURNED:
            yield f"**{_GOODS_RETURNED[remark]}**" if back else sheets.GOODS[remark]
        case ev.Rested(floor=floor):
            yield "**Everyone puts Health back as it was.**" if back else "**Everyone returns to full Health.**"
            if who and back:
                yield f"**{who} puts Stress back as it was before the leave ended.**"
            elif who:
                yield f"**{who} lowers Stress to {floor}, or to Minimum Stress if that is higher.**"
        case ev.Split(into="sheets" | None) | ev.Billed(from_sheets=True):
            yield from (f"**{order}**" for order in _credits_back(event)) if back else _credits_again(event)
        case ev.Split(each=int(each), others=others, players=()) if others:
            step = f"takes {cr(each)} off" if back else f"gains {cr(each)}"
            yield f"**Any player who shared it with no character {step}.**"


def _credits_again(event: ev.Split | ev.Billed) -> Iterator[str]:
    if isinstance(event, ev.Billed):
        yield sheets.from_sheets(event)
    elif event.players and event.each is not None:  # they have had their own order
        yield from (f"**{who} {cr(event.each)}.**" for who in sheets.sharers(event, "gain"))
    else:
        yield from sheets.split(event, {})


def _credits_back(event: ev.Split | ev.Billed) -> Iterator[str]:
    if isinstance(event, ev.Billed):
        who = f"{plain(event.payer)} puts {cr(event.amount)}" if event.payer else None
        yield f"{who or f'Whoever paid part of the {cr(event.rest)} puts it'} back on their sheet."
    elif event.each is None:
        yield f"Take your shares of the {cr(event.total)} back off your sheets."
    else:
        yield from (f"{who} {cr(event.each)} back off their sheet." for who in sheets.sharers(event, "take"))


def mark(logged: Logged) -> str | None:
    """What the log says of an entry that is undone."""
    if not logged.undone:
        return None
    return f"partly undone: {stays}" if (stays := what_stays(logged.entry)) else "undone"


def what_stays(entry: Entry) -> str | None:
    """Of the parts of an entry that undo does not reach."""
    parts = []
    for event in entry.events:
        match event:
            case ev.Changed(field="name") if event.is_about_the_crew:
                parts.append("name")
            case ev.Remarked(remark="new_channel"):
                parts.append("channel")
            case ev.Remarked(remark="new_role" | "no_role"):
                parts.append("role")
            case ev.Seated(seat="player") if not entry.all(ev.Added):
                parts.append("player")
    return f"the change of {listed(parts)} stays" if parts else None
