"""Each event of an entry's story in words."""

from collections.abc import Iterator, Mapping
from typing import assert_never

from bot.rules.credits import cr
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.matters import MATTERS
from bot.rules.state.things import CONDITIONS
from bot.rules.tables.rows import EFFECTS
from bot.views.markup import clip, plain
from bot.views.pages import MAX_SECTION, Block
from bot.views.words import orders, rewinds, sheets
from bot.views.words.books import is_lifted
from bot.views.words.titles import rewound_title, verdict

REMARKS: dict[ev.Remark, str] = {
    "outlaw_hint": "Crews that start as outlaws usually start at Outlaw 5–15.",
    "located": "That is past Outlaw 20. **The authorities now know where the crew is.**",
    "no_contractors": "The bot knows of no contractors. For any that you keep on paper, a save is d100 under Loyalty.",
    "on_the_tab": "Their wages go on the creditor's tab.",
    "off_the_tab": "With no Debt there is no tab, so their wages are the crew's to pay.",
    **sheets.GOODS,
    "surrendered": "The crew gives itself up. The Warden takes it from here.",
    "bound_for_prison": (
        "*Thank you for your cooperation. It will be mentioned at no point.*\n"
        "**The crew is in custody, and a prison colony awaits.**"
    ),
    "bound_for_execution": (
        "*You have saved everyone a good deal of running about. We will try to be as prompt.*\n"
        "**The crew is in custody, and execution awaits.**"
    ),
    "in_custody": "⚠️ The crew is still in custody.",
    "resisted": "The crew resists arrest, which is a crime in itself.",
    "escaped": "The crew gets away, and Outlaw stays as it is.",
    "ticket": "The fine stays open. Paying it at an office takes another Outlaw Check.",
    "unpaid_job": "A job worth 0 lowers no Debt and brings no Payday.",
    "other_jobs_open": "Other jobs are still open.",
    "creditor_upset": "That was the creditor's job. Upsetting them calls for a Debt Check.",
    "paid_in_full": (
        "*Your account is paid in full. We are as surprised as you are, and will keep your file somewhere handy.*\n"
        "**Fuel, upkeep and contractors' wages are now the crew's own bills.**"
    ),
    "not_a_reduction": "A correction is no reduction, so the conditions that wait for one still stand.",
    "called": "The first player to press **Roll** rolls for the crew.",
    "bribes": "The employer pays off the right officials.",
    "cargo_used": "Cargo can be swapped for travel expenses, a Payday or both, as the Warden rules.",
    "on_leave": "Press **Finish leave** when it ends, to recover Health and Stress.",
    "could_lie_low": "The crew keeps its chance to lie low for another time.",
    "new_channel": "The crew now plays in one channel, its home.",
    "new_role": "The crew has a new role. Everyone who holds it plays.",
    "no_role": "No role lets people into the crew any more. Only those who were added play, and share.",
    "retired": "Its books are now read-only.",
    "restored": "Its books are open again.",
}
_SEATS = {
    "warden": "runs the table",
    "player": "plays in the crew",
    "none": "has left the crew",
    "by_role": "is off the crew's list. While they hold its role they can still play, which puts them back on it",
    "as_admin": "is off the crew's list, but as a server admin can still run it",
}


def story(entry: Entry, names: Mapping[str, str]) -> Iterator[Block]:
    """What happened, and what to do on the sheets. Each result heads whatever follows from it."""
    yield from map(Block, orders.for_the_roster(entry))
    if rewound := entry.first(ev.Rewound):
        yield from map(Block, rewinds.off_the_books(entry, rewound, names))
    heading = None
    for event in entry.events:
        if isinstance(event, ev.Drawn):
            heading = _row_name(event)
        for line in _lines(event, names):
            yield Block(line, heading)


def in_brief(entry: Entry, names: Mapping[str, str]) -> Iterator[str]:
    """The story without its letters, reminders and instructions for the sheets."""
    for event in entry.events:
        match event:
            case ev.Drawn():
                yield f"**{_row_name(event)}**"
            case ev.Checked():
                yield f"{_checked(event)}: {verdict(event)}"
            case ev.Saved():
                yield f"{_saved(event)}: {verdict(event)}"
            case ev.Rewound():
                yield _rewound(event)
            case ev.Reminded() | ev.Remarked(remark="in_custody") | ev.RowEdited():
                pass
            case ev.Remarked(remark=remark):
                yield REMARKS[remark].splitlines()[-1]
            case _:
                yield from _lines(event, names)


