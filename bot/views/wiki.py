"""A crew as a Markdown page: its standing, its story so far, and its rules."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC
from itertools import chain

from bot.rules.credits import cr
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Drawn, Remarked, Wrote
from bot.rules.state.model import TRACKS
from bot.rules.state.things import Job
from bot.rules.tables.odds import failure_percent
from bot.rules.tables.rows import faces_of, table
from bot.service.log_reader import LogReader
from bot.service.story.evenings import Evening, Reversal, evening_of, gathered, split_into_evenings
from bot.service.story.last_words import LastWords
from bot.service.story.statement import Statement
from bot.service.story.what_stands import what_stands
from bot.views.markup import plain, plain_lines
from bot.views.words import sentences, values
from bot.views.words import statement as statement_words
from bot.views.words.events import REMARK_LETTERS
from bot.views.words.rulebook import CREDIT
from bot.views.words.things import described, trait_of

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
    # Python-Markdown, which MkDocs uses, would show a backslash before any of these.
    "%%": "&#37;&#37;",  # a hidden comment in Obsidian
    "==": "&#61;&#61;",  # a highlight
    "^": "&#94;",  # a block's id
    "\\:": "&#58;",
    "\\~": "&#126;",
    "\\|": "&#124;",
}
# These two are matched only to be passed over, so that "## Jobs" stays a heading and "\#" is not escaped twice.
_OUR_HEADING = r"(?m:^#+ )"
_ALREADY_ESCAPED = r"\\."
_MARKS = re.compile("|".join([_OUR_HEADING, *map(re.escape, _FOR_WIKIS), _ALREADY_ESCAPED]))


def as_markdown(crew: Crew, log: LogReader) -> Iterator[str]:
    """The page, a line or a few at a time, so that a long log need not be held in memory."""
    # The statement heads the page and a later edit changes an earlier scene, so the log is read twice.
    statement = Statement()
    last_words = LastWords()
    for logged in what_stands(log.oldest_first()):
        statement.count(logged.entry)
        last_words.note(logged)
    statement.close(crew)

    story = _story(crew, log, last_words)
    for line in chain(_standing(crew), _statement(crew, statement), _things(crew), story, _rules(crew), ["", CREDIT]):
        yield _MARKS.sub(_for_wikis, line) + "\n"


def _for_wikis(match: re.Match[str]) -> str:
    mark = match[0]
    return _FOR_WIKIS.get(mark, mark)


def _standing(crew: Crew) -> Iterator[str]:
    yield f"# {plain(crew.name)}\n"
    for track in TRACKS:
        yield f"- **{track.title()} {crew.score(track)}** · {failure_percent(crew.score(track))} to fail a check"
    if crew.creditor:
        yield f"- Creditor: {plain(crew.creditor)}"
    if crew.policy:
        yield f"- Policy: {plain(crew.policy)}"
    if crew.purse and crew.house_rules.track_credits:
        yield f"- Purse: {cr(crew.purse)}"


def _statement(crew: Crew, statement: Statement) -> Iterator[str]:
    yield "\n## Statement of account\n"
    yield f"- {statement_words.outcome(crew, statement)}"
    for line in statement_words.figures(crew, statement, shorten=False):
        yield f"- {line}"


def _things(crew: Crew) -> Iterator[str]:
    all_things = [*crew.characters, *crew.contractors, *crew.open_in_pieces]
    for list_name, heading in _HEADINGS.items():
        things = [thing for thing in all_things if thing.list_name == list_name]
        if things:
            yield f"\n## {heading}\n"
        for thing in things:
            yield f"- {described(crew, thing)}"
            about = thing.brief if isinstance(thing, Job) else trait_of(thing)
            if about:
                yield _block_quote(plain_lines(about))


def _rules(crew: Crew) -> Iterator[str]:
    yield "\n## House rules\n"
    for line in values.house_rules(crew):
        yield f"- {line}"
    for track in TRACKS:
        yield f"\n## {track.title()} table\n\n| d20 | Result | Notice | Effect |\n|---|---|---|---|"
        for row in table(crew, track):
            faces = faces_of(track, row.faces.start)
            yield f"| {faces} | **{plain(row.name)}** | {plain(row.letters[0])} | {row.in_words} |"


def _story(crew: Crew, log: LogReader, last_words: LastWords) -> Iterator[str]:
    """Every evening that has something to tell, oldest first, under headings that give the date."""
    standing = map(last_words.respelled, what_stands(log.oldest_first()))
    for number, evenings in enumerate(gathered(map(evening_of, split_into_evenings(standing)))):
        if number == 0:
            yield "\n## The story so far\n\nDates are in UTC."
        first_date, last_date = _date(evenings[0]), _date(evenings[-1])
        yield f"\n### {first_date}" if first_date == last_date else f"\n### {first_date} to {last_date}"

        entries = [logged for evening in evenings for logged in evening.entries]
        parts = [part for evening in evenings for part in evening.parts]
        yield from _evening(crew, Evening(entries, parts), last_words)


def _date(evening: Evening) -> str:
    if evening.began is None:
        return "Undated"
    began = evening.began.astimezone(UTC)
    return f"{began.day} {began:%B %Y}"


def _evening(crew: Crew, evening: Evening, last_words: LastWords) -> Iterator[str]:
    """How the scores went, then a bullet point for each scene."""
    standing = sentences.standing(evening)
    yield f"\n{standing}\n" if standing else ""
    for scene in evening.parts:
        assert not isinstance(scene, Reversal), "nothing is reversed in what stands"
        entries = [logged.entry for logged in scene]
        yield f"- {sentences.sentence(entries)}"
        quotes: list[str] = []
        for logged in scene:
            quotes += _letters(logged.entry)
            # What the crew still has is described at the top of the page, and not again here.
            for description in last_words.descriptions(logged.number, crew):
                quotes += plain_lines(description)
        if quotes:
            yield _block_quote(quotes)


def _block_quote(paragraphs: Iterable[str]) -> str:
    """The paragraphs, indented to stand under a bullet point."""
    return "\n  >\n".join(f"  > {paragraph}" for paragraph in paragraphs)


def _letters(entry: Entry) -> Iterator[str]:
    """Each paragraph of the letters that the entry sent the crew."""
    for event in entry.events:
        match event:
            case Drawn(text=text, signed=signed) if signed:
                yield f"{plain(text)} — {plain(signed)}"
            case Drawn(text=text):
                yield plain(text)
            case Wrote(paragraphs=paragraphs):
                yield from (plain(paragraph) for paragraph in paragraphs)
            case Remarked(remark=remark) if remark in REMARK_LETTERS:
                yield REMARK_LETTERS[remark]
