"""What an entry changed in the books, as lines that give the new values.

Changes of one kind share a line, and whatever the headline or a table row already says is left out.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.rules.actions.creditor import is_a_respelling
from bot.rules.actions.purse import SetCredits
from bot.rules.actions.roster import EditCharacter
from bot.rules.actions.unnamed import NameAgent, NameJob
from bot.rules.credits import cr
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.losses import credits_lost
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
from bot.views.markup import a_few_at_a_time, listed, plain, quoted
from bot.views.words.titles import MAX_DETAIL, name_given, named, subject_of
from bot.views.words.values import HOUSE_RULES, value_of

# The fields of a character whose changes share a line, such as "Stress now: Ada, Brann 3; Cy 5".
_CHARACTER_FIELDS = {"credits": "Credits", "min_stress": "Minimum Stress", "stress": "Stress", "vouchers": "Vouchers"}


def changed(entry: Entry) -> Iterator[str]:
    """The lines for everything that the entry changed."""
    merged_by_field: dict[str, list[ev.Changed]] = defaultdict(list)
    for change in entry.all(ev.Changed):
        if _shares_a_line(entry, change):
            merged_by_field[change.field].append(change)
        elif line := _single_change(entry, change):
            yield line
    for field, label in _CHARACTER_FIELDS.items():
        for batch in a_few_at_a_time(merged_by_field[field]):
            yield f"{label} now: {_names_by_value(entry, batch)}"
    if merged_by_field["away"]:
        yield from _away_and_back(entry, merged_by_field["away"])
    if lost := credits_lost(entry):
        yield f"{cr(lost)} is lost from the books."
    yield from _things_added_and_removed(entry)
    for edit in entry.all(ev.RowEdited):
        yield _row_edited(edit)


def lifted(entry: Entry) -> list[Condition]:
    """The conditions that the entry ended, except for one that its headline names."""
    ended = [removed.thing for removed in entry.all(ev.Removed) if isinstance(removed.thing, Condition)]
    subject = subject_of(entry)
    return [condition for condition in ended if condition != subject]


def _shares_a_line(entry: Entry, change: ev.Changed) -> bool:
    """Whether the change is listed together with the same change to other characters."""
    if not change.subject:
        return False
    # No bold order says how far a corrected balance moved, so it gets a line of its own that shows the old value.
    if _corrects_a_balance(entry, change):
        return False
    return change.field in _CHARACTER_FIELDS or change.field == "away"


def _corrects_a_balance(entry: Entry, change: ev.Changed) -> bool:
    return change.field in ("purse", "credits") and entry.key in (SetCredits.key, EditCharacter.key)


def _away_and_back(entry: Entry, changes: Sequence[ev.Changed]) -> Iterator[str]:
    for heading, is_away in (("Away", True), ("Back", False)):
        names = [plain(entry.name_after(change)) for change in changes if change.after == is_away]
        for batch in a_few_at_a_time(names):
            yield f"{heading}: {', '.join(batch)}"


def _row_edited(edit: ev.RowEdited) -> str:
    faces = faces_of(edit.row.table, edit.row.roll)
    noun = "Row" if faces.isdigit() else "Rows"
    place = f"{noun} {faces} of the {edit.row.table.title()} table"
    if edit.reset:
        return f"{place}: no longer {plain(edit.row.name)}"
    return f"{place}: {plain(edit.row.name)}"


def _names_by_value(entry: Entry, changes: Sequence[ev.Changed]) -> str:
    """The characters grouped by their new value, such as "Ada, Brann 3; Cy 5"."""
    names_by_value = defaultdict(list)
    for change in changes:
        value = value_of(change.field, change.after)
        names_by_value[value].append(plain(entry.name_after(change)))
    return "; ".join(f"{', '.join(names)} {value}" for value, names in names_by_value.items())


def _single_change(entry: Entry, change: ev.Changed) -> str | None:
    """The line for one change, or None if a remark, the headline or another change already says it."""
    before = value_of(change.field, change.before)
    after = value_of(change.field, change.after)
    label = plain(change.thing.label if change.thing else entry.name_after(change))  # empty for the crew itself
    match change:
        case ev.Changed() if _corrects_a_balance(entry, change):
            return f"{label or 'Purse'}: {before} → {after}"
        case ev.Changed(field="worth", thing=Job(title=old_title)):
            title = _title_after(entry, change.id, old_title)
            return f"{plain(title)} is now worth {after}, and not {before}."
        case ev.Changed(field="purse"):
            return f"Purse now: {after}"
        case ev.Changed(field="title", thing=Job(worth=worth)) if entry.key == NameJob.key:
            return f"{before} · Worth {worth}"  # the headline gives the new title
        case ev.Changed(field="title") if _reverses_a_naming(entry):
            return f"{before} is an unnamed {after} again."
        case ev.Changed(field="shadow", thing=Job(title=old_title), after=is_shadow_work):
            title = plain(_title_after(entry, change.id, old_title))
            return f"{title} is now shadow work, paid in kind." if is_shadow_work else f"{title} is now paid in Debt."
        case ev.Changed(field="policy", after=None):
            has_a_new_creditor = entry.change_to("creditor") is not None
            return "The policy has gone with its creditor." if has_a_new_creditor else "The creditor has no policy now."
        case ev.Changed(field="flaw", after=flaw):
            return f"{label}'s flaw:\n{quoted(str(flaw))}" if flaw else f"{label} has no flaw now."
        case ev.Changed(field="brief" | "policy" | "habit"):
            return _new_text(entry, change)
        case ev.Changed(field="name" | "title"):
            return f"{before} is now called {after}."
        case ev.Changed(field="creditor") if is_a_respelling(entry):
            return f"The creditor is the same, and is spelled {after}."
        case ev.Changed(field="creditor", before=None) | ev.Changed(field="creditor", after=None):
            return f"Creditor now: {after}"
        case ev.Changed(field="pay_now", after=on_the_spot):
            if ev.Remarked(remark="ticket") in entry.events:
                return None
            if on_the_spot:
                return f"{label} can be paid on the spot again."
            return f"{label} is now a ticket."
        case ev.Changed(field="note", thing=Condition(kind="chaperone"), after=agent):
            if entry.key == NameAgent.key:
                return None  # the headline names them
            return f"The agent is {after}." if agent else "The agent is unnamed again."
        case ev.Changed(field="note", after=port):  # a Lockout's note is its port
            if port:
                return f"The crew is barred from {after}."
            return "The Lockout's port is unnamed again."
        case ev.Changed(field="contractors", after=int(count)):
            return f"{label}: {counted(count, 'contractor')} undecided"
        case ev.Changed(field="gear", after=still_broken):
            pieces = str(still_broken).split()
            return f"Still to replace: {listed(gear_words(pieces))}"
    field_name = HOUSE_RULES.get(change.field) or plain(change.field.capitalize())
    if label:
        return f"{label}: {field_name} {before} → {after}"
    if change.field in TRACKS:
        return f"{field_name} {before} → {after}"
    return f"{field_name}: {before} → {after}"


def _reverses_a_naming(entry: Entry) -> bool:
    rewound = entry.first(ev.Rewound)
    if rewound is None or rewound.action is None:
        return False
    return rewound.action.key == NameJob.key and rewound.direction != "redo"


def _new_text(entry: Entry, change: ev.Changed) -> str | None:
    """The line for a new brief, policy or habit. Only a brief can go without its owner's name changing too."""
    if change.after is None:
        was_renamed = any(other.field == "title" for other in entry.all(ev.Changed))
        went_with_its_title = was_renamed and entry.first(ev.Rewound) is not None
        if isinstance(change.thing, Job) and not went_with_its_title:
            return f"{plain(_title_after(entry, change.id, change.thing.title))} has no brief now."
        return None
    text = quoted(str(change.after))
    if change.field == "policy":
        whose = "Their" if entry.change_to("creditor") else "The creditor's"
        return f"{whose} policy:\n{text}"
    headline_names_its_owner = name_given(entry) is not None
    if headline_names_its_owner or not isinstance(change.thing, Job):
        return text
    title = _title_after(entry, change.id, change.thing.title)
    return f"The brief for {plain(title)}:\n{text}"


