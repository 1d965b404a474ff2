"""`/help`, `/rules` and the house rules."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.model import TRACKS, Track
from bot.rules.tables.odds import result_odds
from bot.rules.tables.rows import Row, faces_of, row_at, table
from bot.rules.text import loose_key
from bot.service.access import CrewAccess, Level
from bot.views import registration
from bot.views.markup import plain, some_of
from bot.views.message import MAX_OPTIONS, Button, Menu, Option, Reply, Style, in_rows
from bot.views.pages import Block, Page, page_of
from bot.views.verbs import Verb, custom_id
from bot.views.words import books, rulebook
from bot.views.words.rulebook import CREDIT, RULING

_OVERVIEW = "Both tables"
_TABLES: dict[str, Track] = {"Debt table": "debt", "Outlaw table": "outlaw"}
_MAIN_TOPICS = (_OVERVIEW, *_TABLES, *rulebook.topics(HouseRules()))  # each row is a topic too, but not in the menu
_STOCK_CREW = Crew(name="The standard rules")  # stands in for a reader who has no crew

# A search for a row by its number, such as "12", "debt 12" or "Outlaw row 3".
_ROW_NUMBER = re.compile(r"(?i)(?P<table>debt|outlaw)?\s*(?:row|roll|#)?\s*(?P<face>\d{1,2})")

_INTRO = (
    "**The whole game is played from the console:** `/crew status`\n"
    "I keep your crew's **Debt** and **Outlaw**, each 0–20. A check is one d20: roll above the score, "
    "or that die picks your misfortune."
)
_FOR_WARDENS = "As the Warden: `/crew board` pins the console, and `/debt add`, `/job pay` and `/undo` can be typed."
_NO_BOOKS = (
    "**`/debtcheck` and `/outlawcheck` roll here, against a score that you give.** A check is one d20: roll above the "
    "score, or that die picks your misfortune. Nothing is stored, so write the result on your sheets.\n\n"
    "To keep a crew's books I need a server that has added me. A server of your own is free, and takes a minute: "
    "press **+** in Discord's list of servers. Whoever hosts me has the link that adds me to it."
)
_PRACTICE = Button("Try a practice roll", custom_id(Verb.PRACTICE), Style.PRIMARY)


class _TitledRow(NamedTuple):
    row: Row
    title: str  # such as "● `4` **Credit Limit**", where the dot is filled if the row can come up now


def help_page(access: CrewAccess | None, fitting: list[str], *, may_register: bool, has_crews: bool) -> Reply:
    """`/help`. With no `access` to one crew, `fitting` has the names of the crews that the reader might mean."""
    first_step = _first_step(access, fitting, may_register=may_register, has_crews=has_crews)
    lines = [_INTRO, "", first_step, "", f"If you would rather type: {_common_commands(_crew(access))}"]
    if may_register or (access and access.level is Level.WARDEN):
        lines.append(_FOR_WARDENS)
    lines.append(f"-# {CREDIT}")

    # The likelier next step comes first, and only that button is highlighted.
    if not may_register:
        buttons = [_PRACTICE]
    elif access or fitting:
        buttons = [_PRACTICE, registration.BUTTON._replace(style=Style.PLAIN)]
    else:
        buttons = [registration.BUTTON, _PRACTICE._replace(style=Style.PLAIN)]
    return Reply("\n".join(lines), rows=in_rows([*buttons, _menu(access)]), private=True)


def help_with_no_books() -> Reply:
    """`/help` where the bot can keep no books, because it has not been added to the server."""
    return Reply(f"{_NO_BOOKS}\n-# {CREDIT}", rows=in_rows([_PRACTICE, _menu(None)]), private=True)


def _common_commands(crew: Crew) -> str:
    commands = ["debtcheck", "outlawcheck", "shoreleave start"]
    if crew.house_rules.borrowing:
        commands.append("debt borrow")
    commands += ["log", "odds"]
    return " ".join(f"`/{command}`" for command in commands)


def _first_step(access: CrewAccess | None, fitting: list[str], *, may_register: bool, has_crews: bool) -> str:
    """What this reader should do next."""
    if access is None and fitting:
        names = some_of([plain(name) for name in fitting], 5)
        return f"More than one crew fits: {names}. For your first roll, open your console and press **Debt Check**."
    if access is None:
        start = "press **Register a crew**" if may_register else "ask a server admin to type `/help`"
        find = "`/crew list` shows where each crew plays. " if has_crews else ""
        return f"{find}To start a crew, {start} in your table's channel."
    name = plain(access.record.crew.name)
    if access.record.retired:
        return f"{name} is retired. Its Warden can bring it back with `/crew restore`."
    if access.level is Level.ANYONE:
        return f"To play in {name}, ask its Warden to let you in with **Add players**."
    return f"For your first roll in {name}, open the console and press **Debt Check**."


def house_page(crew: Crew) -> Reply:
    """The crew's house rules, and the rows that it has edited."""
    blocks = [Block("\n".join(books.house_rules(crew)))]
    for edit in crew.table_edits:
        faces = faces_of(edit.table, edit.roll)
        blocks.append(Block(f"{edit.table.title()} {faces}: {plain(edit.name)}", heading="Edited rows"))
    return Reply("**House rules**", Page(1, blocks=blocks).embed(crew.name))


