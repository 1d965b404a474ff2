"""The events of an entry in words. Those that only record a change in the books are left to `changes`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import assert_never

from bot.rules.actions.catalog import is_quiet, kind_of
from bot.rules.actions.contractors import ALWAYS_FAILS
from bot.rules.actions.income import Payday
from bot.rules.actions.purse import Billing
from bot.rules.actions.warden import AddCondition
from bot.rules.credits import cr
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.matters import MATTERS
from bot.rules.state.things import CONDITIONS, Condition
from bot.rules.tables.rows import EFFECTS
from bot.rules.text import MAX_NAME
from bot.service.story.evenings import answered_calls
from bot.views import markup
from bot.views.markup import clip, listed, plain, some_of
from bot.views.words import changes, rewinds
from bot.views.words.orders import from_changes, from_events, from_rewinds, phrases
from bot.views.words.titles import named, names_its_amount

# All of an entry's events of one of these kinds are worded together: "Ada and Brann stay."
MergedEvent = ev.LeftOut | ev.Overstressed | ev.Kept | ev.Rebilled | ev.Seated

REMARKS: dict[ev.Remark, str] = {
    "outlaw_hint": "Crews that start as outlaws usually start at Outlaw 5–15.",
    "located": "That is past Outlaw 20. **The authorities now know where the crew is.**",
    "no_contractors": "The bot knows of no contractors. For any that you keep on paper, a save is d100 under Loyalty.",
    "on_the_tab": "Their wages go on the creditor's tab.",
    "off_the_tab": "With no Debt there is no tab, so their wages are the crew's to pay.",
    **from_events.GOODS,
    "surrendered": "The crew gives itself up. The Warden takes it from here.",
    "bound_for_prison": "**The crew is in custody, and a prison colony awaits.**",
    "bound_for_execution": "**The crew is in custody, and execution awaits.**",
    "captured_for_prison": "**The crew is in custody, and a prison colony awaits.**",
    "captured_for_execution": "**The crew is in custody, and execution awaits.**",
    "in_custody": "⚠️ The crew is still in custody.",
    "resisted": "That is a crime in itself.",
    "on_the_run": "The crew can still be captured for resisting arrest.",
    "escaped": "Outlaw stays as it is.",
    "ticket": "Paying it at an office takes another Outlaw Check.",
    "unpaid_job": "A job worth 0 lowers no Debt and brings no Payday.",
    "failed_job": "Nothing is paid.",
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
# These remarks come with a letter, as a table row does. It is shown in italics above the remark.
REMARK_LETTERS: dict[ev.Remark, str] = {
    "bound_for_prison": "Thank you for your cooperation. It will be mentioned at no point.",
    "bound_for_execution": "You have saved everyone a good deal of running about. We will try to be as prompt.",
    "captured_for_prison": "We enjoyed the exercise. The officers' overtime will be added to your sentence.",
    "captured_for_execution": "Your objection has been noted, and your appointment has been kept for you.",
    "paid_in_full": (
        "Your account is paid in full. We are as surprised as you are, and will keep your file somewhere handy."
    ),
}
# What follows a person's name when their place in the crew changes.
_SEATS = {
    "warden": "runs the table",
    "player": "plays in the crew",
    "none": "has left the crew",
    "by_role": "is off the crew's list. While they hold its role they can still play, which puts them back on it",
    "as_admin": "is off the crew's list, but as a server admin can still run it",
}


def story(entry: Entry, names: Mapping[str, str]) -> Iterator[str]:
    """The lines that say what happened, and what to do on the sheets. `names` has people's names, by id."""
    if not entry.first(ev.Billed):  # with a bill, these orders come after its total
        yield from from_changes.for_the_roster(entry, names)
    if rewound := entry.first(ev.Rewound):
        yield from from_rewinds.on_the_sheets(entry, rewound, names)
        yield from rewinds.beyond_reach(rewound)
    yield from _events_in_order(entry, names)
    yield from _lifted_conditions(entry)
    for call in answered_calls(entry):
        why = f": *{plain(call.note)}*" if call.note else "."
        yield f"This is the check that the Warden called, so it uses up the call{why}"
    if decisions := entry.all(ev.Decided):
        sentences = [_decided(decision, names) for decision in decisions]
        if not is_quiet(entry):
            sentences.append("**Who's here** changes that.")
        yield " ".join(sentences)


