"""Long embeds are paged, never cut."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from bot.views.message import Button, Control, Embed, Tone, in_rows

MAX_TEXT = 4000  # a description holds 4,096, and the rest of an embed's 6,000 is left for its author and footer
MAX_SECTION = 1024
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
        return len(self.text) + len(self.heading or "") + 1


@dataclass
class Page:
    number: int
    total: int = 0
    length: int = 0
    blocks: list[Block] = field(default_factory=list)

    @property
    def controls(self) -> list[Control]:
        return [control for block in self.blocks for control in block.controls]

    def buttons(self, custom_id: Callable[[int], str]) -> list[Control]:
        return page_buttons(self.number, self.total, custom_id)

    def has_room_for(self, block: Block) -> bool:
        if len(self.blocks) == _MAX_BLOCKS or self.length + block.length > MAX_TEXT:
            return False
        return not block.controls or len(in_rows([*self.controls, *block.controls])) <= _MAX_ROWS

    def embed(self, crew: str | None = None, footer: Iterable[str | None] = (), tone: Tone = Tone.PLAIN) -> Embed:
        label = f"Page {self.number} of {self.total}" if self.total > 1 else None
        lead = "\n".join(block.text for block in self.blocks if block.text and block.heading is None)
        return Embed(lead, _sections(self.blocks), crew, " · ".join(filter(None, (*footer, label))), tone)


def page_of(blocks: Iterable[Block], number: int = 1) -> Page:
    """A page past the end, as an old button may ask for, gives the last one."""
    pages = [Page(1)]
    for block in blocks:
        if pages[-1].blocks and not pages[-1].has_room_for(block):
            pages.append(Page(len(pages) + 1))
        pages[-1].blocks.append(block)
        pages[-1].length += block.length
    page = pages[min(number, len(pages)) - 1]
    page.total = len(pages)
    return page


def page_buttons(number: int, total: int, custom_id: Callable[[int], str]) -> list[Control]:
    steps = ("Previous", number - 1), ("Next", number + 1)
    return [Button(label, custom_id(to)) for label, to in steps if 1 <= to <= total]


def _sections(blocks: Iterable[Block]) -> list[tuple[str, str]]:
    sections: list[tuple[str, str]] = []
    for block in blocks:
        if block.heading is None:
            continue
        if sections and sections[-1][0] == block.heading and len(sections[-1][1]) + len(block.text) < MAX_SECTION:
            sections[-1] = block.heading, f"{sections[-1][1]}\n{block.text}"
        else:
            sections.append((block.heading, block.text))
    return sections
