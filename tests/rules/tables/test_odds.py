"""The odds, against plain enumeration of what the engine does with each face."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from bot.rules.actions.checks import Check
from bot.rules.dice import Dice
from bot.rules.engine.game import perform
from bot.rules.tables.odds import result_odds
from tests.helpers.rules import EARLY_CHAIN, NO_CHAIN, WARDEN, crew, drawn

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