def reminders(entry: Entry) -> Iterator[str]:
    """A line for each condition that bears on the action, but that only the table can enforce, such as Lockdown."""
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
    """A short form of the story: only the dice, the names of the rows, and the last row's order."""
    for event in entry.events:
        if isinstance(event, ev.Checked):
            yield _checked(event)
        elif isinstance(event, ev.Drawn):
            yield f"**{_row_name(event)}**"
    rows = entry.all(ev.Drawn)
    last_order = from_events.effect(rows[-1]) if rows else None
    if last_order:
        yield last_order


def _events_in_order(entry: Entry, names: Mapping[str, str]) -> Iterator[str]:
    """The lines for the entry's events. Of the changes to the books, only an edited row gets a line here."""
    has_several_rows = len(entry.all(ev.Drawn)) > 1
    for event in entry.events:
        if isinstance(event, ev.Drawn):
            if has_several_rows:  # a single row is named by the headline
                yield f"**{_row_name(event)}**"
            yield from _row(entry, event)
        elif isinstance(event, ev.Split):
            yield from from_events.split(event, names)
        elif isinstance(event, ev.Billed):
            yield from _bill(entry, event, names)
        elif isinstance(event, MergedEvent):
            is_first_of_its_kind = event is entry.first(type(event))
            if is_first_of_its_kind:
                yield from _all_of_its_kind(entry, event, names)
        elif isinstance(event, ev.Change):
            if isinstance(event, ev.RowEdited) and not event.reset:
                yield _edited_row(event)
        elif line := _single_line(entry, event):
            yield line


def _lifted_conditions(entry: Entry) -> Iterator[str]:
    labels = []
    for condition in changes.lifted(entry):
        if condition.kind == "chaperone" and condition.note:
            yield f"✅ **{condition.terms.name}** is lifted, and {plain(condition.note)} goes home."
        else:
            labels.append(f"**{plain(named(condition))}**")
    for batch in markup.a_few_at_a_time(labels):
        verb = "is" if len(batch) == 1 else "are"
        yield f"✅ {listed(batch)} {verb} lifted."


def _row(entry: Entry, row: ev.Drawn) -> Iterator[str]:
    """The row's letter, then its order. An effect that comes up twice in one check is ordered only the first time."""
    yield _letter(row.text, row.signed)
    order = from_events.effect(row)
    if order and _is_first_with_its_effect(entry, row):
        yield order


def _letter(text: str, signed: str | None) -> str:
    """The letter in italics, which have to be opened again on each line, and then who sent it."""
    lines = [f"*{plain(line)}*" if line else "" for line in text.splitlines()]
    if signed:
        lines.append(f"— {plain(signed)}")
    return "\n".join(lines)


def _edited_row(edit: ev.RowEdited) -> str:
    """The row's new letter, and what the row now does."""
    effect = EFFECTS[edit.row.table].get(edit.row.effect or "")
    what_it_does = effect.in_words if effect else "The row changes nothing in the books."
    return f"*{plain(edit.row.text)}*\n{what_it_does}"


def _bill(entry: Entry, bill: ev.Billed, names: Mapping[str, str]) -> Iterator[str]:
    """The bill's total, unless it is given elsewhere, and then who pays each part of it."""
    order_gives_the_total = bill.from_sheets and not bill.from_purse
    if not order_gives_the_total and not names_its_amount(entry):
        kind = kind_of(entry)
        what = kind.bill_name if kind and issubclass(kind, Billing) else Billing.bill_name
        yield f"The {what} is {cr(bill.amount)}."
    if bill.from_purse:
        yield f"The purse pays {cr(bill.from_purse)}."
    if bill.from_sheets:
        yield from_events.from_sheets(bill)
    yield from from_changes.for_the_roster(entry, names)
    beyond_the_books = [plain(part.character) for part in bill.parts if part.character]
    if beyond_the_books:
        yield f"The books held less than that for {some_of(beyond_the_books)}, and are left at 0cr."
    for batch in markup.a_few_at_a_time([plain(name) for name in bill.penniless]):
        yield f"{listed(batch)} had nothing to pay with."


