"""The orders that a rule gives in its own words. Bold must be true for whoever reads it."""

from collections.abc import Iterator, Mapping, Sequence

from bot.rules.credits import cr
from bot.rules.state import events as ev
from bot.rules.tables.rows import EFFECTS
from bot.rules.text import counted
from bot.views.markup import listed, plain, some_of
from bot.views.words import orders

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


def decided(event: ev.Decided, names: Mapping[str, str]) -> str:
    who, one = some_of([orders.name_of(person, names) for person in event.people]), len(event.people) == 1
    if event.share in ("away", "back"):
        return f"{who} {'is' if one else 'are'} {event.share}."
    return f"{who} {'has' if one else 'have'} {'a share' if event.share == 'here' else 'no share'}."


def split(split: ev.Split, names: Mapping[str, str]) -> Iterator[str]:
    if split.into == "purse":
        yield "Everyone is away, so it goes to the purse."
        return
    if split.each is None:
        on_sheets = " between you, on your sheets.** No credits move in the books."
        yield f"**Split {cr(split.total)}{on_sheets}" if split.into else "**It is the crew's to split.**"
        return
    players = [orders.name_of(person, names) for person in split.players]
    *lines, last = (f"**{who} {cr(split.each)}.**" for who in sharers(split, "gain", players))
    if split.into == "sheets":
        last += " Write it on your sheets." + (f" {cr(split.remainder)} is left over." if split.remainder else "")
    elif split.others:
        last += " A player with no character keeps theirs on their sheet."
    yield from (*lines, last)


def from_sheets(bill: ev.Billed) -> str:
    if bill.payer:
        return f"**{plain(bill.payer)} takes {cr(bill.amount)} off their sheet.** No credits move in the books."
    if bill.from_purse:
        return f"**Between you, take the other {cr(bill.rest)} off your sheets.**"
    return f"**Between you, take {cr(bill.amount)} off your sheets.** No credits move in the books."


def left_out(spared: Sequence[ev.LeftOut], names: Mapping[str, str], *, then: bool = False) -> Iterator[str]:
    away = ("was away", "were away") if then else ("is away", "are away")
    for is_away, (one, many) in ((True, away), (False, ("has no share", "have no share"))):
        who = [
            plain(each.name) if each.name else orders.name_of(each.person, names)
            for each in spared
            if each.away == is_away
        ]
        for some in orders.a_few_at_a_time(list(dict.fromkeys(who))):
            yield f"**{listed(some)} {f'{one}, and is' if len(some) == 1 else f'{many}, and are'} left out.**"


def gave(gift: ev.Gave) -> str:
    return f"**{plain(gift.giver)} gives {cr(gift.amount)} to {plain(gift.recipient or 'the purse')}.**"


def rested(rest: ev.Rested) -> str:
    return (
        f"**Everyone returns to full Health. Stress above {rest.floor} falls to {rest.floor}, "
        "or to Minimum Stress if that is higher.** Wounds may remain."
    )


def overstressed(events: Sequence[ev.Overstressed]) -> Iterator[str]:
    for some in orders.a_few_at_a_time([f"{plain(one.name)}'s" for one in events if one.minimum]):
        yield f"**{listed(some)} Minimum Stress stays at 20.**"
    for some in orders.a_few_at_a_time([plain(one.name) for one in events if not one.minimum]):
        are, lose = ("is", "loses") if len(some) == 1 else ("are", "each lose")
        yield f"**{listed(some)} {are} already at 20 Stress, and {lose} 1 from a relevant Stat or Save instead.**"


def sharers(split: ev.Split, verb: str, players: Sequence[str] = ()) -> Iterator[str]:
    """Who shares, with the verb, in as many parts as it takes: `Ada gains`, or `Ada and Brann each gain`."""
    names, heads = [plain(name) for name in split.characters], len(split.characters) + split.others
    if not heads:
        yield f"Everyone {verb}s"  # format 1 did not say who
    elif split.others > len(split.players):
        yield f"Each of the {heads} players {verb}s" if heads > 1 else f"The one player {verb}s"
    elif len(names) > orders.MAX_NAMED:
        yield f"Each of the {counted(len(names), 'character')} here {verb}s"
        yield from orders.subjects(players, verb)
    else:
        yield from orders.subjects([*names, *players], verb)
