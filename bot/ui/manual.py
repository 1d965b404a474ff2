"""`/help` and `/rules`."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.rules.crew import Crew
from bot.rules.model import Track
from bot.rules.refusal import Refusal
from bot.rules.tables import STOCK, Row, table
from bot.rules.text import name_key
from bot.service.seats import Level, Seat
from bot.ui import wording
from bot.ui.markup import plain
from bot.ui.message import Control, Reply, button, custom_id, menu, packed
from bot.ui.pages import Block, Page, page_of
from bot.ui.rulebook import CREDIT, RULING, TOPICS

_OVERVIEW = "Both tables"
_TABLES: dict[str, Track] = {"Debt table": "debt", "Outlaw table": "outlaw"}
_SECTIONS = (_OVERVIEW, *_TABLES, *TOPICS)
_STOCK_CREW = Crew(name="Stock")

_INTRO = (
    "I keep your crew's **Debt** and **Outlaw**, each 0–20. A check is one d20: roll above the score, "
    "or that die picks your misfortune."
)
_PLAYING = """\
`/crew status` where you stand
`/outlawcheck` face an official
`/shoreleave start` rest
`/debt borrow` cash, repairs
`/outlaw take` fuel, a lead
`/log` `/odds` past and future"""
_RUNNING = """\
`/debt add` `/outlaw add` raise a score
`/job pay` `/job shadow` end a job
`/callcheck` post a Roll button
`/player add` let someone in
`/undo` take it back"""


def help_page(seat: Seat | None, *, may_register: bool) -> Reply:
    if seat is None:
        start = "Run `/crew register`" if may_register else "Ask a server admin to run `/crew register`"
        step = f"{start} in your table's channel. If your crew exists, go to its channel: `/crew list` shows where."
    elif seat.level is Level.ANYONE:
        step = f"Ask the Warden of {plain(seat.account.crew.name)} to `/player add` you. Then type `/debtcheck`."
    else:
        step = f"Type `/debtcheck` to roll for {plain(seat.account.crew.name)}."
    blocks = [Block(_INTRO), Block(step, "Your first roll"), Block(_PLAYING, "Playing")]
    if may_register or (seat and seat.level is Level.WARDEN):
        blocks.append(Block(_RUNNING, "Running the table"))
    practice = button("Try a practice roll", custom_id("practice"), ButtonStyle.primary)
    controls = [practice, _topics(seat)]
    return Reply(page_of(blocks).card("How this works", footer=[CREDIT]), packed(controls), private=True)


def house_rules(crew: Crew) -> list[str]:
    return [f"{wording.field_name(field)}: **{wording.value(field, value)}**" for field, value in crew.house_rules]


def house_page(seat: Seat) -> Reply:
    crew = seat.account.crew
    edits = (Block(f"{edit.table.title()} {edit.roll}: {plain(edit.name)}", "Edited rows") for edit in crew.table_edits)
    page = Page(1, blocks=[Block("\n".join(house_rules(crew))), *edits])
    return Reply(page.card("House rules", crew=crew.name))


def topics(seat: Seat | None) -> list[str]:
    crew = seat.account.crew if seat else _STOCK_CREW
    return [*_SECTIONS, *(row.name for track in STOCK for row in table(crew, track))]


def rules_page(seat: Seat | None, typed: str | None, page_number: int = 1) -> Reply:
    crew, known = seat.account.crew if seat else _STOCK_CREW, topics(seat)
    topic = _topic(known, typed) if typed else _OVERVIEW
    page = page_of(_blocks(crew, topic), page_number)
    key = RULING if topic in TOPICS else "● can come up now" if seat else ""
    turns = page.turns(lambda to: custom_id("rules", seat.account.id if seat else "", known.index(topic), to))
    embed = page.card(plain(topic), crew=crew.name if seat else None, footer=[key, CREDIT])
    return Reply(embed, packed([_topics(seat), *turns]), private=True)


def faces(row: Row) -> str:
    return "–".join(map(str, dict.fromkeys((row.faces[0], row.faces[-1]))))


def _topics(seat: Seat | None) -> Control:
    options = [(topic, str(index)) for index, topic in enumerate(_SECTIONS)]
    return menu("Read the rules", custom_id("rules", seat.account.id if seat else ""), options)


def _topic(known: list[str], typed: str) -> str:
    key = name_key(typed.replace("_", " "))
    for topic in sorted(known, key=lambda topic: name_key(topic) != key):
        if key in name_key(topic):
            return topic
    raise Refusal("The rules have no topic called **{}**. Run `/rules` without one to browse them.", typed)


def _blocks(crew: Crew, topic: str) -> Iterator[Block]:
    if topic in TOPICS:
        yield Block(TOPICS[topic])
        return
    for heading, track in _TABLES.items():
        for row in table(crew, track):
            name = f"{'●' if row.faces[0] <= crew.score(track) else '○'} `{faces(row)}` **{plain(row.name)}**"
            if topic == _OVERVIEW:
                yield Block(name, heading)
            elif topic == heading:
                yield Block(f"{name}: {row.plain or plain(row.text)}")
            elif topic == row.name:
                yield Block(f"{heading}\n{name}\n*{plain(row.text)}*\n{row.plain}")
