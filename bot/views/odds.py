"""`/odds`."""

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
from bot.views.message import Button, Embed, Reply, in_rows
from bot.views.pages import Block, page_of
from bot.views.verbs import Verb, custom_id

_NAMES_A_LINE = 7  # so that the longest names still fit a section


def odds(record: CrewRecord) -> Reply:
    """What a table asks."""
    crew = record.crew
    exact, d20s = Button("Exact odds", custom_id(Verb.ODDS, record.id, 1)), _tally_button(record)
    return Reply("**Odds**", Embed("", [_at_a_glance(crew, track) for track in TRACKS], crew.name), [[exact, d20s]])


def exact(record: CrewRecord, page_number: int) -> Reply:
    page = page_of((block for track in TRACKS for block in _track(record.crew, track)), page_number)
    buttons = page.buttons(lambda to: custom_id(Verb.ODDS, record.id, to))
    return Reply("**Exact odds**", page.embed(record.crew.name), in_rows([*buttons, _tally_button(record)]))


def tally(record: CrewRecord, log: LogReader) -> Reply:
    return Reply("**Your d20s**", Embed(_faces(log), crew=record.crew.name))


def _tally_button(record: CrewRecord) -> Button:
    return Button("Your d20s", custom_id(Verb.TALLY, record.id))


def _at_a_glance(crew: Crew, track: Track) -> tuple[str, str]:
    score, name = crew.score(track), track.title()
    lines = [f"At worst {_highest(crew, track, score)}."] if score else []
    if score < MAX_SCORE:
        may_borrow = track == "debt" and obstacle(crew, Borrow(loan="repair")) is None
        when = "After borrowing" if may_borrow else f"At {name} {score + 1}"
        worst = _highest(crew, track, score + 1)
        further = "" if score and worst == _highest(crew, track, score) else f", and at worst {worst}"
        lines.append(f"{when}: {failure_percent(score + 1)}{further}.")
    return f"{name} {score}: {failure_percent(score)} to fail", "\n".join(lines)


def _highest(crew: Crew, track: Track, score: int) -> str:
    possible = [row for row, chance in result_odds(crew, track, score) if chance]
    by_way_of = [row for row in possible if row.rolls_again and possible[-1].faces.start > score]
    return f"**{plain(possible[-1].name)}**" + "".join(f", by way of {plain(row.name)}" for row in by_way_of)


def _track(crew: Crew, track: Track) -> Iterator[Block]:
    score, name = crew.score(track), track.title()
    yield from _results(crew, track, score, f"Now, at {name} {score}: {failure_percent(score)} to fail")
    if score < MAX_SCORE:
        yield from _results(crew, track, score + 1, f"At {name} {score + 1}: {failure_percent(score + 1)} to fail")


def _results(crew: Crew, track: Track, score: int, heading: str) -> Iterator[Block]:
    alike: dict[Fraction, list[str]] = defaultdict(list)
    for row, chance in result_odds(crew, track, score):
        if chance:
            alike[chance].append(plain(row.name))
    if not alike:
        yield Block("Nothing can come up.", heading)
    for chance, names in sorted(alike.items(), reverse=True):
        lead = f"**{chance}** ({float(chance) * 100:.2g}%){' each' if len(names) > 1 else ''}"
        size = len(names) if len(", ".join(names)) < 900 else _NAMES_A_LINE
        for start in range(0, len(names), size):
            yield Block(f"{lead}: {', '.join(names[start : start + size])}", heading)


def _faces(log: LogReader) -> str:
    rolled: Counter[int] = Counter()
    for logged in log.played_here():
        dice = list(zip(logged.entry.dice, logged.entry.sides, strict=True))[logged.entry.entered :]
        rolled.update(face for face, sides in dice if sides == 20)
    if not rolled:
        return "The bot has rolled none yet."
    width = len(str(max(rolled.values())))
    across = 4 if width < 3 else 3
    cells = [f"{face:>2}:{rolled[face]:<{width}}" for face in range(1, 21)]
    grid = "\n".join("  ".join(cells[start : start + across]).rstrip() for start in range(0, 20, across))
    expected = f"In the bot's {counted(rolled.total(), 'roll')}, each face is expected {rolled.total() / 20:g} times."
    return f"{expected} Yours, as face:count\n```\n{grid}\n```"
