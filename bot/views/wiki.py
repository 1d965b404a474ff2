"""A crew as a Markdown page: standing first, then its tables and the story so far."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from bot.records import Logged
from bot.rules.actions.quiet import SetAway, SetSheetAway, StepStress, TakeAttendance
from bot.rules.credits import cr
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Rewound, Seated
from bot.rules.state.model import TRACKS
from bot.rules.tables.odds import failure_percent
from bot.rules.tables.rows import table
from bot.service.chapters import chapters, is_story
from bot.service.log_reader import LogReader
from bot.views.manual import faces
from bot.views.markup import plain
from bot.views.words import books, events
from bot.views.words.rulebook import CREDIT
from bot.views.words.titles import title_of

_HEADINGS = {
    "matters": "Waiting",
    "leave": "On leave",
    "conditions": "Conditions",
    "fines": "Fines",
    "jobs": "Jobs",
    "rewards": "Rewards",
    "characters": "Characters",
    "contractors": "Contractors",
}
_TAPS = (StepStress.key, SetSheetAway.key, SetAway.key, TakeAttendance.key)
# Not every wiki honors a backslash before a tag, and some read `$` as math or `{{` as a template.
_ENTITIES = (("&", "&amp;"), ("\\<", "&lt;"), ("\\>", "&gt;"), ("$", "&#36;"), ("{", "&#123;"))


def as_markdown(crew: Crew, log: LogReader) -> Iterator[str]:
    for line in chain(_standing(crew), _tables(crew), _story(log), ["", CREDIT]):
        for mark, entity in _ENTITIES:
            line = line.replace(mark, entity)
        yield f"{line}\n"


def _standing(crew: Crew) -> Iterator[str]:
    yield f"# {plain(crew.name)}\n"
    for track in TRACKS:
        yield f"- **{track.title()} {crew.score(track)}** · {failure_percent(crew.score(track))} to fail a check"
    if crew.creditor:
        yield f"- Creditor: {plain(crew.creditor)}"
    if crew.purse and crew.house_rules.track_credits:
        yield f"- Purse: {cr(crew.purse)}"
    for shelf, heading in _HEADINGS.items():
        if things := [thing for thing in crew.all_things if thing.shelf == shelf]:
            yield f"\n## {heading}\n"
            yield from (f"- {books.described(crew, thing)}" for thing in things)
    yield "\n## House rules\n"
    yield from (f"- {line}" for line in books.house_rules(crew))


def _tables(crew: Crew) -> Iterator[str]:
    for track in TRACKS:
        yield f"\n## {track.title()} table\n\n| d20 | Result | Notice | Effect |\n|---|---|---|---|"
        for row in table(crew, track):
            yield f"| {faces(row)} | **{plain(row.name)}** | {plain(row.letters[0])} | {row.plain} |"


def _story(log: LogReader) -> Iterator[str]:
    """Chapters are cut from the end, as the recap cuts them, and then told from the start."""
    yield "\n## The story so far"
    dates = {chapter[0].number: _date(chapter) for chapter in chapters(log.newest_first())}
    count = 0
    for logged in log.oldest_first():
        if logged.number in dates:
            count += 1
            yield f"\n### Chapter {count}: {dates[logged.number]}\n"
        if _is_told(logged):
            yield from _entry(logged.entry)


def _date(chapter: Iterable[Logged]) -> str:
    dated = sorted((logged for logged in chapter if logged.entry.at), key=lambda logged: not is_story(logged))
    return next((str(logged.entry.at.date()) for logged in dated if logged.entry.at), "undated")


def _is_told(logged: Logged) -> bool:
    """Not undone, nor a step of undo, a tap on a card, or only a matter of who was let in."""
    kinds = {type(event) for event in logged.entry.events}
    return not logged.undone and Rewound not in kinds and kinds != {Seated} and logged.entry.key not in _TAPS


def _entry(entry: Entry) -> Iterator[str]:
    yield f"- **{plain(title_of(entry))}**" + (f": *{plain(entry.reason)}*" if entry.reason else "")
    nameless = replace(entry, events=tuple(event for event in entry.events if not isinstance(event, Seated)))
    for line in (*events.in_brief(nameless, {}), *(line for line, _ in books.changed(nameless))):
        yield f"  - {' '.join(line.splitlines())}"
