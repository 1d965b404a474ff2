"""Exact odds."""

from fractions import Fraction

from bot.rules.state.crew import Crew
from bot.rules.state.model import MAX_SCORE, Track
from bot.rules.tables.rows import Row, table


def failure_percent(score: int) -> str:
    return f"{100 * score // MAX_SCORE}%"


def result_odds(crew: Crew, track: Track, score: int) -> list[tuple[Row, Fraction]]:
    """The chance that each row comes up at least once in a check against `score`."""
    rows = table(crew, track)
    direct = {row: Fraction(sum(face <= score for face in row.faces), 20) for row in rows}
    again = [row for row in rows if row.rolls_again]
    # However long a chain runs, it ends on one of the other faces, each as likely as the next.
    per_face = sum((direct[row] for row in again), Fraction()) / (20 - sum(len(row.faces) for row in again))
    return [(row, direct[row] + (0 if row.rolls_again else per_face * len(row.faces))) for row in rows]
