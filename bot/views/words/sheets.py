"""The orders that a rule gives in its own words. Bold must be true for whoever reads it."""

from bot.rules.credits import cr
from bot.rules.state import events as ev
from bot.rules.tables.rows import EFFECTS
from bot.views.markup import counted, listed, plain
from bot.views.words.orders import MAX_NAMED

GOODS: dict[ev.Remark, str] = {
    "borrowed_upgrade": "**The creditor pays for a ship upgrade worth up to 5mcr.**",
    "borrowed_repair": "**The creditor pays for a major repair.**",
    "borrowed_cybermods": "**The creditor pays for cybermods.**",
    "took_contact": "**The crew gets an underworld lead: a job or a contact.**",
    "took_fuel": "**The crew gets one jump's fuel or warp cores.**",
    "new_identity": "**The crew has new credentials or a new transponder.**",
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
    line = f"**{sharers(split, 'gain')} {cr(split.each)}.**"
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
        return "" if payer else f"Paid {amount}."  # who paid what is ordered from the books
    order = f"{payer} takes {amount} off their sheet" if payer else f"Between you, take {amount} off your sheets"
    return f"**{order}.** No credits move in the books."


def gave(gift: ev.Gave) -> str:
    return f"**{plain(gift.giver)} gives {cr(gift.amount)} to {plain(gift.recipient or 'the purse')}.**"


def rested(rest: ev.Rested) -> str:
    return (
        f"**Everyone returns to full Health. Stress above {rest.floor} falls to {rest.floor}, "
        "or to Minimum Stress if that is higher.** Wounds may remain."
    )


def overstressed(event: ev.Overstressed) -> str:
    if event.minimum:
        return f"**{plain(event.name)}'s Minimum Stress stays at 20.**"
    return f"**{plain(event.name)} is already at 20 Stress, and loses 1 from a relevant Stat or Save instead.**"


def sharers(split: ev.Split, verb: str) -> str:
    """Who shares, with the verb: `Ada gains`, or `Ada and Brann each gain`."""
    names, heads = [plain(name) for name in split.characters], len(split.characters) + split.others
    if not heads:
        return f"Everyone {verb}s"  # format 1 did not say who
    if split.others:
        return f"Each of the {heads} players {verb}s" if heads > 1 else f"The one player {verb}s"
    if heads > MAX_NAMED:
        return f"Each of the {counted(heads, 'character')} here {verb}s"
    return f"{listed(names)} each {verb}" if heads > 1 else f"{names[0]} {verb}s"
