import pytest

from bot.rules.actions.checks import Check
from bot.rules.refusal import Refusal
from bot.rules.state.events import LeftOut, Overstressed, Priced, Remarked
from bot.rules.state.seating import Player, Seating
from tests.helpers.rules import FULL, after, character, crew, do, each, events_of, kinds
from tests.helpers.steps import DEBT


def test_a_repeated_condition_does_not_stack_but_its_stress_does():
    twice = after(after(FULL, DEBT, 7), DEBT, 7)
    assert (kinds(twice.conditions), each(twice, "min_stress")) == (["lockdown"], [4, 5])


def test_each_lockout_bars_another_port():
    assert kinds(after(after(FULL, DEBT, 17), DEBT, 17).conditions) == ["lockout", "lockout"]


def test_stress_and_its_minimum_stop_at_twenty():
    frayed = crew(debt=20, characters=[character("A", stress=20, min_stress=20), character("B", stress=19)])
    outcome = do(frayed, DEBT, 3)
    assert each(outcome.crew, "stress") == [20, 20]
    assert [event for event in outcome.events if isinstance(event, Overstressed)] == [Overstressed(name="A")]
    assert each(after(frayed, DEBT, 7), "min_stress") == [20, 3]


@pytest.mark.parametrize("face", [1, 3, 7, 9, 13, 16, 17])
def test_someone_away_is_left_out(face):
    absent = character("A", credits=5, away=True)
    outcome = do(crew(debt=20, characters=[absent]), DEBT, face)
    assert outcome.crew.characters == (absent,)
    assert LeftOut(name="A") in outcome.events


@pytest.mark.parametrize("face", [10, 15])
def test_without_contractors_nothing_opens(face):
    outcome = do(crew(debt=20), DEBT, face)
    assert outcome.crew.matters == ()
    assert Remarked(remark="no_contractors") in outcome.events


def test_a_fine_is_priced_on_a_d10():
    assert events_of(do(crew(outlaw=5), Check(track="outlaw"), 1, 10), Priced) == [Priced(face=10, amount=5000)]
    with pytest.raises(Refusal, match="Die number 2 here is a d10"):
        do(crew(outlaw=5), Check(track="outlaw"), 1, 11)


@pytest.mark.parametrize(("characters", "left_out"), [([], [LeftOut(person="p0")]), ([character("Ada")], [])])
def test_an_absent_player_with_no_share_is_named_unless_an_unclaimed_character_could_be_theirs(characters, left_out):
    seating = Seating({"p0": Player(away=True, share="no")})
    game = do(crew(debt=9, characters=characters), Check(track="debt"), 3, among=seating)
    assert events_of(game, LeftOut) == left_out
