"""A crew as a Markdown page: standing first, then its tables and the story so far."""

from collections.abc import Iterator
from itertools import groupby

from bot.rules.crew import Crew
from bot.rules.events import Rewound, Seated
from bot.rules.tables import STOCK, table
from bot.service.reports import History
from bot.store.documents import Entry
from bot.ui import wording
from bot.ui.manual import faces, house_rules
from bot.ui.markup import plain
from bot.ui.rulebook import CREDIT
from bot.ui.status import HEADINGS, described, standing

# Not every wiki honors a backslash before a tag, and some read `$` as math or `{{` as a template.
_ENTITIES = (("&", "&amp;"), ("\\<", "&lt;"), ("\\>", "&gt;"), ("$", "&#36;"), ("{", "&#123;"))


def as_markdown(history: History) -> bytes:
    crew = history.account.crew
    page = "\n".join([*_standing(crew), *_tables(crew), *_story(history), "", CREDIT, ""])
    for mark, entity in _ENTITIES:
        page = page.replace(mark, entity)
    return page.encode()


def _standing(crew: Crew) -> Iterator[str]:
    yield f"# {plain(crew.name)}\n"
    yield from (f"- {line}" for line in standing(crew).splitlines())
    for shelf, things in groupby([*crew.open_things, *crew.characters, *crew.contractors], lambda thing: thing.shelf):
        yield f"\n## {HEADINGS[shelf]}\n"
        yield from (f"- {described(crew, thing)}" for thing in things)
    yield "\n## House rules\n"
    yield from (f"- {line}" for line in house_rules(crew))


def _tables(crew: Crew) -> Iterator[str]:
    for track in STOCK:
        yield f"\n## {track.title()} table\n\n| d20 | Result | Notice | Effect |\n|---|---|---|---|"
        for row in table(crew, track):
            yield f"| {faces(row)} | **{plain(row.name)}** | {plain(row.text)} | {row.plain} |"


def _story(history: History) -> Iterator[str]:
    yield "\n## The story so far"
    taken_back = history.undone()
    told = (entry for number, entry in enumerate(history.entries(), 1) if number not in taken_back and _is_story(entry))
    for day, of_day in groupby(told, lambda entry: entry.at and entry.at.date()):
        yield f"\n### {day or 'Undated'}\n"
        for entry in of_day:
            events = [event for event in entry.events if not isinstance(event, Seated)]
            yield f"- **{plain(entry.title)}**" + (f": *{plain(entry.reason)}*" if entry.reason else "")
            lines = (*wording.in_brief(events, {}), *(line for line, _ in wording.books(events)))
            yield from (f"  - {' '.join(line.splitlines())}" for line in lines)


def _is_story(entry: Entry) -> bool:
    """Not a step of undo, nor only a matter of who was let in."""
    kinds = {type(event) for event in entry.events}
    return Rewound not in kinds and kinds != {Seated}
