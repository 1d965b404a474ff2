"""Exact odds."""

from fractions import Fraction

from bot.rules.state.crew import Crew
from bot.rules.state.model import MAX_SCORE, Track
from bot.rules.tables.rows import Row, table


def failure_percent(score: int) -> str:
    """Return the chance of failing a check against that score, such as "35%"."""
    return f"{100 * score // MAX_SCORE}%"


def result_odds(crew: Crew, track: Track, score: int) -> list[tuple[Row, Fraction]]:
    """Return each row with the chance that it comes up at least once in a check against `score`."""
    rows = table(crew, track)
    chance_of_rolling_again = Fraction(0)
    faces_that_stop = 0
    for row in rows:
        if row.rolls_again:
            chance_of_rolling_again += _chance_on_the_first_roll(row, score)
        else:
            faces_that_stop += len(row.faces)

    odds = []
    for row in rows:
        chance = _chance_on_the_first_roll(row, score)
        if not row.rolls_again:
            # However often the table is rolled again, it stops on one of the other faces, each as likely as the next.
            chance += chance_of_rolling_again * Fraction(len(row.faces), faces_that_stop)
        odds.append((row, chance))
    return odds


def _chance_on_the_first_roll(row: Row, score: int) -> Fraction:
    failing_faces = [face for face in row.faces if face <= score]
    return Fraction(len(failing_faces), 20)