def _is_first_with_its_effect(entry: Entry, row: ev.Drawn) -> bool:
    with_that_effect = [other for other in entry.all(ev.Drawn) if other.effect == row.effect]
    return with_that_effect[0] is row


def _all_of_its_kind(entry: Entry, event: MergedEvent, names: Mapping[str, str]) -> Iterator[str]:
    """The lines for this event together with all the entry's others of the same kind."""
    match event:
        case ev.LeftOut():
            yield from from_events.left_out(entry.all(ev.LeftOut), names)
        case ev.Overstressed():
            yield from from_events.overstressed(entry.all(ev.Overstressed))
        case ev.Kept():
            yield from _contractors_kept(entry.all(ev.Kept))
        case ev.Rebilled():
            yield from rewinds.rebilled(entry.all(ev.Rebilled))
        case ev.Seated():
            yield from _seating_changes(entry.all(ev.Seated), names)
        case _:
            assert_never(event)


def _contractors_kept(events: Sequence[ev.Kept]) -> Iterator[str]:
    for batch in markup.a_few_at_a_time([plain(kept.name) for kept in events]):
        verb = "stays" if len(batch) == 1 else "stay"
        yield f"**{listed(batch)} {verb}.**"


def _seating_changes(events: Sequence[ev.Seated], names: Mapping[str, str]) -> Iterator[str]:
    """New players are listed together, and so are those who played by an old role. Anyone else gets their own line."""
    new_players = []
    off_the_list = []
    other_lines = []
    for seated in events:
        if seated.seat == "player" and not seated.character:
            new_players.append(_person(seated, names))
        elif seated.seat == "old_role":
            off_the_list.append(_person(seated, names))
        else:
            other_lines.append(_seated(seated, names))
    for batch in markup.a_few_at_a_time(new_players):
        verb = "plays" if len(batch) == 1 else "play"
        yield f"{listed(batch)} {verb} in the crew."
    if off_the_list:
        yield f"Off the list until they next play, and so with no share of their own: {some_of(off_the_list)}."
    yield from other_lines


def _row_name(row: ev.Drawn) -> str:
    if row.rerolled:
        return f"{plain(row.name)} (rolled again: {row.rerolled})"
    return plain(row.name)


def _checked(check: ev.Checked) -> str:
    """The die against the score, such as "🎲 **14** against Debt 6 (advantage: 3 and 14)"."""
    line = f"🎲 **{check.kept}** against {check.track.title()} {check.score}"
    if check.edge:
        faces = " and ".join(str(face) for face in check.faces)
        line += f" ({check.edge}: {faces})"
    return line


def _saved(save: ev.Saved) -> str:
    """A Loyalty save, such as "🎲 **07** against Loyalty 20 · **Cy stays** (Headhunter)"."""
    line = f"🎲 **{save.face:02}** against Loyalty {save.loyalty}"
    if not save.passed and save.face < save.loyalty:
        line += f", but {ALWAYS_FAILS}–99 always fails"
    if save.at_stake:
        verb = "stays" if save.passed else "quits"
        line += f" · **{plain(save.name)} {verb}**"
    else:
        line += f" · Nothing was at stake, so {plain(save.name)} stays."
    if save.matter:
        line += f" ({MATTERS[save.matter].label})"
    return line


def _paid(entry: Entry, paid: ev.Paid) -> str:
    """The two dice of a Payday or a loan, and what they come to."""
    first, second = paid.faces
    dice = f"🎲 {first} + {second}"
    if entry.key == Payday.key:  # the headline gives the total
        return dice
    what = "Payday" if paid.source == "payday" else "loan"
    return f"{dice}: a {what} of {cr(paid.total)}"


def _person(seated: ev.Seated, names: Mapping[str, str]) -> str:
    """The person's name in bold, or "Someone" if it has been erased."""
    if seated.person in names:
        return f"**{plain(names[seated.person])}**"
    return "Someone"


