"""Each event in words."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import assert_never

from bot.rules import events as ev
from bot.rules.credits import cr
from bot.rules.crew import PORT_CLASSES
from bot.rules.tables import RULINGS
from bot.rules.things import CONDITIONS
from bot.ui.markup import clip, plain
from bot.ui.pages import MAX_SECTION, Block

_REMARKS: dict[ev.Remark, str] = {
    "outlaw_hint": "Crews that start as outlaws usually start at Outlaw 5–15. `/outlaw set` changes it.",
    "located": "That is past Outlaw 20. **The authorities now know where the crew is.**",
    "no_contractors": "No contractors are on the books. Settle any you keep on paper; otherwise this costs nothing.",
    "on_the_tab": "Their wages go on the creditor's tab.",
    "off_the_tab": "With no Debt there is no tab, so their wages are the crew's to pay.",
    "borrowed_upgrade": "**The creditor pays for a ship upgrade worth up to 5mcr.**",
    "borrowed_repair": "**The creditor pays for a major repair.**",
    "borrowed_cybermods": "**The creditor pays for cybermods.**",
    "took_contact": "**The crew gets an underworld lead: a job or a contact.**",
    "took_fuel": "**The crew gets one jump's fuel or warp cores.**",
    "surrendered": "The crew gives itself up. The Warden takes it from here.",
    "resisted": "The crew resists arrest, which is a crime in itself.",
    "ticket": "The fine stays open. Paying it at an office, with `/fine pay`, takes another Outlaw Check.",
    "unpaid_job": "A job worth 0 lowers no Debt and brings no Payday.",
    "other_jobs_open": "Other jobs are still open. `/crew status` lists them.",
    "creditor_upset": "That was the creditor's job. Upsetting them calls for a Debt Check.",
    "called": "The first player to press **Roll** rolls for the crew.",
    "bribes": "The employer pays off the right officials.",
    "on_leave": "Press **Finish leave** when it ends, to recover Health and Stress.",
    "new_identity": "**The crew has new credentials or a new transponder.**",
    "new_channel": "The crew has a new home channel.",
    "new_role": "The crew has a new role. Everyone who holds it plays.",
    "no_role": "No role lets people into the crew any more.",
    "retired": "Its books are now read-only and out of the lists. `/crew restore` brings it back.",
    "restored": "Its books are open again.",
}
_FIELDS = {
    "min_stress": "Min Stress",
    "leave_cost": "Debt for Shore Leave",
    "leave_checks_twice": "Check at the start of leave too",
    "stress_floors": "Stress floors",
    "track_credits": "Track credits",
    "players_enter_dice": "Players may enter dice",
    "note": "Port",
}
_SEATS = {"warden": "runs the table", "player": "plays in the crew", "none": "has left the crew"}
_IN_CREDITS = {"purse", "credits", "salary", "amount"}


def story(events: Iterable[ev.Event], names: Mapping[str, str]) -> Iterator[Block]:
    """What happened, and what to do on the sheets. Each result heads whatever follows from it."""
    heading = None
    for event in events:
        if isinstance(event, ev.Drawn):
            heading = _row_name(event)
        if not isinstance(event, ev.Change):
            yield Block(_told(event, names), heading)


def in_brief(events: Iterable[ev.Event], names: Mapping[str, str]) -> Iterator[str]:
    """The story with its results by name only."""
    for event in events:
        if isinstance(event, ev.Drawn):
            yield f"**{_row_name(event)}**"
        elif isinstance(event, ev.Checked | ev.Saved):
            yield f"{_told(event, names)}: {verdict(event)}"
        elif not isinstance(event, ev.Change | ev.Reminded):
            yield _told(event, names)


def verdict(roll: ev.Checked | ev.Saved) -> str:
    return "passed" if roll.passed else "failed"


def books(events: Iterable[ev.Event]) -> Iterator[tuple[str, ev.Change]]:
    """What changed, a line for each score or thing, with the first change that the line tells of."""
    changes = [event for event in events if isinstance(event, ev.Change)]
    for subject, grouped in groupby(changes, lambda change: change.subject if isinstance(change, ev.Changed) else None):
        lines = [(_change(change), change) for change in grouped]
        if subject and len(together := ", ".join(line for line, _ in lines)) < 150:
            lines = [(together, lines[0][1])]
        yield from (
            (clip(f"{plain(subject)}: {line}" if subject else line, MAX_SECTION), change) for line, change in lines
        )


def value(field: str, shown: object) -> str:
    match shown:
        case None:
            return "none"
        case bool():
            return "yes" if shown else "no"
        case int():
            return cr(shown) if field in _IN_CREDITS else f"{shown:,}"
        case tuple():
            return ", ".join(f"{port} {floor}" for port, floor in zip(PORT_CLASSES, shown, strict=False))
    return plain(str(shown))


def field_name(field: str) -> str:
    return _FIELDS.get(field) or plain(field.capitalize())


def _change(change: ev.Change) -> str:
    match change:
        case ev.Added():
            return f"\\+ {plain(change.label)}"
        case ev.Removed():
            return f"\u2212 ~~{plain(change.label)}~~"
        case ev.Changed(field="pay_now", after=on_the_spot):
            return "payable on the spot again" if on_the_spot else "now a ticket"
        case ev.Changed(field="away", after=away):
            return "now away" if away else "back"
        case ev.Changed(field="credits" as field):
            return f"{value(field, change.before)} → {value(field, change.after)}"
        case ev.Changed(field=field):
            return f"{field_name(field)} {value(field, change.before)} → {value(field, change.after)}"


def _row_name(row: ev.Drawn) -> str:
    return plain(row.name) + (f" (rolled again: {row.rerolled})" if row.rerolled else "")


def _drawn(row: ev.Drawn) -> str:
    ruling = RULINGS[row.track].get(row.effect or "")
    return f"*{plain(row.text)}*" + (f"\n**{ruling.plain}**" if ruling else "")


def _checked(check: ev.Checked) -> str:
    edge = f" ({check.edge}: {' and '.join(map(str, check.faces))})" if check.edge else ""
    return f"🎲 **{check.kept}** against {check.track.title()} {check.score}{edge}"


def _paid(paid: ev.Paid) -> str:
    source = "Payday" if paid.source == "payday" else "loan"
    order = "It is the crew's to split." if paid.share is None else f"Everyone gains {cr(paid.share)}."
    return f"🎲 {paid.faces[0]} + {paid.faces[1]}: a {source} of {cr(paid.total)}\n**{order}**"


def _saved(save: ev.Saved) -> str:
    fate = f"**{plain(save.name)} {'stays' if save.passed else 'quits'}**" if save.at_stake else plain(save.name)
    return f"🎲 **{save.face:02}** against Loyalty {save.loyalty} · {fate}"


def _seated(seated: ev.Seated, names: Mapping[str, str]) -> str:
    who = f"**{plain(names[seated.person])}**" if seated.person in names else "Someone"
    if seated.character:
        return f"{who} plays {plain(seated.character)}."
    return f"{who} {_SEATS[seated.seat]}."


def _told(event: ev.Story, names: Mapping[str, str]) -> str:
    match event:
        case ev.Checked():
            return _checked(event)
        case ev.Drawn():
            return _drawn(event)
        case ev.Priced(face=face, amount=amount):
            return f"🎲 {face} × 500cr: they want **{cr(amount)}**"
        case ev.Paid():
            return _paid(event)
        case ev.Billed(amount=amount, from_sheets=True):
            return f"**Take {cr(amount)} off your sheets.** No credits move in the books."
        case ev.Billed(amount=amount):
            return f"Paid **{cr(amount)}**."
        case ev.Saved():
            return _saved(event)
        case ev.Kept(name=name):
            return f"**{plain(name)} stays.**"
        case ev.Noted(note=note):
            return f"*{plain(note)}*"
        case ev.Rested(floor=floor):
            return (
                f"**Everyone returns to full Health, and lowers Stress to {floor}** "
                "or their Minimum Stress, whichever is higher. Wounds may remain."
            )
        case ev.Overstressed(name=name):
            return f"{plain(name)} is already at 20 Stress, and **loses 1 from a relevant Stat or Save** instead."
        case ev.Spared(name=name):
            return f"{plain(name)} is away, and left out."
        case ev.LeftOver(track=track, amount=amount):
            return f"{track.title()} stops at 0, with {amount:,} left over."
        case ev.Forced(condition=kind):
            return f"The Warden forced this past **{CONDITIONS[kind].name}**."
        case ev.Reminded(condition=kind):
            name, rule, until = CONDITIONS[kind]
            return f"⚠️ **{name}.** {rule} until {until}."
        case ev.Remarked(remark=remark):
            return _REMARKS[remark]
        case ev.Rewound(direction=direction, number=number, title=title):
            return f"{'Took back' if direction == 'undo' else 'Put back'} #{number}: **{plain(title)}**"
        case ev.Seated():
            return _seated(event, names)
        case _:
            assert_never(event)
