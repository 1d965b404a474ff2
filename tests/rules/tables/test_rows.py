"""Every row, stated apart from the tables: its name, and all that it changes."""

import pytest

from tests.helpers.rules import FULL, crew, do, drawn, each, kinds
from tests.helpers.steps import DEBT, OUTLAW


def summary(subject):
    return {
        "standing": (subject.debt, subject.outlaw),
        "purse": subject.purse,
        "conditions": kinds(subject.conditions),
        "jobs": [(job.title, job.worth, job.for_creditor) for job in subject.jobs],
        "fines": [(fine.amount, fine.pay_now) for fine in subject.fines],
        "matters": [(matter.kind, matter.amount, *matter.contractors) for matter in subject.matters],
        "contractors": subject.contractors,
        **{field: each(subject, field) for field in ("stress", "min_stress", "credits", "vouchers")},
    }


@pytest.mark.parametrize(
    ("face", "name", "changes"),
    [
        (1, "Dividend", {"vouchers": [1, 1]}),
        (2, "Opportunity", {"jobs": [("Opportunity", 2, True)]}),
        (3, "Anxiety", {"stress": [3, 10]}),
        (4, "Credit Limit", {"conditions": ["credit_limit"]}),
        (5, "Wear and Tear", {"matters": [("replacements", 0)]}),
        (6, "Nepotism", {"matters": [("nepotism", 0)]}),
        (7, "Lockdown", {"conditions": ["lockdown"], "min_stress": [3, 4], "stress": [3, 9]}),
        (8, "Behest", {"jobs": [("Behest", 1, True)]}),
        (9, "Out of Warranty", {"matters": [("replacements", 0)]}),
        (10, "Payroll Issue", {"matters": [("payroll", 0, "bo", "cy")]}),
        (11, "Assurance", {"conditions": ["assurance"]}),
        (12, "Frozen", {"conditions": ["frozen"]}),
        (13, "Best Before", {"matters": [("replacements", 0)]}),
        (14, "Chaperone", {"conditions": ["chaperone"]}),
        (15, "Headhunter", {"matters": [("headhunter", 0, "bo", "cy")]}),
        (16, "Final Notice", {"purse": 0, "credits": [0, 0]}),
        (17, "Lockout", {"conditions": ["lockout"], "min_stress": [3, 4], "stress": [3, 9]}),
        (19, "Extortion", {"jobs": [("Extortion", 0, True)]}),
        (20, "Foreclosure", {"matters": [("repossession", 0)]}),
    ],
)
def test_debt_row(face, name, changes):
    outcome = do(FULL, DEBT, face)
    assert drawn(outcome) == [name]
    assert summary(outcome.crew) == summary(FULL) | changes


@pytest.mark.parametrize(
    ("faces", "name", "dice", "changes"),
    [
        (range(1, 6), "Fine", [7], {"fines": [(3500, True)]}),
        (range(6, 11), "Bribe", [10], {"matters": [("bribe", 5000)]}),
        (range(11, 16), "Imprisonment", [], {"matters": [("imprisonment", 0)]}),
        (range(16, 20), "Execution", [], {"matters": [("execution", 0)]}),
        ([20], "Termination", [], {"matters": [("termination", 0)]}),
    ],
)
def test_outlaw_band(faces, name, dice, changes):
    for face in faces:
        outcome = do(FULL, OUTLAW, face, *dice)
        assert drawn(outcome) == [name]
        assert summary(outcome.crew) == summary(FULL) | changes


def test_consolidation_rolls_on_the_whole_table_and_asks_for_one_creditor():
    outcome = do(crew(debt=18), DEBT, 18, 18, 20)
    assert drawn(outcome) == ["Consolidation", "Consolidation", "Foreclosure"]
    assert kinds(outcome.crew.matters) == ["consolidation", "repossession"]
