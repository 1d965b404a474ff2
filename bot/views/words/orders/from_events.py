"""Orders that are worded from one event, such as a split or a rest, and not from what changed on the roster."""

from collections.abc import Iterator, Mapping, Sequence

from bot.rules.credits import cr
from bot.rules.state import events as ev
from bot.rules.tables.rows import EFFECTS
from bot.rules.text import counted
from bot.views import markup
from bot.views.markup import listed, plain
from bot.views.words.orders import phrases

# What the crew gets, or loses, that the books do not keep.
GOODS: dict[ev.Remark, str] = {
    "borrowed_upgrade": "**The creditor pays for a ship upgrade worth up to 5mcr.**",
    "borrowed_repair": "**The creditor pays for a major repair.**",
    "borrowed_cybermods": "**The creditor pays for cybermods.**",
    "took_contact": "**The crew gets an underworld lead: a job or a contact.**",
    "took_fuel": "**The crew gets one jump's fuel or warp cores.**",
    "new_identity": "**The crew has new credentials or a new transponder.**",
    "repossessed": "**Take what was repossessed off the sheets.**",
}


def effect(row: ev.Drawn) -> str | None:
    """What the row does, in bold, or None if it has no effect."""
    row_effect = EFFECTS[row.track].get(row.effect or "")
    return f"**{row_effect.in_words}**" if row_effect else None


def split(split: ev.Split, names: Mapping[str, str]) -> Iterator[str]:
    """The orders for income that is split among the crew, or the line that says that it went to the purse."""
    if split.into == "purse":
        yield "Everyone is away, so it goes to the purse."
        return
    if split.each is None:  # the books know of nobody to split it among
        if split.into:
            yield f"**Split {cr(split.total)} between you, on your sheets.** No credits move in the books."
        else:  # format 1 did not say where it went
            yield "**It is the crew's to split.**"
        return
    players = [phrases.name_of(person, names) for person in split.players]
    lines = [f"**{who_gains} {cr(split.each)}.**" for who_gains in sharers(split, "gain", players)]
    if split.into == "sheets":
        lines[-1] += " Write it on your sheets."
        if split.remainder:
            lines[-1] += f" {cr(split.remainder)} is left over."
    elif split.others:
        lines[-1] += " A player with no character keeps theirs on their sheet."
    yield from lines


def from_sheets(bill: ev.Billed) -> str:
    """The order for a bill that is paid, wholly or in part, from credits that the books do not hold."""
    if bill.payer:
        return f"**{plain(bill.payer)} takes {cr(bill.amount)} off their sheet.** No credits move in the books."
    if bill.from_purse:
        return f"**Between you, take the other {cr(bill.rest)} off your sheets.**"
    return f"**Between you, take {cr(bill.amount)} off your sheets.** No credits move in the books."


def left_out(events: Sequence[ev.LeftOut], names: Mapping[str, str], *, past_tense: bool = False) -> Iterator[str]:
    """Says whom the other orders do not apply to: first those who are away, then those with no share."""
    away = []
    without_a_share = []
    for event in events:
        name = plain(event.name) if event.name else phrases.name_of(event.person, names)
        if event.away:
            away.append(name)
        else:
            without_a_share.append(name)
    if past_tense:
        yield from _left_out_because(away, singular="was away", plural="were away")
    else:
        yield from _left_out_because(away, singular="is away", plural="are away")
    yield from _left_out_because(without_a_share, singular="has no share", plural="have no share")


def _left_out_because(names: Sequence[str], *, singular: str, plural: str) -> Iterator[str]:
    without_repeats = list(dict.fromkeys(names))
    if len(without_repeats) == 1:
        yield f"**{without_repeats[0]} {singular}, and is left out.**"
    elif without_repeats:
        yield f"**{markup.absentees(without_repeats)} {plural}, and are left out.**"


def gave(gift: ev.Gave) -> str:
    recipient = plain(gift.recipient or "the purse")
    return f"**{plain(gift.giver)} gives {cr(gift.amount)} to {recipient}.**"


def rested(rest: ev.Rested) -> str:
    return (
        f"**Everyone returns to full Health. Stress above {rest.floor} falls to {rest.floor}, "
        "or to Minimum Stress if that is higher.** Wounds may remain."
    )


def overstressed(events: Sequence[ev.Overstressed]) -> Iterator[str]:
    """The orders for characters whose Minimum Stress or Stress would have passed 20."""
    at_highest_minimum = [f"{plain(event.name)}'s" for event in events if event.minimum]
    for batch in markup.a_few_at_a_time(at_highest_minimum):
        yield f"**{listed(batch)} Minimum Stress stays at 20.**"
    at_highest_stress = [plain(event.name) for event in events if not event.minimum]
    for batch in markup.a_few_at_a_time(at_highest_stress):
        are = "is" if len(batch) == 1 else "are"
        lose = "loses" if len(batch) == 1 else "each lose"
        yield f"**{listed(batch)} {are} already at 20 Stress, and {lose} 1 from a relevant Stat or Save instead.**"


def sharers(split: ev.Split, verb: str, players: Sequence[str] = ()) -> Iterator[str]:
    """The start of each order that the split needs, such as "Ada gains" or "Ada and Brann each gain".

    `players` has the names of the players with no character, if these orders are for them too.
    """
    characters = [plain(name) for name in split.characters]
    shares = len(characters) + split.others
    has_unnamed_players = split.others > len(split.players)
    if shares == 0:  # format 1 did not say who shared
        yield f"Everyone {verb}s"
    elif has_unnamed_players and shares == 1:
        yield f"The one player {verb}s"
    elif has_unnamed_players:
        yield f"Each of the {shares} players {verb}s"
    elif len(characters) > markup.MAX_NAMED:
        yield f"Each of the {counted(len(characters), 'character')} here {verb}s"
        yield from phrases.subjects(players, verb)
    else:
        yield from phrases.subjects([*characters, *players], verb)
