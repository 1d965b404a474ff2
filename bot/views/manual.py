"""`/help`, `/rules` and the house rules."""

import re
from collections.abc import Iterator

from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.model import TRACKS, Track
from bot.rules.tables.odds import result_odds
from bot.rules.tables.rows import STOCK, Row, faces_of, table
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
_SECTIONS = (_OVERVIEW, *_TABLES, *rulebook.topics(HouseRules()))
_STOCK_CREW = Crew(name="The standard rules")

_INTRO = (
    "**The whole game is played from the console:** `/crew status`\n"
    "I keep your crew's **Debt** and **Outlaw**, each 0–20. A check is one d20: roll above the score, "
    "or that die picks your misfortune."
)
_RUNNING = "As the Warden: `/crew board` pins the console, and `/debt add`, `/job pay` and `/undo` can be typed."
_NO_BOOKS = (
    "**`/debtcheck` and `/outlawcheck` roll here, against a score that you give.** A check is one d20: roll above the "
    "score, or that die picks your misfortune. Nothing is stored, so write the result on your sheets.\n\n"
    "To keep a crew's books I need a server that has added me. A server of your own is free, and takes a minute: "
    "press **+** in Discord's list of servers. Whoever hosts me has the link that adds me to it."
)
_PRACTICE = Button("Try a practice roll", custom_id(Verb.PRACTICE), Style.PRIMARY)


def help_page(access: CrewAccess | None, fitting: list[str], *, may_register: bool, has_crews: bool) -> Reply:
    house = access.record.crew.house_rules if access else HouseRules()
    borrowing = ["debt borrow"] if house.borrowing else []
    typed = ["debtcheck", "outlawcheck", "shoreleave start", *borrowing, "log", "odds"]
    lines = [_INTRO, "", _first_step(access, fitting, may_register, has_crews), ""]
    lines.append(f"If you would rather type: {' '.join(f'`/{command}`' for command in typed)}")
    if may_register or (access and access.level is Level.WARDEN):
        lines.append(_RUNNING)
    buttons = [_PRACTICE]
    if may_register:
        first, second = (_PRACTICE, registration.BUTTON) if access or fitting else (registration.BUTTON, _PRACTICE)
        buttons = [first, second._replace(style=Style.PLAIN)]
    return Reply("\n".join([*lines, f"-# {CREDIT}"]), rows=in_rows([*buttons, _menu(access)]), private=True)


def help_with_no_books() -> Reply:
    return Reply(f"{_NO_BOOKS}\n-# {CREDIT}", rows=in_rows([_PRACTICE, _menu(None)]), private=True)


def _first_step(access: CrewAccess | None, fitting: list[str], may_register: bool, has_crews: bool) -> str:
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
    edits = [
        Block(f"{edit.table.title()} {faces_of(edit.table, edit.roll)}: {plain(edit.name)}", "Edited rows")
        for edit in crew.table_edits
    ]
    page = Page(1, blocks=[Block("\n".join(books.house_rules(crew))), *edits])
    return Reply("**House rules**", page.embed(crew.name))


def topics(access: CrewAccess | None) -> list[str]:
    """A menu's option is a position in this list, so new topics go at its end."""
    return [*_SECTIONS, *(row.name for _, row in _rows(_crew(access)))]


def search(access: CrewAccess | None, typed: str) -> list[str]:
    """The topics that fit best: by name or roll, or else by their text."""
    crew, key = _crew(access), loose_key(typed)
    known = list(dict.fromkeys(topics(access)))
    if roll := re.fullmatch(r"(?i)(debt|outlaw)?\s*(?:row|roll|#)?\s*(\d{1,2})", typed.strip()):
        on_table = [row for track, row in _rows(crew) if (roll[1] or track).lower() == track]
        return [row.name for row in on_table if int(roll[2]) in row.faces]
    texts = rulebook.topics(crew.house_rules) | {
        row.name: " ".join([row.plain, *row.letters]) for _, row in _rows(crew)
    }
    singular = {key.removesuffix("s"), key.removesuffix("es"), re.sub("ies$", "y", key)} - {""}
    words = [loose_key(word) for word in typed.split()]
    searchable = {topic: loose_key(f"{topic} {text}") for topic, text in texts.items()}
    return (
        [topic for topic in known if loose_key(topic) == key]
        or [topic for topic in known if key in loose_key(topic)]
        or [topic for topic in known if loose_key(topic) in singular]
        or [topic for topic, text in texts.items() if key in loose_key(text)]
        or [topic for topic, text in searchable.items() if any(form in text for form in singular)]
        or [topic for topic, text in searchable.items() if all(word in text for word in words)]
    )


