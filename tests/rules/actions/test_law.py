"""Answering the law, and keeping contractors."""

from dataclasses import replace

import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import DismissContractor, Hire, LoyaltySave, PaySalary
from bot.rules.actions.law import PayAtOffice, PayBribe, PayNow, RefuseBribe, ResistArrest, Surrender
from bot.rules.engine.naming import ById
from bot.rules.engine.request import Question
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.crew import ResistedArrest
from bot.rules.state.events import Remarked
from bot.rules.state.things import Fine, Matter
from tests.helpers.rules import PLAYER, after, contractor, crew, do, drawn, kinds

FINES = [Fine(id="old", amount=500), Fine(id="new", amount=3500, pay_now=True)]
FINED = crew(outlaw=8, purse=5000, fines=FINES)
STAFFED = crew(debt=20, purse=2000, contractors=[contractor("Bo"), contractor("Cy", loyalty=100)])


def stopped(kind, outlaw=10):
    return crew(outlaw=outlaw, purse=5000, matters=[Matter(id="m", kind=kind, amount=2000)])


def test_a_fine_paid_on_the_spot_makes_no_check():
    assert after(FINED, PayNow(target=ById(id="new")), by=PLAYER) == replace(
        FINED, outlaw=7, purse=1500, fines=FINES[:1]
    )
    with pytest.raises(Refusal, match="ticket"):
        do(FINED, PayNow(target=ById(id="old")))


def test_at_an_office_the_check_is_against_the_unreduced_outlaw_and_the_fine_is_paid_anyway():
    outcome = do(FINED, PayAtOffice(target="old"), 8, 1, by=PLAYER)
    assert (drawn(outcome), outcome.crew.outlaw, outcome.crew.purse) == (["Bribe"], 7, 4500)
    assert outcome.crew.fines == (Fine(id="new", amount=3500),)


@pytest.mark.parametrize("typed", ["new", "3500", "3.5k", "Fine of 3,500cr"])
def test_a_fine_can_be_typed_by_its_amount(typed):
    assert after(FINED, PayAtOffice(target=typed), 20).purse == 1500


def test_a_fine_that_cannot_be_paid_rolls_nothing():
    with pytest.raises(Question, match="499cr short"):
        do(replace(FINED, purse=1), PayAtOffice(target="old"))
    frozen = replace(FINED, conditions=crew("frozen").conditions)
    with pytest.raises(Refusal, match="Frozen"):
        do(frozen, PayAtOffice(target="old"))
    assert after(frozen, PayAtOffice(target="old", force=True), 20).outlaw == 7


def test_a_bribe_paid_leaves_outlaw_and_one_refused_is_imprisonment():
    assert after(stopped("bribe"), PayBribe(target=ById(id="m"))) == crew(outlaw=10, purse=3000)
    assert kinds(after(stopped("bribe"), RefuseBribe(target=ById(id="m"))).matters) == ["imprisonment"]


@pytest.mark.parametrize("kind", ["imprisonment", "execution", "termination"])
def test_resisting_adds_one_outlaw(kind):
    resisted = ResistedArrest(id="m", sentence="prison" if kind == "imprisonment" else "execution")
    assert after(stopped(kind), ResistArrest(target=ById(id="m"))) == crew(outlaw=11, purse=5000, resisted=resisted)


def test_resisting_at_twenty_brings_the_next_check():
    assert kinds(after(stopped("execution", 20), ResistArrest(target=ById(id="m")), 20, by=PLAYER).matters) == [
        "located",
        "termination",
    ]


def test_there_is_no_surrendering_to_termination():
    with pytest.raises(Stale):
        do(stopped("termination"), Surrender(target=ById(id="m")))


@pytest.mark.parametrize(
    ("name", "face", "stays"),
    [("Bo", 29, True), ("Bo", 30, False), ("Bo", 0, True), ("Cy", 89, True), ("Cy", 90, False)],
)
def test_a_loyalty_save(name, face, stays):
    tempted = after(STAFFED, Check(track="debt"), 15)
    saved = after(tempted, LoyaltySave(target=name), face)
    assert (name in [one.name for one in saved.contractors]) == stays
    assert name.lower() not in saved.matters[0].contractors


def test_a_save_with_nothing_at_stake_only_reports():
    assert after(STAFFED, LoyaltySave(target="Bo"), 99) == STAFFED


def test_a_salary_settles_a_payroll_issue_once_and_never_a_headhunter():
    unpaid, tempted = (after(STAFFED, Check(track="debt"), face) for face in (10, 15))
    pay = PaySalary(target=ById(id=unpaid.matters[0].id), contractor="bo")
    paid = after(unpaid, pay)
    assert (paid.purse, paid.matters[0].contractors) == (500, ("cy",))
    for before, action in ((paid, pay), (tempted, replace(pay, target=ById(id=tempted.matters[0].id)))):
        with pytest.raises(Stale):
            do(before, action)
    assert after(paid, DismissContractor(target="Cy")).matters == ()


@pytest.mark.parametrize(("debt", "remark"), [(1, "on_the_tab"), (0, "off_the_tab")])
def test_the_bonus_is_the_crews_bill_and_wages_go_on_the_tab_while_there_is_debt(debt, remark):
    outcome = do(crew(debt=debt, purse=700), Hire(name="Bo", salary=1500, loyalty=30, bonus=500))
    assert outcome.crew.purse == 200
    assert Remarked(remark=remark) in outcome.events
