"""What to write on the character sheets, and what to take off again. Bold must be true for whoever reads it."""

from collections.abc import Iterator

from bot.rules.credits import cr
from bot.rules.state import events as ev
from bot.rules.tables.rows import EFFECTS
from bot.views.markup import counted, listed, plain

_MAX_NAMED = 6

_MINIMUM_STRESS = "Everyone lowers Minimum Stress by 1, and Stress too if it rose with it."
_ROWS_REVERSED = {
    "dividend": "Everyone gives the travel voucher back.",
    "anxiety": "Everyone takes that 1 Stress back off their sheet.",
    "wear_and_tear": "That piece of armor is not broken after all.",
    "lockdown": _MINIMUM_STRESS,
    "out_of_warranty": "Everyone's most-used item is not broken after all.",
    "best_before": "The consumables have not expired after all.",
    "final_notice": "Everyone puts the credits they lost back on their sheet.",
    "lockout": _MINIMUM_STRESS,
}
_REMARKS_REVERSED: dict[ev.Remark, str] = {
    "borrowed_upgrade": "Take the ship upgrade off the ship's sheet.",
    "borrowed_repair": "The major repair was not made.",
    "borrowed_cybermods": "Take the cybermods off your sheets.",
    "took_contact": "The crew does not have that lead.",
    "took_fuel": "Take that fuel, or those warp cores, off the ship's sheet.",
    "new_identity": "The crew has its old credentials again.",
}


def effect(row: ev.Drawn) -> str | None:
    found = EFFECTS[row.track].get(row.effect or "")
    return f"**{found.plain}**" if found else None


def split(split: ev.Split) -> str:
    if split.into == "purse":
        return "Everyone is away, so it goes to the purse."
    if split.each is None:
        on_sheets = " between you, on your sheets.** No credits move in the books."
        return f"**Split {cr(split.total)}{on_sheets}" if split.into else "**It is the crew's to split.**"
    line = f"**{_sharers(split, 'gain')} {cr(split.each)}.**"
    left_over = split.total - split.each * (len(split.characters) + split.others)
    if split.into == "sheets":
        return line + " Write it on your sheets." + (f" {cr(left_over)} is left over." if left_over else "")
    if split.others == 1:
        return line + " One of them has no character here, so that share goes on their sheet and not in the books."
    if split.others:
        return line + f" {split.others} have no character here, so theirs go on their sheets and not in the books."
    return line


def billed(bill: ev.Billed) -> str:
    payer, amount = plain(bill.payer or ""), cr(bill.amount)
    if not bill.from_sheets:
        return f"**{payer} pays {amount}.**" if payer else f"Paid {amount}."
    order = f"{payer} takes {amount} off their sheet" if payer else f"Between you, take {amount} off your sheets"
    return f"**{order}.** No credits move in the books."


def gave(gift: ev.Gave) -> str:
    return f"**{plain(gift.giver)} gives {cr(gift.amount)} to {plain(gift.recipient or 'the purse')}.**"


def rested(rest: ev.Rested) -> str:
    return (
        f"**Everyone returns to full Health. Stress above {rest.floor} falls to {rest.floor}, "
        "or to Minimum Stress if that is higher.** Wounds may remain."
    )


def reversed_orders(events: tuple[ev.SheetEvent, ...]) -> Iterator[str]:
    """For an undo: how to put the sheets back."""
    for event in events:
        if order := _reversed(event):
            yield f"**{order}**"


def touches_sheets(event: ev.SheetEvent) -> bool:
    return _reversed(event) is not None


def _reversed(event: ev.SheetEvent) -> str | None:
    match event:
        case ev.Drawn(effect=key):
            return _ROWS_REVERSED.get(key or "")
        case ev.Split(into="purse"):
            return None
        case ev.Split(each=None, total=total):
            return f"Take your shares of the {cr(total)} back off your sheets."
        case ev.Split(each=int(each)):
            return f"{_sharers(event, 'take')} {cr(each)} back off their sheet."
        case ev.Billed(amount=amount, payer=str(payer)):
            return f"{plain(payer)} puts {cr(amount)} back on their sheet."
        case ev.Billed(amount=amount):
            return f"Whoever paid part of the {cr(amount)} puts it back on their sheet."
        case ev.Gave(giver=giver, recipient=recipient, amount=amount):
            return f"{plain(giver)} gets {cr(amount)} back from {plain(recipient or 'the purse')}."
        case ev.Rested():
            return "Everyone puts Health and Stress back as they were before the leave ended."
        case ev.Overstressed(name=name):
            return f"{plain(name)} restores the Stat or Save instead."
        case ev.Spared(name=name):
            return f"{plain(name)} was away, and is left out."
        case ev.Remarked(remark=remark):
            return _REMARKS_REVERSED.get(remark)
    return None


def _sharers(split: ev.Split, verb: str) -> str:
    """Who shares, with the verb: `Ada gains`, or `Ada and Brann each gain`."""
    names, heads = [plain(name) for name in split.characters], len(split.characters) + split.others
    if not heads:
        return f"Everyone {verb}s"  # format 1 did not say who
    if split.others:
        return f"Each of the {heads} players {verb}s" if heads > 1 else f"The one player {verb}s"
    if heads > _MAX_NAMED:
        return f"Each of the {counted(heads, 'character')} here {verb}s"
    return f"{listed(names)} each {verb}" if heads > 1 else f"{names[0]} {verb}s"