def _lines(event: ev.Story | ev.Change, names: Mapping[str, str]) -> Iterator[str]:
    if isinstance(event, ev.Removed) and is_lifted(event):
        yield f"✅ **{plain(event.thing.label)}** is lifted."
    elif isinstance(event, ev.RowEdited) and not event.reset:
        effect = EFFECTS[event.row.table].get(event.row.effect or "")
        yield f"*{plain(event.row.text)}*\n{effect.plain if effect else 'The row changes nothing in the books.'}"
    elif isinstance(event, ev.Split):
        yield from sheets.split(event, names)
    elif isinstance(event, ev.Billed):
        yield from sheets.billed(event, names)
    elif not isinstance(event, ev.Change) and (line := _told(event, names)):
        yield line
    if isinstance(event, ev.Drawn) and (order := sheets.effect(event)):
        yield order


def _row_name(row: ev.Drawn) -> str:
    return plain(row.name) + (f" (rolled again: {row.rerolled})" if row.rerolled else "")


def _checked(check: ev.Checked) -> str:
    edge = f" ({check.edge}: {' and '.join(map(str, check.faces))})" if check.edge else ""
    return f"🎲 **{check.kept}** against {check.track.title()} {check.score}{edge}"


def _saved(save: ev.Saved) -> str:
    fate = f"**{plain(save.name)} {'stays' if save.passed else 'quits'}**" if save.at_stake else plain(save.name)
    matter = f" ({MATTERS[save.matter].label})" if save.matter else ""
    return f"🎲 **{save.face:02}** against Loyalty {save.loyalty} · {fate}{matter}"


def _seated(seated: ev.Seated, names: Mapping[str, str]) -> str:
    who = f"**{plain(names[seated.person])}**" if seated.person in names else "Someone"
    plays = "no longer plays" if seated.seat == "released" else "plays"
    return f"{who} {plays} {plain(seated.character)}." if seated.character else f"{who} {_SEATS[seated.seat]}."


def _rewound(rewound: ev.Rewound) -> str:
    verb = "Put back" if rewound.direction == "redo" else "Took back"
    return f"{verb} #{rewound.number}: {plain(rewound_title(rewound))}"


def _told(event: ev.Story, names: Mapping[str, str]) -> str:
    match event:
        case ev.Checked(letter=letter):
            return _checked(event) + (f"\n*{plain(letter)}*" if letter else "")
        case ev.Drawn(text=text, signed=signed):
            return clip(f"*{plain(text)}*" + (f"\n— {plain(signed)}" if signed else ""), MAX_SECTION)
        case ev.Priced(face=face, amount=amount):
            return f"🎲 {face} × 500cr: they want **{cr(amount)}**"
        case ev.Paid(source=source, faces=(first, second), total=total):
            return f"🎲 {first} + {second}: a {'Payday' if source == 'payday' else 'loan'} of {cr(total)}"
        case ev.Decided():
            return f"{sheets.decided(event, names)} **Who's here** changes that."
        case ev.Gave():
            return sheets.gave(event)
        case ev.Rested():
            return sheets.rested(event)
        case ev.Saved():
            return _saved(event)
        case ev.Kept(name=name):
            return f"**{plain(name)} stays.**"
        case ev.Noted(note=note):
            return f"*{plain(note)}*"
        case ev.Overstressed():
            return sheets.overstressed(event)
        case ev.Spared():
            return (
                f"**{sheets.absentee(event, names)} {'is away' if event.away else 'has no share'}, and is left out.**"
            )
        case ev.Departed(name=name, fate="died"):
            return f"**{plain(name)} died.** Their share of the crew's obligations passes to the survivors."
        case ev.Departed(name=name):
            return f"**{plain(name)} left the crew.**"
        case ev.LeftOver(track=track, amount=amount):
            return f"{track.title()} stops at 0, with {amount:,} left over."
        case ev.Forced(condition=kind):
            return f"The Warden forced this past **{CONDITIONS[kind].name}**."
        case ev.Reminded(condition=kind):
            return f"⚠️ **{CONDITIONS[kind].name}.** {CONDITIONS[kind].in_full}."
        case ev.Superseded(thing=thing):
            return f"This check replaced what was still unanswered: {plain(thing.label)}."
        case ev.Repeated(thing=thing):
            return f"Already on the books, and it does not stack: {plain(thing.label)}."
        case ev.Remarked(remark=remark):
            return REMARKS[remark]
        case ev.Rewound() | ev.OnPaper() | ev.Split() | ev.Billed():
            return ""
        case ev.Seated():
            return _seated(event, names)
        case _:
            assert_never(event)
