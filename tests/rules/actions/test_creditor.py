import pytest

from bot.rules.actions.creditor import EditCrew, NameCreditor
from bot.rules.engine.request import Question
from bot.rules.state.things import Matter
from tests.helpers.rules import crew, do

OWING = crew(debt=9, creditor="Halcyon Mining", policy="No pets")
CONSOLIDATED = crew(debt=18, creditor="Halcyon", policy="No pets", matters=[Matter(id="m", kind="consolidation")])


def answers(before, action):
    with pytest.raises(Question) as question:
        do(before, action)
    return {offer.label: do(before, offer.request).crew for offer in question.value.offers}


@pytest.mark.parametrize("name", ["HALCYON MINING", "Halcyon-Mining", "HalcyonMining."])
def test_a_respelling_keeps_the_policy(name):
    after = do(OWING, EditCrew(creditor=name)).crew
    assert (after.creditor, after.policy) == (name, "No pets")


@pytest.mark.parametrize("name", ["Halcoyn Mining", "Halcyon Mining Ltd", "Halcyon", "Hálcyon Mining"])
def test_a_close_name_asks_whether_it_is_the_same_creditor(name):
    after = answers(OWING, EditCrew(creditor=name))
    assert {label: (one.creditor, one.policy) for label, one in after.items()} == {
        "Same creditor": (name, "No pets"),
        "New creditor": (name, None),
    }


def test_any_other_name_is_a_new_creditor_who_may_bring_a_policy():
    assert do(OWING, EditCrew(creditor="Tethys")).crew.policy is None
    assert do(OWING, EditCrew(creditor="Tethys", policy="No naps")).crew.policy == "No naps"
    assert do(CONSOLIDATED, NameCreditor(name="Tethys", policy="No naps")).crew.policy == "No naps"


def test_only_a_new_creditor_answers_a_consolidation():
    assert do(CONSOLIDATED, EditCrew(creditor="HALCYON")).crew.matters == CONSOLIDATED.matters
    assert do(CONSOLIDATED, EditCrew(creditor="Tethys")).crew.matters == ()
