"""Long embeds are paged, never cut."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from bot.views.message import Button, Control, Embed, Section, Tone, in_rows

MAX_TEXT = 4000  # a description holds 4,096, and the rest of an embed's 6,000 is left for its author and footer
MAX_SECTION = 1024  # the most characters in one field of an embed
_MAX_BLOCKS = 25  # the most fields in an embed, and the most options in a menu
_MAX_ROWS = 3  # of Discord's five, leaving two for the buttons that every page has


@dataclass(frozen=True)
class Block:
    """Text that stays together, with the controls that belong to it. Under a heading, it must fit a section."""

    text: str
    heading: str | None = None
    controls: Sequence[Control] = ()

    @property
    def length(self) -> int:
        return len(self.text) + len(self.heading or "") + 1  # with its line break


@dataclass
class Page:
    """The blocks that fit in one embed."""

    number: int
    total: int = 0  # how many pages there are
    length: int = 0  # the sum of its blocks' lengths
    blocks: list[Block] = field(default_factory=list)

    @property
    def controls(self) -> list[Control]:
        return [control for block in self.blocks for control in block.controls]

    def buttons(self, custom_id_for: Callable[[int], str]) -> list[Control]:
        return page_buttons(self.number, self.total, custom_id_for)

    def has_room_for(self, block: Block) -> bool:
        if len(self.blocks) == _MAX_BLOCKS or self.length + block.length > MAX_TEXT:
            return False
        if not block.controls:
            return True
        rows = in_rows([*self.controls, *block.controls])
        return len(rows) <= _MAX_ROWS

    def embed(self, crew: str | None = None, footer: Iterable[str | None] = (), tone: Tone = Tone.PLAIN) -> Embed:
        """The page as an embed. Blocks with no heading are its main text, and empty parts of `footer` are skipped."""
        text = "\n".join(block.text for block in self.blocks if block.text and block.heading is None)
        footer_parts = [part for part in footer if part]
        if self.total > 1:
            footer_parts.append(f"Page {self.number} of {self.total}")
        return Embed(text, _sections(self.blocks), crew, " · ".join(footer_parts), tone)


def page_of(blocks: Iterable[Block], number: int = 1) -> Page:
    """Splits the blocks into pages and returns one. An old button may ask for one past the end, and gets the last."""
    pages = [Page(1)]
    for block in blocks:
        if pages[-1].blocks and not pages[-1].has_room_for(block):
            pages.append(Page(len(pages) + 1))
        pages[-1].blocks.append(block)
        pages[-1].length += block.length
    page = pages[min(number, len(pages)) - 1]
    page.total = len(pages)
    return page


def page_buttons(number: int, total: int, custom_id_for: Callable[[int], str]) -> list[Control]:
    """Previous and Next, where there is such a page. `custom_id_for` is given the number of the page to turn to."""
    buttons: list[Control] = []
    if number > 1:
        buttons.append(Button("Previous", custom_id_for(number - 1)))
    if number < total:
        buttons.append(Button("Next", custom_id_for(number + 1)))
    return buttons


def _sections(blocks: Iterable[Block]) -> list[Section]:
    """The blocks that have a heading. Neighbors with the same heading share a section while they fit."""
    sections: list[Section] = []
    for block in blocks:
        if block.heading is None:
            continue
        if sections and sections[-1].heading == block.heading:
            joined = f"{sections[-1].text}\n{block.text}"
            if len(joined) <= MAX_SECTION:
                sections[-1] = Section(block.heading, joined)
                continue
        sections.append(Section(block.heading, block.text))
    return sections