def _seated(seated: ev.Seated, names: Mapping[str, str]) -> str:
    who = _person(seated, names)
    if not seated.character:
        return f"{who} {_SEATS[seated.seat]}."
    character = plain(seated.character)
    if seated.seat == "released":
        return (
            f"{who} no longer plays {character}, who stays on the roster with a share "
            "until someone claims them or the Warden removes them."
        )
    return f"{who} plays {character}."


def _single_line(entry: Entry, event: ev.Story) -> str | None:
    """The event's line, or None if it needs none or is worded elsewhere. mypy checks that no kind is forgotten."""
    match event:
        case ev.Checked(letter=letter) if letter:
            return f"{_checked(event)}\n*{plain(letter)}*"
        case ev.Checked():
            return _checked(event)
        case ev.Priced(face=face, amount=amount):
            return f"🎲 {face} × {cr(event.per_pip)}: they want **{cr(amount)}**"
        case ev.Paid():
            return _paid(entry, event)
        case ev.Gave():
            return from_events.gave(event)
        case ev.Rested():
            return from_events.rested(event)
        case ev.Saved():
            return _saved(event)
        case ev.Noted(note=note):
            return f"*{plain(note)}*"
        case ev.Wrote(text=text, signed=signed):
            return _letter(text, signed)
        case ev.Departed(fate=fate):
            return "Their death changes neither Debt nor Outlaw." if fate == "died" else None
        case ev.LeftOver(track=track) if not entry.moved(track):
            return f"{track.title()} is 0 already."
        case ev.LeftOver(track=track, amount=amount):
            return f"{track.title()} stops at 0, with {amount:,} left over."
        case ev.Forced(condition=kind):
            return f"The Warden forced this past **{CONDITIONS[kind].name}**."
        case ev.Superseded(thing=thing):
            if not entry.first(ev.Checked):
                return f"That ends what was still unanswered: {plain(thing.label)}."
            return f"This check replaced what was still unanswered: {plain(thing.label)}."
        case ev.Repeated():
            return _repeated(entry, event)
        case ev.Remarked(remark=remark):
            return _remark(entry, remark)
        case ev.Stayed():
            return rewinds.stayed(event)
        case (
            ev.Drawn()
            | ev.Split()
            | ev.Billed()
            | ev.LeftOut()
            | ev.Overstressed()
            | ev.Kept()
            | ev.Seated()
            | ev.Rebilled()
        ):
            raise AssertionError("`_events_in_order` words these, which can take several lines")
        case ev.Rewound() | ev.Decided() | ev.Reminded():
            return None  # `story` and `reminders` give these a place of their own
        case ev.OnPaper() | ev.Unsure() | ev.WorkOut() | ev.Seized():
            return None  # these are worded as parts of the Billed or Rewound that holds them
        case _:
            assert_never(event)


def _repeated(entry: Entry, repeated: ev.Repeated) -> str | None:
    """Says that the thing does not stack, unless it was this same entry that added it."""
    if any(added.thing == repeated.thing for added in entry.all(ev.Added)):
        return None
    if isinstance(repeated.thing, Condition):
        return f"The crew was under {repeated.thing.terms.name} already, and it does not stack."
    return "That was on the books already, and does not stack."


def _remark(entry: Entry, remark: ev.Remark) -> str:
    words = REMARKS[remark]
    if remark == "on_leave" and entry.debt:
        return f"{words} That takes a Debt Check."
    if remark in REMARK_LETTERS:
        return f"*{REMARK_LETTERS[remark]}*\n{words}"
    return words


def _decided(event: ev.Decided, names: Mapping[str, str]) -> str:
    """What the table said of players with no character, such as that Sam is away, or has a share."""
    who = some_of([phrases.name_of(person, names) for person in event.people])
    is_singular = len(event.people) == 1
    if event.share in ("away", "back"):
        verb = "is" if is_singular else "are"
        return f"{who} {verb} {event.share}."
    verb = "has" if is_singular else "have"
    share = "a share" if event.share == "here" else "no share"
    return f"{who} {verb} {share}."
