"""Where were we? The last evening, a phone's screen at a time."""

import math
import re
from itertools import chain
from typing import NamedTuple

from bot.rules.text import tidy
from bot.service.evenings import Evening
from bot.service.use_cases.recaps import Recap
from bot.views.console import console_button
from bot.views.markup import clip
from bot.views.message import Button, Control, Embed, Reply, in_rows
from bot.views.pages import MAX_TEXT, page_buttons
from bot.views.verbs import Verb, custom_id
from bot.views.words import sentences

_ROW, _SCREEN = 38, 24  # characters and rows, as a phone shows them


class _Line(NamedTuple):
    part: object  # its evening. Two on one day can have the same heading
    heading: str  # stands above the part's first line on each page
    text: str


def recap(found: Recap, page_number: int = 1, *, latest: bool, may_show: bool) -> Reply:
    record, evenings = found.record, found.evenings
    still_open = [
        _Line(None, "**Still open**", sentences.still_open(one)) for one in record.crew.open_in_pieces if latest
    ]
    told = [_told(found, evening) for evening in evenings]
    pages = _pages([*chain(*told), *still_open])
    if len(pages) > 1 and len(told) > 1:  # the evening that was asked for must not be a page away
        pages = _pages([*chain(*reversed(told)), *still_open])
    number = min(page_number, len(pages))

    def address(verb: Verb, page: int) -> str:
        return custom_id(verb, record.id, found.last, page, "latest" * latest)

    controls: list[Control] = page_buttons(number, len(pages), lambda to: address(Verb.RECAP_PAGE, to))
    if found.earlier:
        controls.append(Button("Earlier", custom_id(Verb.RECAP, record.id, found.earlier)))
    if may_show and (evenings or still_open):
        controls.append(Button("Show the table", address(Verb.SHOW_RECAP, number)))
    nothing = "" if evenings else "Only bookkeeping here." if found.earlier else "Nothing has happened yet."
    text = "\n\n".join(filter(None, (nothing * (number == 1), pages[number - 1])))
    when = f" · {_date(evenings[0])}" if len(evenings) == 1 and evenings[0].began else ""
    embed = Embed(text, crew=record.crew.name, footer=f"Page {number} of {len(pages)}" if len(pages) > 1 else None)
    return Reply(f"**Recap**{when}", embed, in_rows(controls), private=True)


def shown(crew_id: str, heading: str, page: Embed, by: str) -> Reply:
    """A page that someone is reading, for the whole table."""
    footer = " · ".join(filter(None, (f"Shown by {tidy(by)}", page.footer)))
    return Reply(heading, page._replace(footer=footer), [[console_button(crew_id)]])


def _date(evening: Evening) -> str:
    return f"<t:{int(evening.began.timestamp())}:D>" if evening.began else "Undated"


def _told(found: Recap, evening: Evening) -> list[_Line]:
    heading = "\n".join(filter(None, (_date(evening) * (len(found.evenings) > 1), sentences.standing(evening))))
    return [_Line(evening, heading, text) for text in sentences.lines(evening, found.reversed_entries)]


def _pages(lines: list[_Line]) -> list[str]:
    pages = [""]
    for place, line in enumerate(lines):
        item = f"- {line.text}"
        longer = pages[-1] + (
            f"\n{item}" if place and line.part is lines[place - 1].part else f"\n\n{line.heading}\n{item}"
        )
        if pages[-1] and (_rows(longer) > _SCREEN or len(longer) > MAX_TEXT - 100):
            pages.append(f"{line.heading}\n{item}".strip())
        else:
            pages[-1] = longer.strip()
    return [clip(page, MAX_TEXT - 100) for page in pages]


def _rows(text: str) -> int:
    return sum(max(math.ceil(len(re.sub(r"[*\\]", "", line)) / _ROW), 1) for line in text.splitlines())
