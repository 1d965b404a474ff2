from bot.rules.actions.law import TakeTicket
from tests.helpers.rules import contractor, crew, do
from tests.helpers.steps import DEBT, OUTLAW
from tests.helpers.views import result


def test_an_arrest_gives_the_price_of_resisting_once():
    assert result(crew(outlaw=19), OUTLAW, 11).text.count("Resisting adds 1 Outlaw.") == 1
    assert (
        result(crew(outlaw=20), OUTLAW, 11).lines[-1] == "At Outlaw 20, resisting fails another Outlaw Check instead."
    )


def test_a_bribe_at_outlaw_20_is_not_priced_again():
    assert "Refusing means arrest." not in result(crew(outlaw=20), OUTLAW, 6, 1)


def test_a_payroll_issue_gives_its_total():
    before = crew(debt=10, contractors=[contractor("Pike", 700), contractor("Oda", 500)])
    assert result(before, DEBT, 10).lines[-1] == "Paying all takes 1,200cr. The unpaid may quit."


def test_a_ticket_says_what_paying_takes_only_in_its_own_words():
    said = result(do(crew(outlaw=5), OUTLAW, 1, 1).crew, TakeTicket())
    assert said.labels[0] == "Pay at office" and said.text.count("Outlaw Check") == 1
