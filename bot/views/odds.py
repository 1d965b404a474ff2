"""`/odds`."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction

from bot.records import CrewRecord
from bot.rules.actions.checks import check_name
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


def odds(record: CrewRecord, page_number: int = 1) -> Reply:
    crew = record.crew
    chances = [Block(f"**{check_name(t)}: {failure_percent(crew.score(t))} to fail**") for t in TRACKS]
    results = [block for track in TRACKS for block in _track(crew, track)]
    page = page_of([*chances, *results], page_number)
    buttons = page.buttons(lambda to: custom_id(Verb.ODDS, record.id, to))
    return Reply(
        "**Odds**", page.embed(crew.name), in_rows([*buttons, Button("Your d20s", custom_id(Verb.TALLY, record.id))])
    )


def tally(record: CrewRecord, log: LogReader) -> Reply:
    return Reply("**Your d20s**", Embed(_faces(log), crew=record.crew.name))


def _track(crew: Crew, track: Track) -> Iterator[Block]:
    score, name = crew.score(track), track.title()
    yield from _results(crew, track, score, f"Now, at {name} {score}")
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
        rolled.update(face for face, sides in zip(logged.entry.dice, logged.entry.sides, strict=True) if sides == 20)
    if not rolled:
        return "None rolled yet."
    width = len(str(max(rolled.values())))
    across = 4 if width < 3 else 3
    cells = [f"{face:>2}:{rolled[face]:<{width}}" for face in range(1, 21)]
    grid = "\n".join("  ".join(cells[start : start + across]).rstrip() for start in range(0, 20, across))
    expected = f"In {counted(rolled.total(), 'roll')}, each face is expected {rolled.total() / 20:g} times."
    return f"{expected} Yours, as face:count\n```\n{grid}\n```"
