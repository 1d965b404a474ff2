"""Where were we? One evening on one phone screen."""

import math
from collections.abc import Iterator
from itertools import groupby

from bot.records import CrewRecord, Logged
from bot.rules.actions.checks import Check, check_name
from bot.rules.credits import cr
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.model import TRACKS, Track
from bot.rules.state.things import Fine, Format1Thing, Job, Leave, Matter, Named, Thing
from bot.rules.text import counted
from bot.service.chapters import is_story
from bot.views.console import console_button
from bot.views.markup import clip, plain
from bot.views.message import Button, Control, Embed, Reply, in_rows
from bot.views.verbs import Verb, custom_id
from bot.views.words.titles import title_of

# A phone shows about this much. What does not fit is left for the next page.
_LINE_WIDTH, _MAX_LINES = 38, 24
_MAX_OPEN = 260  # characters
_MAX_NAMED = 4
_GAINS: dict[ev.Remark, str] = {
    "borrowed_upgrade": "a ship upgrade",
    "borrowed_repair": "a major repair",
    "borrowed_cybermods": "cybermods",
    "took_contact": "a lead",
    "took_fuel": "fuel",
    "bribes": "bribes",
    "new_identity": "a new identity",
    "paid_in_full": "paid in full",
}


def recap(record: CrewRecord, chapter: list[Logged], before: int | None = None) -> Reply:
    """`before` turns back within a chapter that is too long for one page."""
    told = [(logged.number, _line(logged.entry)) for logged in chapter if is_story(logged)]
    lines, first_shown = _last_that_fit([pair for pair in told if before is None or pair[0] < before])
    hidden = sum(number < first_shown for number, _ in told)
    first, last = chapter[0], chapter[-1]
    text = [_standing(chapter), ""]
    text += [f"…after {counted(hidden, 'earlier thing')}:"] if hidden else []
    text += lines or ["Nothing has happened yet." if first.number == 1 else "Only bookkeeping here."]
    is_latest = last.number == record.revision and before is None
    sections = [("Still open", _open(record))] if is_latest and record.crew.open_things else []
    controls: list[Control] = []
    if hidden:
        controls.append(Button("Earlier", custom_id(Verb.RECAP, record.id, last.number, first_shown)))
    elif first.number > 1:
        controls.append(Button("Earlier", custom_id(Verb.RECAP, record.id, first.number - 1)))
    embed = Embed("\n".join(text), sections, record.crew.name, f"Entries {first.number:,} to {last.number:,}")
    return Reply(f"**Recap**{_when(chapter)}", embed, in_rows([*controls, console_button(record.id)]))


def _when(chapter: list[Logged]) -> str:
    times = [logged.entry.at for logged in chapter if logged.entry.at and is_story(logged)]
    return f" · from <t:{int(times[0].timestamp())}:D>" if times else ""


def _standing(chapter: list[Logged]) -> str:
    return " · ".join(filter(None, (_then_and_now(chapter, track) for track in TRACKS)))


def _then_and_now(chapter: list[Logged], track: Track) -> str | None:
    known = [(score, logged.entry) for logged in chapter if (score := logged.entry.score(track)) is not None]
    if not known:
        return None
    then, now = known[0][0] - known[0][1].moved(track), known[-1][0]
    return f"**{track.title()} {now}**" if then == now else f"**{track.title()} {then} → {now}**"


def _last_that_fit(told: list[tuple[int, str]]) -> tuple[list[str], int]:
    """The lines, oldest first, and the number of the first entry among them."""
    lines: list[str] = []
    height = first_shown = 0
    for line, alike in groupby(reversed(told), lambda pair: pair[1]):
        numbers = [number for number, _ in alike]
        height += math.ceil(len(line.replace("*", "")) / _LINE_WIDTH)
        if lines and height > _MAX_LINES:
            break
        lines.insert(0, f"- {line}" + (f" (×{len(numbers)})" if len(numbers) > 1 else ""))
        first_shown = numbers[-1]
    return lines, first_shown


def _line(entry: Entry) -> str:
    check, rows = entry.first(ev.Checked), [f"**{plain(row.name)}**" for row in entry.all(ev.Drawn)]
    if entry.key == Check.key and check:
        line = check_name(check.track) + ("" if rows else " passed")
    elif departed := entry.first(ev.Departed):
        line = f"{plain(departed.name)} {departed.fate}"
    else:
        about = list(_about(entry))
        more = f" and {len(about) - _MAX_NAMED} more" if len(about) > _MAX_NAMED else ""
        line = plain(title_of(entry)) + (f": {plain(', '.join(about[:_MAX_NAMED]))}{more}" if about else "")
    if entry.reason:
        line += f", *{plain(entry.reason)}*"
    return line + (f" → {', '.join(list(dict.fromkeys(rows))[-_MAX_NAMED:])}" if rows else "")


def _about(entry: Entry) -> Iterator[str]:
    """Who and what the entry concerned."""
    said = [f"{one.name} {'stayed' if one.passed else 'quit'}" for one in entry.all(ev.Saved) if one.at_stake]
    said += [f"{gift.giver} to {gift.recipient or 'the purse'}, {cr(gift.amount)}" for gift in entry.all(ev.Gave)]
    if said:
        yield from said
        return
    rolled = entry.first(ev.Drawn) is not None
    # What a result opened goes by the result's own name.
    opened = [event.thing for event in entry.all(ev.Added) if not rolled or _shelf(event.thing) == "leave"]
    closed = [event.thing for event in entry.all(ev.Removed)]
    lifted = [f"{_name(thing)} lifted" for thing in closed if _shelf(thing) == "conditions"]
    # An arrest that ends in custody, or a chance that becomes a leave, is told by what it became.
    main = [thing for thing in closed if _shelf(thing) == "jobs" or not (opened or _shelf(thing) == "conditions")]
    yield from filter(None, map(_name, [*main, *opened]))
    for event in entry.events:
        match event:
            case ev.Changed(field="creditor" | "note", after=str(name)) | ev.Noted(note=name):
                yield name
            case ev.Split(total=amount) | ev.Billed(amount=amount):
                yield cr(amount)
            case ev.Remarked(remark=remark) if remark in _GAINS:
                yield _GAINS[remark]
    yield from lifted


def _shelf(thing: Thing) -> str | None:
    return thing.was if isinstance(thing, Format1Thing) else thing.shelf


def _name(thing: Thing) -> str | None:
    match thing:
        case Named(name=name) | Job(title=name):
            return name
        case Leave():
            return thing.in_brief
        case Format1Thing(name=name, words=words):
            return name or words
        case Fine() | Matter(kind="bribe" | "nepotism" | "consolidation" | "debt_call" | "outlaw_call" | "payroll"):
            return None  # the title and the amount already say it
    return clip(thing.label, 60)


def _open(record: CrewRecord) -> str:
    labels, shown = [plain(clip(thing.label, 100)) for thing in record.crew.open_things], 1
    while shown < len(labels) and len(" · ".join(labels[: shown + 1])) <= _MAX_OPEN:
        shown += 1
    return " · ".join(labels[:shown]) + (
        f" · and {len(labels) - shown} more on the console" if shown < len(labels) else ""
    )
