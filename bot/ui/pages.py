"""Long replies are paged, never cut."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from bot.rules.things import Thing
from bot.ui.message import Control, button, packed

MAX_TEXT = 3400  # of Discord's 4,096, leaving room for a page's standing header
_MAX_BLOCKS = 25  # also the most options that a select can list
_MAX_ROWS = 3  # of Discord's five, leaving one for a select and one for turning the page


@dataclass(frozen=True)
class Block:
    """Text that stays together, with the controls that belong to it."""

    text: str
    heading: str | None = None
    controls: Sequence[Control] = ()
    thing: Thing | None = None


@dataclass
class Page:
    number: int
    total: int = 0
    text: str = ""
    blocks: list[Block] = field(default_factory=list)

    @property
    def controls(self) -> list[Control]:
        return [control for block in self.blocks for control in block.controls]

    @property
    def label(self) -> str:
        return f"Page {self.number} of {self.total}" if self.total > 1 else ""

    def turns(self, tap: Callable[[int], str]) -> list[Control]:
        steps = ("Previous", self.number - 1), ("Next", self.number + 1)
        return [button(label, tap(number)) for label, number in steps if 1 <= number <= self.total]

    def take(self, block: Block) -> bool:
        """Add the block if it fits."""
        opens = block.heading and (not self.blocks or self.blocks[-1].heading != block.heading)
        text = self.text + (f"\n\n**{block.heading}**\n" if opens else "\n") + block.text
        crowded = block.controls and len(packed([*self.controls, *block.controls])) > _MAX_ROWS
        if self.blocks and (len(text) > MAX_TEXT or len(self.blocks) == _MAX_BLOCKS or crowded):
            return False
        self.text = text.lstrip("\n")
        self.blocks.append(block)
        return True


def page_of(blocks: Iterable[Block], number: int = 1) -> Page:
    """A page past the end, as an old button may ask for, gives the last one."""
    pages = [Page(1)]
    for block in blocks:
        if not pages[-1].take(block):
            pages.append(Page(len(pages) + 1))
            pages[-1].take(block)
    page = pages[min(number, len(pages)) - 1]
    page.total = len(pages)
    return page
