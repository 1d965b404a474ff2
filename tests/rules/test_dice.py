import pytest

from bot.rules.actions.contractors import LoyaltySave
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.dice import Dice, percentiles, read_faces
from bot.rules.engine.game import perform
from bot.rules.refusal import Refusal
from tests.helpers.rules import WARDEN, NoRolls, contractor, crew, do

BO = crew(contractors=[contractor("Bo", loyalty=50)])


@pytest.mark.parametrize(
    "typed", ["7 3", "7, 3", "7+3", " 7 + 3 ", "7 and 3", "07;03", "7/3", "🎲 7 + 3", "(7, 3)", "\uff17、\uff13"]
)
def test_ways_of_writing_faces(typed):
    assert read_faces(typed) == (7, 3)


@pytest.mark.parametrize("typed", ["d20", "-3", "7.5", "1d10", ",", "9" * 5000, "1 " * 51])
def test_bad_faces(typed):
    with pytest.raises(Refusal):
        read_faces(typed)


def test_zero_is_ten_on_a_d10_and_zero_on_a_d100():
    dice = Dice(NoRolls(), [0, 0])
    assert [dice.roll(10), dice.roll(100)] == [10, 0]


@pytest.mark.parametrize(("sides", "face"), [(20, 0), (20, 21), (10, 11), (100, 100)])
def test_impossible_faces(sides, face):
    with pytest.raises(Refusal, match=f"d{sides}"):
        Dice(NoRolls(), [face]).roll(sides)


@pytest.mark.parametrize(
    ("pair", "readings"),
    [
        ((4, 7), [47]),
        ((40, 7), [47]),
        ((7, 40), [47]),
        ((0, 0), [0]),
        ((90, 10), [90]),
        ((10, 7), [17, 7]),
        ((47, 3), []),
        ((40, 70), []),
        ((11, 3), []),
        ((3, 11), []),
        ((100, 1), []),
    ],
)
def test_a_pair_of_d10s_as_a_d100(pair, readings):
    assert percentiles(*pair) == readings


@pytest.mark.parametrize(
    ("pair", "readings"),
    [
        ((9, 9), [99]),
        ((0, 10), [0]),
        ((10, 10), [10, 0]),
        ((90, 10), [90]),
        ((10, 20), [20]),
        ((7, 90), [97]),
        ((11, 11), []),
        ((20, 11), []),
        ((11, 20), []),
        ((100, 1), []),
        ((11, 1), []),
        ((1, 11), []),
    ],
)
def test_a_pair_of_dice_at_the_ends_of_their_faces(pair, readings):
    assert percentiles(*pair) == readings


def test_a_pair_that_is_no_d100_is_refused_with_an_example():
    dice = Dice(NoRolls(), entered=(40, 70))
    with pytest.raises(Refusal, match="like `40 7`"):
        perform(crew(contractors=[contractor("Pike")]), LoyaltySave(), dice, WARDEN)


def test_as_many_faces_as_are_allowed():
    assert read_faces("100 " * 50) == (100,) * 50
    for typed in ("1 " * 51, "1000"):
        with pytest.raises(Refusal):
            read_faces(typed)


@pytest.mark.parametrize(("face", "sides"), [(0, 20), (21, 20), (11, 10), (100, 100)])
def test_a_face_just_off_the_die_is_refused_by_its_place(face, sides):
    dice = Dice(NoRolls(), entered=(1, face))
    dice.roll(20)
    with pytest.raises(Refusal, match=f"Die number 2 here is a d{sides}"):
        dice.roll(sides)


@pytest.mark.parametrize("pair", [(11, 40), (40, 11)])
def test_neither_die_of_a_d100_shows_eleven(pair):
    assert percentiles(*pair) == []


def test_a_pair_of_d10s_is_logged_as_one_entered_d100():
    dice = perform(BO, LoyaltySave(), Dice(NoRolls(), entered=[40, 7]), WARDEN).dice
    assert (dice.entered, dice.faces) == ((47,), [47])


def test_a_face_for_an_action_that_rolls_nothing_is_refused_in_so_many_words():
    with pytest.raises(Refusal, match="This needs no dice, so there is no use for the 4"):
        do(crew(), AddOutlaw(amount=1), 4)


def test_fifty_faces_can_be_entered_at_once():
    assert read_faces("7 " * 50) == (7,) * 50
    with pytest.raises(Refusal, match="At most 50 faces"):
        read_faces("7 " * 51)
