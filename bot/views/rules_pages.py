"""The pages of `/rules`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
from bot.rules.state.model import TRACKS, Track
from bot.rules.tables.odds import result_odds
from bot.rules.tables.rows import Row, faces_of, row_at
from bot.rules.text import loose_key
from bot.service.access import CrewAccess
from bot.views.markup import plain
from bot.views.message import MAX_OPTIONS, Button, Control, Menu, Option, Reply, in_rows
from bot.views.pages import Block, Page, page_of
from bot.views.rules_search import (
    MAIN_TOPICS,
    OVERVIEW,
    STOCK_CREW,
    TABLES,
    crew_or_stock,
    search,
    topics,
)
from bot.views.verbs import Verb, custom_id
from bot.views.words import rulebook
from bot.views.words.rulebook import CREDIT, RULING


class _TitledRow(NamedTuple):
    row: Row
    title: str  # such as "● `4` **Credit Limit**", where the dot is filled if the row can come up now


def rules_page(access: CrewAccess | None, typed: str | None, *, may_show: bool) -> Reply:
    """`/rules`: the topic that was typed, or an excerpt of each if several fit, or the overview if none was typed."""
    if not typed:
        return topic_page(access, OVERVIEW, may_show=may_show)
    found = search(access, typed)
    if not found:
        raise Refusal("The rules say nothing of **{}**. `/rules` alone lets you browse them.", typed)
    if len(found) == 1:
        return topic_page(access, found[0], may_show=may_show)
    return _search_results(access, list(dict.fromkeys(found)), typed, may_show=may_show)


def _search_results(access: CrewAccess | None, found: list[str], typed: str, *, may_show: bool) -> Reply:
    """An excerpt of each topic that was found, with a menu to open one."""
    crew = crew_or_stock(access)
    row_excerpts = {}
    for track in TRACKS:
        for row, title in _titled_rows(crew, track):
            row_excerpts[row.name] = _row_in_full(track, row, title, with_letter=False)
    blocks = []
    for topic in found:
        if topic in row_excerpts:
            blocks.append(Block(row_excerpts[topic]))
        else:
            blocks.append(Block(f"**{topic}**: {_prose_excerpt(crew, topic, typed)}"))
    # The menu reaches whatever does not fit, so there is no second page.
    only_page = Page(1, blocks=page_of(blocks).blocks)
    heading = f"**The rules on {plain(typed[:100])}**"
    controls: list[Control] = [topic_menu(access, found)]
    if may_show:
        controls.append(_show_button(access))
    return Reply(heading, only_page.embed(crew.name, [CREDIT]), in_rows(controls), private=True)


def _show_button(access: CrewAccess | None, *position_and_page: int) -> Button:
    return Button("Show the table", custom_id(Verb.SHOW_RULES, _crew_id(access), *position_and_page))


def topic_page(access: CrewAccess | None, topic: str, page_number: int = 1, *, may_show: bool) -> Reply:
    crew = crew_or_stock(access)
    position = topics(access).index(topic)
    page = page_of(_topic_blocks(crew, topic), page_number)
    if topic in rulebook.topics(crew.house_rules):
        legend = RULING
    elif access:
        legend = "● can come up now"
    else:
        legend = None
    embed = page.embed(crew.name, [legend, CREDIT])
    buttons = page.buttons(lambda to_page: custom_id(Verb.RULES, _crew_id(access), position, to_page))
    if may_show:
        buttons.append(_show_button(access, position, page.number))
    return Reply(f"**{plain(topic)}**", embed, in_rows([topic_menu(access), *buttons]), private=True)


def _crew_id(access: CrewAccess | None) -> str:
    return access.record.id if access else ""


def topic_menu(access: CrewAccess | None, found: list[str] | None = None) -> Menu:
    """A menu of the topics that a search found, or else of the main ones."""
    all_topics = topics(access)
    offered = found or MAIN_TOPICS
    options = [Option(topic, str(all_topics.index(topic))) for topic in offered[:MAX_OPTIONS]]
    return Menu("Read the rules", custom_id(Verb.RULES, _crew_id(access)), options)


def _prose_excerpt(crew: Crew, topic: str, typed: str) -> str:
    """The topic's first sentence that contains what was typed, or else its very first."""
    prose = rulebook.topics(crew.house_rules).get(topic, "see the menu")  # a whole table has no prose
    sentences = re.split(r"(?<=[.†])\s+", prose)
    matching = [sentence for sentence in sentences if loose_key(typed) in loose_key(sentence)]
    sentence = matching[0] if matching else sentences[0]
    excerpt = sentence.removeprefix("- ")
    return " ".join([excerpt, *_edited_row_warnings(crew, excerpt)])


def _edited_row_warnings(crew: Crew, prose: str) -> Iterator[str]:
    """A warning for each standard row that the prose mentions, and whose name or effect this crew has changed."""
    for edit in crew.table_edits:
        stock = row_at(STOCK_CREW, edit.table, edit.roll)
        has_new_name = edit.name != stock.name
        has_new_effect = edit.effect != stock.key
        if not has_new_name and not has_new_effect:
            continue
        if not re.search(rf"(?i)\b{stock.name}\b", prose):
            continue
        difference = f"{faces_of(edit.table, edit.roll)} is **{plain(edit.name)}**"
        if has_new_name:
            difference += f" in place of {stock.name}"
        if has_new_effect:
            difference += ", with another effect" if edit.effect else ", with no effect"
        yield f"⚠️ This crew's own {edit.table.title()} table differs: {difference}."


def _titled_rows(crew: Crew, track: Track) -> Iterator[_TitledRow]:
    for row, chance in result_odds(crew, track, crew.score(track)):
        dot = "●" if chance else "○"
        faces = faces_of(track, row.faces.start)
        yield _TitledRow(row, f"{dot} `{faces}` **{plain(row.name)}**")


def _row_in_full(track: Track, row: Row, title: str, *, with_letter: bool) -> str:
    lines = [f"{title} ({track.title()} table)"]
    if with_letter:
        lines.append(f"*{plain(row.letters[0])}*")
    if row.in_words:
        lines.append(row.in_words)
    return "\n".join(lines)


def _topic_blocks(crew: Crew, topic: str) -> Iterator[Block]:
    """The text of a topic, which may be prose, the overview, one table or one row."""
    if prose := rulebook.topics(crew.house_rules).get(topic):
        yield Block(prose)
        for warning in _edited_row_warnings(crew, prose):
            yield Block(warning)
    for table_name, track in TABLES.items():
        for row, title in _titled_rows(crew, track):
            if topic == OVERVIEW:
                yield Block(title, heading=table_name)
            elif topic == table_name:
                summary = row.in_words or plain(row.letters[0])
                yield Block(f"{title}: {summary}")
            elif topic == row.name:
                yield Block(_row_in_full(track, row, title, with_letter=True))
