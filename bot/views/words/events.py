"""Each event of an entry's story in words."""

from collections.abc import Iterator, Mapping
from typing import assert_never

from bot.rules.actions.contractors import ALWAYS_FAILS, Hire
from bot.rules.actions.income import Payday
from bot.rules.actions.warden import AddCondition
from bot.rules.catalog import is_quiet
from bot.rules.credits import cr
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.matters import MATTERS
from bot.rules.state.things import CONDITIONS, Condition
from bot.rules.tables.rows import EFFECTS
from bot.rules.text import MAX_NAME
from bot.views.markup import clip, listed, plain, some_of
from bot.views.words import changes, orders, rewinds, sheets, take_backs
from bot.views.words.titles import names_its_amount

Alike = ev.LeftOut | ev.Overstressed | ev.Kept | ev.Seated  # an entry's events of one such kind share a line

REMARKS: dict[ev.Remark, str] = {
    "outlaw_hint": "Crews that start as outlaws usually start at Outlaw 5–15.",
    "located": "That is past Outlaw 20. **The authorities now know where the crew is.**",
    "no_contractors": "The bot knows of no contractors. For any that you keep on paper, a save is d100 under Loyalty.",
    "on_the_tab": "Their wages go on the creditor's tab.",
    "off_the_tab": "With no Debt there is no tab, so their wages are the crew's to pay.",
    **sheets.GOODS,
    "surrendered": "The crew gives itself up. The Warden takes it from here.",
    "bound_for_prison": "**The crew is in custody, and a prison colony awaits.**",
    "bound_for_execution": "**The crew is in custody, and execution awaits.**",
    "in_custody": "⚠️ The crew is still in custody.",
    "resisted": "That is a crime in itself.",
    "escaped": "Outlaw stays as it is.",
    "ticket": "Paying it at an office takes another Outlaw Check.",
    "unpaid_job": "A job worth 0 lowers no Debt and brings no Payday.",
    "other_jobs_open": "Other jobs are still open.",
    "creditor_upset": "That was the creditor's job. Upsetting them calls for a Debt Check.",
    "paid_in_full": "**Fuel, upkeep and contractors' wages are now the crew's own bills.**",
    "not_a_reduction": "A correction is no reduction, so the conditions that wait for one still stand.",
    "called": "The first player to press **Roll** rolls for the crew.",
    "bribes": "The employer pays off the right officials.",
    "cargo_used": "Cargo can be swapped for travel expenses, a Payday or both, as the Warden rules.",
    "on_leave": "Press **Finish leave** when it ends, to recover Health and Stress.",
    "could_lie_low": "The crew keeps its chance to lie low for another time.",
    "new_channel": "The crew now plays in one channel, its home.",
    "now_public": "⚠️ Everyone can read that channel, so everyone can now read the crew's books.",
    "new_role": "The crew has a new role. Everyone who holds it plays.",
    "no_role": "No role lets people into the crew any more. Only those who were added play, and share.",
    "retired": "Its books are now read-only.",
    "restored": "Its books are open again.",
}
REMARK_LETTERS: dict[ev.Remark, str] = {
    "bound_for_prison": "Thank you for your cooperation. It will be mentioned at no point.",
    "bound_for_execution": "You have saved everyone a good deal of running about. We will try to be as prompt.",
    "paid_in_full": (
        "Your account is paid in full. We are as surprised as you are, and will keep your file somewhere handy."
    ),
}
_SEATS = {
    "warden": "runs the table",
    "player": "plays in the crew",
    "none": "has left the crew",
    "by_role": "is off the crew's list. While they hold its role they can still play, which puts them back on it",
    "as_admin": "is off the crew's list, but as a server admin can still run it",
}


