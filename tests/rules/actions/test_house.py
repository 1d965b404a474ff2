"""The odds, against plain enumeration of what the engine does with each face."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.house import EditRow, ResetRows, read_floors
from bot.rules.dice import Dice
from bot.rules.engine.game import perform
from bot.rules.refusal import Refusal
from bot.rules.tables.odds import result_odds
from tests.helpers.rules import WARDEN, after, crew, do, drawn


def edit(table, roll, name, effect):
    return EditRow(table=table, roll=roll, name=name, text="Text", effect=effect)


NO_CHAIN = after(crew(), edit("debt", 18, "Dead End", None))
EARLY_CHAIN = after(NO_CHAIN, edit("debt", 2, "Twist", "consolidation"))
DEPTH = 6


class NeedsAnother(Exception):
    pass


class OnlyD10s:
    def randint(self, low, high):
        if high == 20:
            raise NeedsAnother
        return high


def enumerated(subject, track):
    """Every sequence of d20s up to DEPTH long, and the chance left over in longer ones."""
    chances, pending, beyond = Counter(), [()], 0
    while pending:
        faces = pending.pop()
        try:
            names = drawn(perform(subject, Check(track=track), Dice(OnlyD10s(), faces), WARDEN))
            chances.update(dict.fromkeys(names, Fraction(1, 20 ** len(faces))))
        except NeedsAnother:
            if len(faces) < DEPTH:
                pending += [(*faces, face) for face in range(1, 21)]
            else:
                beyond += Fraction(1, 20**DEPTH)
    return chances, beyond


@pytest.mark.parametrize(
    ("tables", "track"), [(crew(), "debt"), (crew(), "outlaw"), (NO_CHAIN, "debt"), (EARLY_CHAIN, "debt")]
)
def test_odds_match_enumeration(tables, track):
    for score in range(21):
        chances, beyond = enumerated(replace(tables, **{track: score}), track)
        for row, chance in result_odds(tables, track, score):
            assert 0 <= chance - chances[row.name] <= beyond, (score, row.name)


def test_the_chain_at_debt_eighteen():
    odds = {row.name: chance for row, chance in result_odds(crew(), "debt", 18)}
    assert [str(odds[name]) for name in ("Dividend", "Consolidation", "Foreclosure")] == ["1/19", "1/20", "1/380"]


def test_at_most_one_row_rolls_again_whether_by_editing_or_resetting():
    for before, action in (
        (crew(), edit("debt", 2, "Twist", "consolidation")),
        (EARLY_CHAIN, ResetRows(table="debt", roll=18)),
    ):
        with pytest.raises(Refusal, match="rows 2 and 18"):
            do(before, action)
    assert after(EARLY_CHAIN, ResetRows(table="debt")) == crew()


def test_any_face_edits_its_whole_band_with_an_effect_of_that_table():
    edited = after(crew(outlaw=20), edit("outlaw", 8, "Warning", None))
    assert [drawn(do(edited, Check(track="outlaw"), face)) for face in (6, 10)] == [["Warning"]] * 2
    with pytest.raises(Refusal, match="no effect called"):
        do(crew(), edit("outlaw", 8, "Warning", "frozen"))


@pytest.mark.parametrize("typed", ["2 3 4 5 10", "2,3,4,5,10", "S2 A3 B4 C5 X10", "x: 10, s: 2, a: 3, b: 4, c: 5"])
def test_ways_of_writing_stress_floors(typed):
    assert read_floors(typed) == (2, 3, 4, 5, 10)


@pytest.mark.parametrize("typed", ["2 3 4", "23456", "S2 S3 B4 C5 X6", "2 3 4 5 -6"])
def test_bad_stress_floors(typed):
    with pytest.raises(Refusal, match="five floors"):
        read_floors(typed)
