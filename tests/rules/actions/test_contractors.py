from dataclasses import replace

import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import DismissContractor, EditContractor, Hire, LoyaltySave, PaySalary, RollForAll
from bot.rules.dice import Dice
from bot.rules.engine.game import perform
from bot.rules.engine.naming import ById
from bot.rules.engine.request import Guard, Question
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.events import Remarked, Reminded, Saved
from bot.rules.state.things import Matter
from tests.helpers.rules import PLAYER, WARDEN, NoRolls, after, asked, character, contractor, crew, do, kinds
from tests.helpers.steps import DEBT

STAFFED = crew(debt=20, purse=2000, contractors=[contractor("Bo"), contractor("Cy", loyalty=100)])
ADA = character("Ada", credits=100)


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


@pytest.mark.parametrize("action", [Hire(name="bo", salary=1, loyalty=1), EditContractor(target="Cy", new_name="BO")])
def test_two_contractors_cannot_have_one_name(action):
    with pytest.raises(Refusal, match=r"already has someone called \*\*Bo"):
        do(crew(contractors=[contractor("Bo"), contractor("Cy")]), action)


def test_a_hire_for_one_nepotism_is_not_asked_about_another():
    waiting = crew(matters=[Matter(id=name, kind="nepotism") for name in "ab"])
    hired = after(waiting, Hire(name="Bo", salary=1, loyalty=1, target=ById(id="a")))
    assert [matter.id for matter in hired.matters] == ["b"]


def test_a_save_answers_the_older_of_two_headhunters_without_asking():
    twice = after(after(crew(debt=15, contractors=[contractor("Bo")]), DEBT, 15), DEBT, 15)
    assert after(twice, LoyaltySave(), 0).matters == twice.matters[1:]


def test_the_thirtieth_contractor_is_the_last_and_costs_nothing_to_hire():
    nearly = crew(purse=5, contractors=[contractor(f"C{n}") for n in range(29)])
    full = after(nearly, Hire(name="Last", salary=1, loyalty=0))
    assert (len(full.contractors), full.purse) == (30, 5)
    with pytest.raises(Refusal, match="at most 30 contractors"):
        do(full, Hire(name="More", salary=1, loyalty=1))


def test_salaries_are_paid_to_the_credit():
    owing = after(crew(debt=10, purse=3000, contractors=[contractor("Bo"), contractor("Cy")]), Check(track="debt"), 10)
    assert after(owing, PaySalary()).purse == 0


def test_a_loyalty_save_reads_a_pair_of_dice_and_names_its_matter():
    tempted = after(crew(debt=15, contractors=[contractor("Bo")]), Check(track="debt"), 15)
    game = perform(tempted, LoyaltySave(target="Bo"), Dice(NoRolls(), (4, 7)), WARDEN)
    assert game.events[0] == Saved(name="Bo", loyalty=30, face=47, passed=False, at_stake=True, matter="headhunter")
    with pytest.raises(Question) as doubt:
        perform(tempted, LoyaltySave(target="Bo"), Dice(NoRolls(), (10, 7)), WARDEN)
    assert [(offer.label, offer.faces) for offer in doubt.value.offers] == [("17", (17,)), ("07", (7,))]


def test_a_save_that_could_settle_two_matters_asks_which():
    both = after(after(crew(debt=15, contractors=[contractor("Bo")]), Check(track="debt"), 10), Check(track="debt"), 15)
    answers = asked(both, LoyaltySave(target="Bo"))
    assert {label: kinds(after(both, save, 0).matters) for label, save in answers.items()} == {
        "Payroll Issue": ["headhunter"],
        "Headhunter": ["payroll"],
    }


@pytest.mark.parametrize("contractor_id", ["bo", None])
def test_paying_salaries_from_the_sheets_holds_only_while_those_salaries_stand(contractor_id):
    before = crew(debt=10, characters=[ADA], contractors=[contractor("Bo"), contractor("Cy")])
    owing = after(before, Check(track="debt"), 10)
    with pytest.raises(Question) as question:
        do(owing, PaySalary(contractor=contractor_id))
    (offer,) = question.value.offers
    assert list(offer.guards) == [Guard(on="amount", thing=contractor_id or owing.matters[0].id)]


def test_every_contractor_at_once():
    staffed = crew(debt=10, purse=3500, contractors=[contractor("Bo"), contractor("Cy", salary=2000)])
    issue = after(staffed, Check(track="debt"), 10)
    assert after(issue, PaySalary(), by=PLAYER) == replace(staffed, purse=0)
    assert after(issue, RollForAll(), 30, 29, by=PLAYER) == replace(staffed, contractors=staffed.contractors[1:])


def test_assurance_is_not_asked_about_the_creditors_own_nephew():
    reminder, before = Reminded(condition="assurance"), after(crew("assurance", debt=6), Check(track="debt"), 6)
    assert reminder in do(before, Hire(name="Bo", salary=1, loyalty=1, someone_else=True)).events
    assert reminder not in do(before, Hire(target="nepotism", name="Bo", salary=1, loyalty=1)).events