def story(entry: Entry, names: Mapping[str, str]) -> Iterator[str]:
    """What happened, and what to do on the sheets."""
    several_rows, rewound = len(entry.all(ev.Drawn)) > 1, entry.first(ev.Rewound)
    if not entry.first(ev.Billed):
        yield from orders.for_the_roster(entry, names)
    if rewound:
        yield from rewinds.on_the_sheets(entry, rewound, names)
        yield from take_backs.beyond_reach(rewound)
    for event in entry.events:
        if isinstance(event, ev.Drawn) and several_rows:  # one is named by the headline
            yield f"**{_row_name(event)}**"
        if not isinstance(event, ev.Change | ev.Decided | Alike):
            yield from _lines(entry, event, names)
        elif isinstance(event, Alike) and event is entry.first(type(event)):
            yield from _merged(entry, event, names)
        elif isinstance(event, ev.RowEdited) and not event.reset:
            effect = EFFECTS[event.row.table].get(event.row.effect or "")
            yield f"*{plain(event.row.text)}*\n{effect.plain if effect else 'The row changes nothing in the books.'}"
    for some in orders.a_few_at_a_time([f"**{plain(thing.label)}**" for thing in changes.lifted(entry)]):
        yield f"✅ {listed(some)} {'is' if len(some) == 1 else 'are'} lifted."
    if decided := [sheets.decided(event, names) for event in entry.all(ev.Decided)]:
        yield " ".join([*decided, *["**Who's here** changes that."] * (not is_quiet(entry))])


def reminders(entry: Entry) -> Iterator[str]:
    """Of what bears on the action, but only the table can enforce."""
    for reminded in entry.all(ev.Reminded):
        terms = CONDITIONS[reminded.condition]
        if entry.key == AddCondition.key:
            yield f"**{terms.in_full}.**"
        elif reminded.ports:
            ports = some_of([plain(clip(port, MAX_NAME)) for port in reminded.ports])
            yield f"⚠️ **{terms.name}.** Barred from {ports} until {terms.ends}."
        else:
            yield f"⚠️ **{terms.name}.** {terms.in_full}."


def in_brief(entry: Entry) -> Iterator[str]:
    """The dice and rows alone, with the last row's order."""
    for event in entry.events:
        if isinstance(event, ev.Checked):
            yield _checked(event)
        elif isinstance(event, ev.Drawn):
            yield f"**{_row_name(event)}**"
    yield from filter(None, map(sheets.effect, entry.all(ev.Drawn)[-1:]))


def _lines(entry: Entry, event: ev.Story, names: Mapping[str, str]) -> Iterator[str]:
    if isinstance(event, ev.Split):
        yield from sheets.split(event, names)
    elif isinstance(event, ev.Billed):
        yield from _bill(entry, event, names)
    elif line := _told(entry, event):
        yield line
    if isinstance(event, ev.Drawn) and (order := sheets.effect(event)) and not _has_come_up_before(entry, event):
        yield order


def _bill(entry: Entry, bill: ev.Billed, names: Mapping[str, str]) -> Iterator[str]:
    """The total, then every part of it."""
    is_one_order = bill.from_sheets and not bill.from_purse
    if not (is_one_order or names_its_amount(entry)):
        yield f"The {'bonus' if entry.key == Hire.key else 'fine'} is {cr(bill.amount)}."
    if bill.from_purse:
        yield f"The purse pays {cr(bill.from_purse)}."
    if bill.from_sheets:
        yield sheets.from_sheets(bill)
    yield from orders.for_the_roster(entry, names)
    for some in orders.a_few_at_a_time([plain(name) for name in bill.penniless]):
        yield f"{listed(some)} had nothing to pay with."


def _has_come_up_before(entry: Entry, row: ev.Drawn) -> bool:
    return next(other for other in entry.all(ev.Drawn) if other.effect == row.effect) is not row


def _merged(entry: Entry, first: Alike, names: Mapping[str, str]) -> Iterator[str]:
    match first:
        case ev.LeftOut():
            yield from sheets.left_out(entry.all(ev.LeftOut), names)
        case ev.Overstressed():
            yield from sheets.overstressed(entry.all(ev.Overstressed))
        case ev.Kept():
            for some in orders.a_few_at_a_time([plain(kept.name) for kept in entry.all(ev.Kept)]):
                yield f"**{listed(some)} {'stays' if len(some) == 1 else 'stay'}.**"
        case ev.Seated():
            seated = entry.all(ev.Seated)
            players = [one for one in seated if one.seat == "player" and not one.character]
            for some in orders.a_few_at_a_time([_person(one, names) for one in players]):
                yield f"{listed(some)} {'plays' if len(some) == 1 else 'play'} in the crew."
            unlisted = [_person(one, names) for one in seated if one.seat == "old_role"]
            if unlisted:
                yield f"Off the list until they next play, and so with no share of their own: {some_of(unlisted)}."
            yield from (_seated(one, names) for one in seated if one not in players and one.seat != "old_role")


