import pytest

from bot.rules.actions.outlaw import AddOutlaw, TakeOutlaw, is_an_unusual_start
from bot.rules.state.events import Remarked
from tests.helpers.rules import after, crew, do, drawn


def test_outlaw_makes_no_check_up_to_twenty():
    assert after(crew(outlaw=17), AddOutlaw(amount=3)).outlaw == 20


@pytest.mark.parametrize(("outlaw", "action"), [(19, AddOutlaw(amount=3)), (20, TakeOutlaw(favor="fuel"))])
def test_outlaw_past_twenty_adds_what_fits_then_checks(outlaw, action):
    outcome = do(crew(outlaw=outlaw), action, 20)
    assert (outcome.crew.outlaw, drawn(outcome)) == (20, ["Termination"])
    assert Remarked(remark="located") in outcome.events


@pytest.mark.parametrize(
    ("debt", "outlaw", "is_unusual"),
    [(0, 0, False), (0, 1, True), (0, 4, True), (0, 5, False), (0, 15, False), (0, 16, True), (1, 16, False)],
)
def test_only_outlaws_who_start_outside_the_usual_range_get_a_hint(debt, outlaw, is_unusual):
    assert is_an_unusual_start(crew(debt=debt, outlaw=outlaw)) == is_unusual


@pytest.mark.parametrize(("favor", "remark"), [("fuel", "took_fuel"), ("contact", "took_contact")])
def test_taking_outlaw_says_what_for(favor, remark):
    assert Remarked(remark=remark) in do(crew(), TakeOutlaw(favor=favor)).events