def rules_page(access: CrewAccess | None, typed: str | None) -> Reply:
    found = search(access, typed) if typed else [_OVERVIEW]
    if not found:
        raise Refusal("The rules say nothing of **{}**. `/rules` alone lets you browse them.", typed or "")
    if len(found) == 1:
        return topic_page(access, found[0])
    crew, found = _crew(access), list(dict.fromkeys(found))
    rows = {
        row.name: _in_full(track, row, name, letter=False) for track in TRACKS for row, name in _named_rows(crew, track)
    }
    page = page_of(Block(rows.get(topic) or f"**{topic}**: {_passage(crew, topic, typed or '')}") for topic in found)
    embed = Page(1, blocks=page.blocks).embed(crew.name, [CREDIT])
    return Reply(f"**The rules on {plain((typed or '')[:100])}**", embed, [[_menu(access, found)]], private=True)


def topic_page(access: CrewAccess | None, topic: str, page_number: int = 1) -> Reply:
    crew, position = _crew(access), topics(access).index(topic)
    page = page_of(_blocks(crew, topic), page_number)
    is_prose = topic in rulebook.topics(crew.house_rules)
    key = RULING if is_prose else "● can come up now" if access else ""
    buttons = page.buttons(lambda to: custom_id(Verb.RULES, access.record.id if access else "", position, to))
    embed = page.embed(crew.name, [key, CREDIT])
    return Reply(f"**{plain(topic)}**", embed, in_rows([_menu(access), *buttons]), private=True)


def _crew(access: CrewAccess | None) -> Crew:
    return access.record.crew if access else _STOCK_CREW


def _rows(crew: Crew) -> list[tuple[Track, Row]]:
    return [(track, row) for track in TRACKS for row in table(crew, track)]


def _menu(access: CrewAccess | None, shown: list[str] | None = None) -> Menu:
    known = topics(access)
    options = [Option(topic, str(known.index(topic))) for topic in (shown or _SECTIONS)[:MAX_OPTIONS]]
    return Menu("Read the rules", custom_id(Verb.RULES, access.record.id if access else ""), options)


def _passage(crew: Crew, topic: str, typed: str) -> str:
    """The first sentence of a topic that has the words, or else its first."""
    sentences = re.split(r"(?<=[.†])\s+", rulebook.topics(crew.house_rules).get(topic, "see the menu"))
    fitting = [sentence for sentence in sentences if loose_key(typed) in loose_key(sentence)]
    passage = (fitting or sentences)[0].removeprefix("- ")
    return " ".join([passage, *_own_rows(crew, passage)])


def _own_rows(crew: Crew, prose: str) -> Iterator[str]:
    """Prose describes the standard rows."""
    for edit in crew.table_edits:
        stock = next(row for row in STOCK[edit.table] if edit.roll in row.faces)
        if (edit.name, edit.effect) != (stock.name, stock.key) and re.search(rf"(?i)\b{stock.name}\b", prose):
            row = f"{faces_of(edit.table, edit.roll)} is **{plain(edit.name)}**"
            instead = "" if edit.name == stock.name else f" in place of {stock.name}"
            effect = "" if edit.effect == stock.key else ", with another effect" if edit.effect else ", with no effect"
            yield f"⚠️ This crew's own {edit.table.title()} table differs: {row}{instead}{effect}."


def _named_rows(crew: Crew, track: Track) -> Iterator[tuple[Row, str]]:
    for row, chance in result_odds(crew, track, crew.score(track)):
        yield row, f"{'●' if chance else '○'} `{faces_of(track, row.faces.start)}` **{plain(row.name)}**"


def _in_full(track: Track, row: Row, name: str, *, letter: bool) -> str:
    lines = [
        f"{name} ({track.title()} table)",
        f"*{plain(row.letters[0])}*" if letter else "",
        row.plain,
    ]
    return "\n".join(filter(None, lines))


def _blocks(crew: Crew, topic: str) -> Iterator[Block]:
    if prose := rulebook.topics(crew.house_rules).get(topic):
        yield Block(prose)
        yield from map(Block, _own_rows(crew, prose))
    for heading, track in _TABLES.items():
        for row, name in _named_rows(crew, track):
            if topic == _OVERVIEW:
                yield Block(name, heading)
            elif topic == heading:
                yield Block(f"{name}: {row.plain or plain(row.letters[0])}")
            elif topic == row.name:
                yield Block(_in_full(track, row, name, letter=True))
