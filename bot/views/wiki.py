"""A crew as a Markdown page: its standing, its story so far, and its rules."""

import re
from collections.abc import Iterator
from datetime import UTC
from itertools import chain

from bot.rules.credits import cr
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Drawn, Remarked
from bot.rules.state.model import TRACKS
from bot.rules.tables.odds import failure_percent
from bot.rules.tables.rows import faces_of, table
from bot.service.evenings import ENOUGH_LINES, Reversal, evening_of, runs
from bot.service.log_reader import LogReader
from bot.views.markup import plain
from bot.views.words import books, sentences
from bot.views.words.events import REMARK_LETTERS
from bot.views.words.rulebook import CREDIT

_HEADINGS = {
    "matters": "Open matters",
    "leave": "On leave",
    "conditions": "Conditions",
    "fines": "Fines",
    "jobs": "Jobs",
    "rewards": "Rewards",
    "characters": "Characters",
    "contractors": "Contractors",
}
# Typed text is already escaped for Discord. Each of these is what a wiki needs besides, or instead.
_FOR_WIKIS = {
    "@\u200b": "@",  # a wiki pings nobody, and the invisible space would corrupt an address
    "&": "&amp;",
    "\\<": "&lt;",  # not every wiki honors a backslash before a tag
    "\\>": "&gt;",
    "$": "&#36;",  # math
    "{": "&#123;",  # a template
    "#": "\\#",  # a tag in Obsidian, or the end of a heading
    "%%": "\\%\\%",  # a hidden comment there
    "==": "\\=\\=",  # a highlight
    "^": "\\^",  # a block's id
}
_MARKS = re.compile("|".join([r"(?m:^#+ )", *map(re.escape, _FOR_WIKIS), r"\\."]))  # our headings and escapes stay


def as_markdown(crew: Crew, log: LogReader) -> Iterator[str]:
    for line in chain(_standing(crew), _story(log), _rules(crew), ["", CREDIT]):
        yield _MARKS.sub(lambda mark: _FOR_WIKIS.get(mark[0], mark[0]), line) + "\n"


def _standing(crew: Crew) -> Iterator[str]:
    yield f"# {plain(crew.name)}\n"
    for track in TRACKS:
        yield f"- **{track.title()} {crew.score(track)}** · {failure_percent(crew.score(track))} to fail a check"
    if crew.creditor:
        yield f"- Creditor: {plain(crew.creditor)}"
    if crew.purse and crew.house_rules.track_credits:
        yield f"- Purse: {cr(crew.purse)}"
    for list_name, heading in _HEADINGS.items():
        if things := [
            thing
            for thing in (*crew.characters, *crew.contractors, *crew.open_in_pieces)
            if thing.list_name == list_name
        ]:
            yield f"\n## {heading}\n"
            yield from (f"- {books.described(crew, thing)}" for thing in things)


def _rules(crew: Crew) -> Iterator[str]:
    yield "\n## House rules\n"
    yield from (f"- {line}" for line in books.house_rules(crew))
    for track in TRACKS:
        yield f"\n## {track.title()} table\n\n| d20 | Result | Notice | Effect |\n|---|---|---|---|"
        for row in table(crew, track):
            faces = faces_of(track, row.faces.start)
            yield f"| {faces} | **{plain(row.name)}** | {plain(row.letters[0])} | {row.plain} |"


def _story(log: LogReader) -> Iterator[str]:
    evenings = (evening for evening in map(evening_of, runs(log.oldest_first())) if evening.told)
    heading, under_it = None, 0
    for evening in evenings:
        if heading is None:
            yield "\n## The story so far\n\nDates are in UTC."
        began = evening.began and evening.began.astimezone(UTC)
        date = f"{began.day} {began:%B %Y}" if began else "Undated"
        if date != heading or under_it >= ENOUGH_LINES:  # by post, a day has several short evenings
            yield f"\n### {date}"
            heading, under_it = date, 0
        under_it += len(evening.told)
        yield f"\n{standing}\n" if (standing := sentences.standing(evening)) else ""
        for told in evening.told:
            if isinstance(told, Reversal):
                original = log.entry(told.number)
                yield f"- {sentences.line(told, {told.number: original} if original else {})}"
            else:
                yield f"- {sentences.line(told, {})}"
                if letters := [f"  > {letter}" for logged in told for letter in _letters(logged.entry)]:
                    yield "\n  >\n".join(letters)


def _letters(entry: Entry) -> Iterator[str]:
    for event in entry.events:
        match event:
            case Drawn(text=text, signed=signed):
                yield plain(text) + (f" — {plain(signed)}" if signed else "")
            case Remarked(remark=remark) if remark in REMARK_LETTERS:
                yield REMARK_LETTERS[remark]
