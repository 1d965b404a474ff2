"""What `/houserules` shows when it is given no option."""

from bot.rules.state.crew import Crew
from bot.rules.tables.rows import faces_of
from bot.views.markup import plain
from bot.views.message import Reply
from bot.views.pages import Block, Page
from bot.views.words import values


def house_page(crew: Crew) -> Reply:
    """The crew's house rules, and the rows that it has edited."""
    blocks = [Block("\n".join(values.house_rules(crew)))]
    for edit in crew.table_edits:
        faces = faces_of(edit.table, edit.roll)
        blocks.append(Block(f"{edit.table.title()} {faces}: {plain(edit.name)}", heading="Edited rows"))
    return Reply("**House rules**", Page(1, blocks=blocks).embed(crew.name))
