"""`/odds`: the chance of failing a check, the chance of each row, and how the d20s have fallen."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction

from bot.records import CrewRecord
from bot.rules.actions.debt import Borrow
from bot.rules.engine.preview import obstacle
from bot.rules.state.crew import Crew
from bot.rules.state.model import MAX_SCORE, TRACKS, Track
from bot.rules.tables.odds import failure_percent, result_odds
from bot.rules.text import counted
from bot.service.log_reader import LogReader
from bot.views.markup import plain
from bot.views.message import Button, Embed, Reply, Section, in_rows
from bot.views.pages import Block, page_of
from bot.views.verbs import Verb, custom_id

# A line must fit a section of an embed, so a longer list of names is split into lines of a few each.
_MAX_LIST_LENGTH = 900
_NAMES_A_LINE = 7


def odds(record: CrewRecord) -> Reply:
    """The first page: how likely each check is to fail, and the highest row that it could bring."""
    crew = record.crew
    sections = [_at_a_glance(crew, track) for track in TRACKS]
    exact_button = Button("Exact odds", custom_id(Verb.ODDS, record.id, 1))
    return Reply("**Odds**", Embed("", sections, crew.name), [[exact_button, _tally_button(record)]])


def exact(record: CrewRecord, page_number: int) -> Reply:
    """The chance of each row, at the present scores and at one higher."""
    blocks: list[Block] = []
    for track in TRACKS:
        blocks.extend(_now_and_one_higher(record.crew, track))
    page = page_of(blocks, page_number)
    buttons = page.buttons(lambda to_page: custom_id(Verb.ODDS, record.id, to_page))
    return Reply("**Exact odds**", page.embed(record.crew.name), in_rows([*buttons, _tally_button(record)]))


def tally(record: CrewRecord, log: LogReader) -> Reply:
    """How often each face of the d20 has come up for this crew."""
    counts = _count_d20_faces(log)
    if counts:
        rolls = counts.total()
        expected = f"In the bot's {counted(rolls, 'roll')}, each face is expected {rolls / 20:g} times."
        text = f"{expected} Yours, as face:count\n```\n{_grid(counts)}\n```"
    else:
        text = "The bot has rolled none yet."
    return Reply("**Your d20s**", Embed(text, crew=record.crew.name))


def _tally_button(record: CrewRecord) -> Button:
    return Button("Your d20s", custom_id(Verb.TALLY, record.id))


def _at_a_glance(crew: Crew, track: Track) -> Section:
    score = crew.score(track)
    name = track.title()
    lines = []
    highest_now = None
    if score > 0:
        highest_now = _highest_row(crew, track, score)
        lines.append(f"The highest row is {highest_now}.")
    if score < MAX_SCORE:
        may_borrow = track == "debt" and obstacle(crew, Borrow(loan="repair")) is None
        when = "After borrowing" if may_borrow else f"At {name} {score + 1}"
        highest_then = _highest_row(crew, track, score + 1)
        if highest_then == highest_now:
            lines.append(f"{when}: {failure_percent(score + 1)}.")
        else:
            lines.append(f"{when}: {failure_percent(score + 1)}, and the highest is {highest_then}.")
    return Section(f"{name} {score}: {failure_percent(score)} to fail", "\n".join(lines))


def _highest_row(crew: Crew, track: Track, score: int) -> str:
    """The highest row that a check can bring. One that is above the score says which row rolls again to reach it."""
    possible = [row for row, chance in result_odds(crew, track, score) if chance]
    highest = possible[-1]
    text = f"**{plain(highest.name)}**"
    if highest.faces.start > score:
        for row in possible:
            if row.rolls_again:
                text += f", by way of {plain(row.name)}"
    return text


def _now_and_one_higher(crew: Crew, track: Track) -> Iterator[Block]:
    score = crew.score(track)
    heading = f"Now, at {track.title()} {score}: {failure_percent(score)} to fail"
    yield from _row_chances(crew, track, score, heading)
    if score < MAX_SCORE:
        heading = f"At {track.title()} {score + 1}: {failure_percent(score + 1)} to fail"
        yield from _row_chances(crew, track, score + 1, heading)


def _row_chances(crew: Crew, track: Track, score: int, heading: str) -> Iterator[Block]:
    """The rows that can come up at that score, likeliest first. Rows with the same chance share a line."""
    names_by_chance: dict[Fraction, list[str]] = defaultdict(list)
    for row, chance in result_odds(crew, track, score):
        if chance:
            names_by_chance[chance].append(plain(row.name))
    if not names_by_chance:
        yield Block("Nothing can come up.", heading)
    for chance, names in sorted(names_by_chance.items(), reverse=True):
        label = f"**{chance}** ({float(chance) * 100:.2g}%)"
        if len(names) > 1:
            label += " each"
        fits_one_line = len(", ".join(names)) < _MAX_LIST_LENGTH
        per_line = len(names) if fits_one_line else _NAMES_A_LINE
        for start in range(0, len(names), per_line):
            batch = names[start : start + per_line]
            yield Block(f"{label}: {', '.join(batch)}", heading)


def _count_d20_faces(log: LogReader) -> Counter[int]:
    """How often the bot has rolled each face. Dice that were rolled at the table do not count."""
    counts: Counter[int] = Counter()
    for logged in log.played_here():
        entry = logged.entry
        dice = list(zip(entry.dice, entry.sides, strict=True))
        for face, sides in dice[entry.entered :]:
            if sides == 20:
                counts[face] += 1
    return counts


def _grid(counts: Counter[int]) -> str:
    """All twenty faces with their counts, in columns that are few enough for a phone."""
    digits = len(str(max(counts.values())))
    columns = 4 if digits < 3 else 3
    cells = [f"{face:>2}:{counts[face]:<{digits}}" for face in range(1, 21)]
    lines = ["  ".join(cells[start : start + columns]) for start in range(0, len(cells), columns)]
    return "\n".join(line.rstrip() for line in lines)
