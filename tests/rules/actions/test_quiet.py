import pytest

from bot.rules.actions.quiet import SetAway, SetSheetAway, StepStress
from bot.rules.engine.game import Actor
from bot.rules.refusal import Refusal, WardenOnly
from bot.rules.state.events import Decided
from tests.helpers.rules import PLAYS_A, TRIO, after, character, crew, do, each, seated


def test_stress_steps_between_its_minimum_and_twenty():
    assert each(after(TRIO, StepStress(target="a", by=1), by=PLAYS_A), "stress") == [3, 2, 2]
    frayed = crew(characters=[character("A", stress=20, min_stress=19)])
    assert each(after(after(frayed, StepStress(target="a", by=-1)), StepStress(target="a", by=1)), "stress") == [20]
    for before, by, cause in ((TRIO, -1, "never below"), (frayed, 1, "Stat or Save")):
        with pytest.raises(Refusal, match=cause):
            do(before, StepStress(target="a", by=by))


@pytest.mark.parametrize("tap", [StepStress(target="b", by=1), SetAway(target="c", away=True)])
def test_quiet_taps_are_for_ones_own_character(tap):
    with pytest.raises(WardenOnly):
        do(TRIO, tap, by=PLAYS_A)


@pytest.mark.parametrize(
    ("by", "is_recorded"),
    [
        (Actor(person="p0"), True),
        (Actor(person="p0", own=frozenset("a")), False),
        (Actor(person="p0", player=False), False),
    ],
)
def test_only_a_player_with_no_character_marks_themselves_away(by, is_recorded):
    events = do(crew(), SetSheetAway(away=True), by=by, among=seated("yes")).events
    assert events == ([Decided(people=("p0",), share="away")] if is_recorded else [])
