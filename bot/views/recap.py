"""The recap: the story of the last evening or few, in pages that each fit a phone's screen."""

import math
from dataclasses import replace
from typing import NamedTuple

from bot.service.story.evenings import Evening
from bot.service.use_cases.recaps import Recap
from bot.views.markup import clip
from bot.views.message import Button, Control, Embed, Reply, in_rows
from bot.views.pages import MAX_TEXT, page_buttons
from bot.views.verbs import Verb, custom_id
from bot.views.words import sentences

# A phone's screen, measured in text.
_CHARACTERS_IN_A_ROW = 38
_ROWS_ON_A_SCREEN = 24
_MAX_PAGE_LENGTH = MAX_TEXT - 100  # leaves room for a note above the first page


class _Line(NamedTuple):
    """One bullet point of the recap."""

    evening: Evening | None  # None under "Still open". Headings cannot tell evenings apart, as two can be the same
    heading: str  # stands above the first of its evening's lines on each page
    text: str


def recap(found: Recap, page_number: int = 1, *, latest: bool, may_show: bool) -> Reply:
    """One page of a recap, in private.

    The `latest` recap also lists what is still open. With `may_show`, a button posts the page for the whole table.
    """
    record = found.record
    open_lines = _still_open(found) if latest else []
    found = _cut_to_the_first_page(found)
    pages = _pages(_story(found) + open_lines)
    number = min(page_number, len(pages))

    def id_for_page(verb: Verb, page: int) -> str:
        return custom_id(verb, record.id, found.last, page, "latest" if latest else "")

    controls: list[Control] = page_buttons(number, len(pages), lambda page: id_for_page(Verb.RECAP_PAGE, page))
    if found.previous_ends_at:
        controls.append(Button("Earlier", custom_id(Verb.RECAP, record.id, found.previous_ends_at)))
    if may_show and (found.evenings or open_lines):
        controls.append(Button("Show the table", id_for_page(Verb.SHOW_RECAP, number)))

    text = pages[number - 1]
    if number == 1 and not found.evenings:
        note = "Only bookkeeping here." if found.previous_ends_at else "Nothing has happened yet."
        text = f"{note}\n\n{text}" if text else note
    footer = f"Page {number} of {len(pages)}" if len(pages) > 1 else None
    embed = Embed(text, crew=record.crew.name, footer=footer)
    return Reply(_title(found.evenings), embed, in_rows(controls), private=True)


def _cut_to_the_first_page(found: Recap) -> Recap:
    """Leaves the oldest evenings to Earlier, for as long as they would push the newest one off the first page."""
    while len(found.evenings) > 1 and len(_pages(_story(found))) > 1:
        newer = found.evenings[1:]
        found = replace(found, evenings=newer, previous_ends_at=found.evenings[0].entries[-1].number)
    return found


def _title(evenings: list[Evening]) -> str:
    """A single evening is dated in the title. Several are each dated in their heading."""
    if len(evenings) == 1 and evenings[0].began:
        return f"**Recap** · {_date(evenings[0])}"
    return "**Recap**"


def _date(evening: Evening) -> str:
    return f"<t:{int(evening.began.timestamp())}:D>" if evening.began else "Undated"


def _story(found: Recap) -> list[_Line]:
    lines = []
    for evening in found.evenings:
        heading = _heading(evening, dated=len(found.evenings) > 1)
        for text in sentences.lines(evening, found.rewound_entries):
            lines.append(_Line(evening, heading, text))
    return lines


def _heading(evening: Evening, *, dated: bool) -> str:
    lines = []
    if dated:
        lines.append(_date(evening))
    if standing := sentences.standing(evening):
        lines.append(standing)
    return "\n".join(lines)


def _still_open(found: Recap) -> list[_Line]:
    things = found.record.crew.open_in_pieces
    return [_Line(None, "**Still open**", sentences.still_open(thing)) for thing in things]


def _pages(lines: list[_Line]) -> list[str]:
    """The text of each page. With no lines there is still one page, which is empty."""
    pages: list[str] = []
    rows = 0  # that the last page takes so far
    previous = None
    for line in lines:
        bullet = f"- {line.text}"
        bullet_with_heading = f"{line.heading}\n{bullet}"
        continues_an_evening = previous is not None and line.evening is previous.evening
        addition = bullet if continues_an_evening else f"\n{bullet_with_heading}"
        rows += _rows_on_a_phone(addition)
        if pages and rows <= _ROWS_ON_A_SCREEN and len(pages[-1]) + len(addition) < _MAX_PAGE_LENGTH:
            pages[-1] += f"\n{addition}"
        else:
            pages.append(bullet_with_heading.strip())
            rows = _rows_on_a_phone(pages[-1])
        previous = line
    return [clip(page, _MAX_PAGE_LENGTH) for page in pages] or [""]


def _rows_on_a_phone(text: str) -> int:
    rows = 0
    for line in text.splitlines():
        visible = len(line) - line.count("*") - line.count("\\")  # emphasis and escapes take no room
        rows += max(math.ceil(visible / _CHARACTERS_IN_A_ROW), 1)  # an empty line takes a row too
    return rows