def _row_name(row: ev.Drawn) -> str:
    return plain(row.name) + (f" (rolled again: {row.rerolled})" if row.rerolled else "")


def _checked(check: ev.Checked) -> str:
    edge = f" ({check.edge}: {' and '.join(map(str, check.faces))})" if check.edge else ""
    return f"🎲 **{check.kept}** against {check.track.title()} {check.score}{edge}"


def _saved(save: ev.Saved) -> str:
    fate = f"**{plain(save.name)} {'stays' if save.passed else 'quits'}**" if save.at_stake else plain(save.name)
    matter = f" ({MATTERS[save.matter].label})" if save.matter else ""
    why = f", but {ALWAYS_FAILS}–99 always fails" if not save.passed and save.face < save.loyalty else ""
    return f"🎲 **{save.face:02}** against Loyalty {save.loyalty}{why} · {fate}{matter}"


def _person(seated: ev.Seated, names: Mapping[str, str]) -> str:
    return f"**{plain(names[seated.person])}**" if seated.person in names else "Someone"


def _seated(seated: ev.Seated, names: Mapping[str, str]) -> str:
    who = _person(seated, names)
    plays = "no longer plays" if seated.seat == "released" else "plays"
    return f"{who} {plays} {plain(seated.character)}." if seated.character else f"{who} {_SEATS[seated.seat]}."


def _told(entry: Entry, event: ev.Story) -> str:
    match event:
        case ev.Checked(letter=letter):
            return _checked(event) + (f"\n*{plain(letter)}*" if letter else "")
        case ev.Drawn(text=text, signed=signed):
            return f"*{plain(text)}*" + (f"\n— {plain(signed)}" if signed else "")
        case ev.Priced(face=face, amount=amount):
            return f"🎲 {face} × {cr(event.per_pip)}: they want **{cr(amount)}**"
        case ev.Paid(source=source, faces=(first, second), total=total):
            worth = f": a {'Payday' if source == 'payday' else 'loan'} of {cr(total)}"
            return f"🎲 {first} + {second}{'' if entry.key == Payday.key else worth}"
        case ev.Gave():
            return sheets.gave(event)
        case ev.Rested():
            return sheets.rested(event)
        case ev.Saved():
            return _saved(event)
        case ev.Noted(note=note):
            return f"*{plain(note)}*"
        case ev.Departed(fate=fate):
            return "Their death changes neither Debt nor Outlaw." if fate == "died" else ""
        case ev.LeftOver(track=track, amount=amount):
            return f"{track.title()} stops at 0, with {amount:,} left over."
        case ev.Forced(condition=kind):
            return f"The Warden forced this past **{CONDITIONS[kind].name}**."
        case ev.Superseded(thing=thing):
            return f"This check replaced what was still unanswered: {plain(thing.label)}."
        case ev.Repeated(thing=thing) if thing in (added.thing for added in entry.all(ev.Added)):
            return ""
        case ev.Repeated(thing=Condition(terms=terms)):
            return f"The crew was under {terms.name} already, and it does not stack."
        case ev.Repeated():
            return "That was on the books already, and does not stack."
        case ev.Remarked(remark="on_leave") if entry.debt:
            return f"{REMARKS['on_leave']} That takes a Debt Check."
        case ev.Remarked(remark=remark):
            return (f"*{REMARK_LETTERS[remark]}*\n" if remark in REMARK_LETTERS else "") + REMARKS[remark]
        case ev.Stayed():
            return take_backs.stayed(event)
        case ev.Unsure() | ev.Seized():
            return ""
        case ev.Rewound() | ev.OnPaper() | ev.Split() | ev.Billed() | ev.Decided():
            return ""
        case ev.LeftOut() | ev.Overstressed() | ev.Kept() | ev.Seated() | ev.Reminded():
            return ""
        case _:
            assert_never(event)