def topics(access: CrewAccess | None) -> list[str]:
    """Every topic of `/rules`. Menus that were posted refer to a topic by its position, so new ones go at the end."""
    row_names = [row.name for row in _rows(_crew(access))]
    return [*_MAIN_TOPICS, *row_names]


def search(access: CrewAccess | None, typed: str) -> list[str]:
    """The topics that best fit what was typed: by a row's number, or else by title, or else by text."""
    crew = _crew(access)
    if row_number := _ROW_NUMBER.fullmatch(typed.strip()):
        return _search_by_number(crew, row_number["table"], int(row_number["face"]))
    return _matching_titles(topics(access), typed) or _titles_with_matching_text(crew, typed)


def _search_by_number(crew: Crew, typed_table: str | None, face: int) -> list[str]:
    """The name of the row for that face, on the table that was typed or else on both."""
    names = []
    for track in TRACKS:
        if typed_table is None or typed_table.lower() == track:
            names += [row.name for row in table(crew, track) if face in row.faces]
    return names


def _matching_titles(all_titles: list[str], typed: str) -> list[str]:
    """The titles that are what was typed, or failing that contain it, or failing that are its singular."""
    titles = list(dict.fromkeys(all_titles))  # a crew can give two rows one name
    key = loose_key(typed)
    if equal := [title for title in titles if loose_key(title) == key]:
        return equal
    if containing := [title for title in titles if key in loose_key(title)]:
        return containing
    return [title for title in titles if loose_key(title) in _possible_singulars(key)]


def _titles_with_matching_text(crew: Crew, typed: str) -> list[str]:
    """The titles of the topics and rows that contain what was typed, or else its singular, or else all its words."""
    texts = rulebook.topics(crew.house_rules)
    for row in _rows(crew):
        texts[row.name] = " ".join([row.in_words, *row.letters])
    key = loose_key(typed)
    if containing := [topic for topic, text in texts.items() if key in loose_key(text)]:
        return containing

    singulars = _possible_singulars(key)
    words = [loose_key(word) for word in typed.split()]
    with_a_singular = []
    with_every_word = []
    for topic, text in texts.items():
        title_and_text = loose_key(f"{topic} {text}")
        if any(singular in title_and_text for singular in singulars):
            with_a_singular.append(topic)
        if all(word in title_and_text for word in words):
            with_every_word.append(topic)
    return with_a_singular or with_every_word


def _possible_singulars(word: str) -> set[str]:
    """Guesses at a singular, such as "fine" and "fin" for "fines". A wrong guess just finds nothing."""
    guesses = {word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)}
    return guesses - {""}


def rules_page(access: CrewAccess | None, typed: str | None) -> Reply:
    """`/rules`: the topic that was typed, or an excerpt of each if several fit, or the overview if none was typed."""
    if not typed:
        return topic_page(access, _OVERVIEW)
    found = search(access, typed)
    if not found:
        raise Refusal("The rules say nothing of **{}**. `/rules` alone lets you browse them.", typed)
    if len(found) == 1:
        return topic_page(access, found[0])
    return _search_results(access, list(dict.fromkeys(found)), typed)


def _search_results(access: CrewAccess | None, found: list[str], typed: str) -> Reply:
    """An excerpt of each topic that was found, with a menu to open one."""
    crew = _crew(access)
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
    return Reply(heading, only_page.embed(crew.name, [CREDIT]), [[_menu(access, found)]], private=True)


def topic_page(access: CrewAccess | None, topic: str, page_number: int = 1) -> Reply:
    crew = _crew(access)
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
    return Reply(f"**{plain(topic)}**", embed, in_rows([_menu(access), *buttons]), private=True)


def _crew(access: CrewAccess | None) -> Crew:
    return access.record.crew if access else _STOCK_CREW


def _crew_id(access: CrewAccess | None) -> str:
    return access.record.id if access else ""


def _rows(crew: Crew) -> list[Row]:
    """The rows of both tables, as the crew has them."""
    return [row for track in TRACKS for row in table(crew, track)]


def _menu(access: CrewAccess | None, found: list[str] | None = None) -> Menu:
    """A menu of the topics that a search found, or else of the main ones."""
    all_topics = topics(access)
    offered = found or _MAIN_TOPICS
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
        stock = row_at(_STOCK_CREW, edit.table, edit.roll)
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
    for table_name, track in _TABLES.items():
        for row, title in _titled_rows(crew, track):
            if topic == _OVERVIEW:
                yield Block(title, heading=table_name)
            elif topic == table_name:
                summary = row.in_words or plain(row.letters[0])
                yield Block(f"{title}: {summary}")
            elif topic == row.name:
                yield Block(_row_in_full(track, row, title, with_letter=True))