def _title_after(entry: Entry, job_id: str | None, old_title: str) -> str:
    """The job's title after the entry, which may have renamed it too."""
    for change in entry.all(ev.Changed):
        if change.field == "title" and change.id == job_id:
            return str(change.after)
    return old_title


def _things_added_and_removed(entry: Entry) -> Iterator[str]:
    added = [event.thing for event in entry.all(ev.Added)]
    removed = [event.thing for event in entry.all(ev.Removed)]
    is_format_1 = any(isinstance(thing, Format1Thing) for thing in added + removed)
    if entry.first(ev.Rewound) or entry.key is None or is_format_1:
        # Nothing else says what came and went in these entries, except that lifted conditions have their own line.
        lifted_conditions = lifted(entry)
        yield from _list_things("On the books", added)
        yield from _list_things("Off the books", [thing for thing in removed if thing not in lifted_conditions])
        return
    # What an ordinary action removes is what it answers, so that needs no line.
    row_names = [row.name for row in entry.all(ev.Drawn)]
    for thing in added:
        if _is_described_by_a_row(thing, row_names):
            continue
        if line := _added_thing(entry, thing):
            yield line


def _list_things(heading: str, things: Sequence[Thing]) -> Iterator[str]:
    names = [plain(named(thing)) for thing in things]
    for batch in a_few_at_a_time(names):
        yield f"{heading}: {'; '.join(batch)}"


