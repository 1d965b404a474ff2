"""What an entry changed in the books: the new values, with like changes merged, less what is said elsewhere."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.rules.actions.purse import SetCredits
from bot.rules.credits import cr
from bot.rules.losses import credits_lost
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.model import TRACKS
from bot.rules.state.things import (
    REWARDS,
    Character,
    Condition,
    Contractor,
    Fine,
    Format1Thing,
    Job,
    Leave,
    Matter,
    Reward,
    Thing,
    gear_words,
    is_matter,
)
from bot.rules.tables.rows import faces_of
from bot.rules.text import counted
from bot.views.markup import listed, plain
from bot.views.words.books import HOUSE_RULES, value_of
from bot.views.words.orders import a_few_at_a_time
from bot.views.words.titles import MAX_DETAIL, named, subject_of

_NOW = {"credits": "Credits", "min_stress": "Minimum Stress", "stress": "Stress", "vouchers": "Vouchers"}


def changed(entry: Entry) -> Iterator[str]:
    merged: dict[str, list[ev.Changed]] = defaultdict(list)
    for change in entry.all(ev.Changed):
        # A corrected balance has no order, so only its old value says how much.
        if change.subject and change.field in (*_NOW, "away") and entry.key != SetCredits.key:
            merged[change.field].append(change)
        elif line := _change(entry, change):
            yield line
    for field, name in _NOW.items():
        for some in a_few_at_a_time(merged[field]):
            yield f"{name} now: {_by_value(entry, some)}"
    for word, away in (("Away", True), ("Back", False)):
        for some in a_few_at_a_time([one for one in merged["away"] if one.after == away]):
            yield f"{word}: {', '.join(plain(entry.name_after(one)) for one in some)}"
    if lost := credits_lost(entry):
        yield f"{cr(lost)} is lost from the books."
    yield from _things(entry)
    for edit in entry.all(ev.RowEdited):
        row = f"{_rows(faces_of(edit.row.table, edit.row.roll))} of the {edit.row.table.title()} table"
        yield f"{row}: no longer {plain(edit.row.name)}" if edit.reset else f"{row}: {plain(edit.row.name)}"


def lifted(entry: Entry) -> list[Thing]:
    """The conditions that it ended by the way."""
    ended = [removed.thing for removed in entry.all(ev.Removed) if isinstance(removed.thing, Condition)]
    subject = subject_of(entry)
    return [one for one in ended if one != subject]


def _rows(faces: str) -> str:
    return f"Row {faces}" if faces.isdigit() else f"Rows {faces}"


def _by_value(entry: Entry, changes: Sequence[ev.Changed]) -> str:
    alike = defaultdict(list)
    for change in changes:
        alike[value_of(change.field, change.after)].append(plain(entry.name_after(change)))
    return "; ".join(f"{', '.join(names)} {value}" for value, names in alike.items())


def _change(entry: Entry, change: ev.Changed) -> str | None:
    before, after = value_of(change.field, change.before), value_of(change.field, change.after)
    label = plain(change.thing.label if change.thing else entry.name_after(change))
    match change:
        case ev.Changed(field="purse" | "credits") if entry.key == SetCredits.key:
            return f"{label or 'Purse'}: {before} → {after}"
        case ev.Changed(field="worth", thing=Job(title=title)):
            title = next(
                (
                    str(other.after)
                    for other in entry.all(ev.Changed)
                    if other.field == "title" and other.id == change.id
                ),
                title,
            )
            return f"{plain(title)} is now worth {after}, and not {before}."
        case ev.Changed(field="purse"):
            return f"Purse now: {after}"
        case ev.Changed(field="name" | "title"):
            return f"{before} is now called {after}."
        case ev.Changed(field="creditor", before=None) | ev.Changed(field="creditor", after=None):
            return f"Creditor now: {after}"
        case ev.Changed(field="pay_now", after=on_the_spot):
            if ev.Remarked(remark="ticket") in entry.events:
                return None
            return f"{label} {'can be paid on the spot again' if on_the_spot else 'is now a ticket'}."
        case ev.Changed(field="note", after=port):
            return f"The crew is barred from {after}." if port else "The Lockout's port is unnamed again."
        case ev.Changed(field="contractors", after=int(count)):
            return f"{label}: {counted(count, 'contractor')} undecided"
        case ev.Changed(field="gear", after=left):
            return f"Still to replace: {listed(gear_words(str(left).split()))}"
    name = HOUSE_RULES.get(change.field) or plain(change.field.capitalize())
    if label:
        return f"{label}: {name} {before} → {after}"
    return f"{name}{'' if change.field in TRACKS else ':'} {before} → {after}"


def _things(entry: Entry) -> Iterator[str]:
    added, removed = [one.thing for one in entry.all(ev.Added)], [one.thing for one in entry.all(ev.Removed)]
    ended = lifted(entry)
    if entry.first(ev.Rewound) or entry.key is None or any(isinstance(one, Format1Thing) for one in added + removed):
        for words, things in (("On the books", added), ("Off the books", [one for one in removed if one not in ended])):
            for some in a_few_at_a_time(things):
                yield f"{words}: {'; '.join(plain(named(thing)) for thing in some)}"
        return
    # What an action closes is what it answers, and what a row opens is in the row's own words.
    rows = [row.name for row in entry.all(ev.Drawn)]
    for thing in added:
        is_news = isinstance(thing, Leave) or (isinstance(thing, Condition) and thing.terms.name not in rows)
        if (is_news or not rows) and (line := _opened(entry, thing)):
            yield line


def _opened(entry: Entry, thing: Thing) -> str | None:
    """What the headline leaves out."""
    match thing:
        case Character():
            credits = [cr(thing.credits)] if thing.credits else []
            return " · ".join([f"Stress {thing.stress} (minimum {thing.min_stress})", *credits])
        case Contractor():
            return " · ".join(thing.details)
        case Job(worth=worth):
            return f"Worth {worth}"
        case Leave(port=port):
            if thing == subject_of(entry):
                return f"A class {thing.port_class} port" if port else None
        case Matter(kind="note", note=str(note)):
            return plain(note)
        case Matter() if is_matter(thing, "custody", "located", "debt_call", "outlaw_call"):
            return None  # a remark tells of these
        case Condition() | Fine() | Reward() if thing == subject_of(entry) and len(named(thing)) <= MAX_DETAIL:
            return None
        case Reward(kind=kind, note=note):
            return f"Reward: {REWARDS[kind]}" + (f" ({plain(note)})" if note else "")
    return f"On the books: {plain(thing.label)}"