def _is_described_by_a_row(thing: Thing, row_names: Sequence[str]) -> bool:
    """Whether one of the rows that came up has already told the reader of this new thing."""
    if isinstance(thing, Leave):  # no row starts a leave, though the start of one may make a check
        return False
    if isinstance(thing, Condition):  # a renamed row does not say which condition it brought
        return thing.terms.name in row_names
    return bool(row_names)


def _added_thing(entry: Entry, thing: Thing) -> str | None:
    """What the headline leaves out about a new thing, or None if there is nothing to add."""
    match thing:
        case Character():
            line = f"Stress {thing.stress} (minimum {thing.min_stress})"
            if thing.credits:
                line += f" · {cr(thing.credits)}"
            return line
        case Contractor(flaw=flaw):
            return _above_a_quote(" · ".join(thing.details), flaw)
        case Job(worth=worth, brief=brief, shadow=True):
            return _above_a_quote(f"Shadow work, paid in kind · Worth {worth}", brief)
        case Job(worth=worth, brief=brief):
            return _above_a_quote(f"Worth {worth}", brief)
        case Leave(port=port) if thing == subject_of(entry):
            # The headline gives the port's name, or its class if it has no name.
            return f"A class {thing.port_class} port" if port else None
        case Matter(kind="note", note=str(note)):
            return plain(note)
        case Matter() if is_matter(thing, "custody", "located", "debt_call", "outlaw_call"):
            return None  # a remark announces each of these
        case Condition() | Fine() | Reward() if thing == subject_of(entry) and len(named(thing)) <= MAX_DETAIL:
            return None  # the headline names it in full
        case Reward(kind=kind, note=note):
            line = f"Reward: {REWARDS[kind]}"
            if note:
                line += f" ({plain(note)})"
            return line
    return f"On the books: {plain(thing.label)}"


def _above_a_quote(line: str, typed: str | None) -> str:
    return f"{line}\n{quoted(typed)}" if typed else line
