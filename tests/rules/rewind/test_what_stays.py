from bot.rules.actions.contractors import DismissContractor, EditContractor, Hire, PaySalary
from bot.rules.actions.debt import ReduceDebt, SetDebt
from bot.rules.actions.jobs import AddJob, EditJob, PayJob
from bot.rules.actions.lasting import ReplaceGear
from bot.rules.actions.leave import FinishLeave, StartLeave
from bot.rules.actions.purse import SetCredits, SpendCredits
from bot.rules.actions.roster import EditCharacter
from tests.helpers.rewinds import taken_back
from tests.helpers.steps import ARMOR, BRANN_IS_AWAY, DEBT, FINAL_NOTICE, ITEMS


def reasons(said):
    return [line for line in said.lines if line.startswith("Because")]


async def test_gear_that_was_broken_before_the_mistake_is_not_said_to_stay(books):
    assert reasons(await taken_back(books, [ARMOR], ITEMS, [ReplaceGear()])) == [
        "Because of #6 (Gear replaced), the need to replace the most-used items stays off the books."
    ]


async def test_an_if_about_the_purse_does_not_explain_why_debt_stays(books):
    all_away = [BRANN_IS_AWAY, EditCharacter(target="Ada", away=True)]
    said = await taken_back(books, all_away, (PayJob(), 1, 1), [SetCredits(amount=70), SetDebt(value=3)])
    assert said.orders == ["If the figure copied in #7 included this, the purse loses 2,000cr."]
    assert reasons(said) == ["Because of #8 (Debt corrected), Debt stays as it is."]


async def test_an_if_about_stress_does_not_explain_why_credits_stay(books):
    later = [EditCharacter(target="Ada", stress=5), FINAL_NOTICE]
    said = await taken_back(books, [StartLeave(port_class="S")], (FinishLeave(), 16), later)
    assert "If the figure copied in #6 included this, Ada gains 6 Stress." in said.orders
    assert reasons(said) == ["Because of #7 (Debt Check), Ada's and Brann's credits in the books stay as they are."]


async def test_a_thing_that_has_gone_is_named_once_however_much_of_it_changed(books):
    await books.open()
    await books.do(Hire(name="Pike", salary=500, loyalty=30))
    edited = await books.entry(EditContractor(salary=900, loyalty=40))
    await books.do(DismissContractor())
    assert (await books.take_back(edited)).lines == ["Because of #4 (Contractor dismissed), Pike stays off the books."]


async def test_several_figures_that_one_entry_keeps_share_a_line(books):
    await books.open()
    await books.do(AddJob(title="Heist", worth=1))
    edited = await books.entry(EditJob(title="Raid", worth=2))
    await books.do(EditJob(title="Coup", worth=3))
    assert (await books.take_back(edited)).lines == [
        "Because of #4 (Job edited), Heist's title and Heist's worth stay as they are."
    ]


async def test_a_score_that_stops_at_zero_moves_by_another_amount(books):
    await books.open(debt=5)
    first = await books.entry(ReduceDebt(amount=3))
    await books.do(ReduceDebt(amount=4))
    assert (await books.take_back(first)).lines == [
        "Because of #3 (Debt reduced), Debt moves by another amount.",
        "Debt 0 → 1",
    ]


async def test_a_later_bill_is_named_if_its_total_or_its_parts_change(books):
    await books.aboard(debt=10, credits=5000)
    await books.play(*(Hire(name=name, salary=1000, loyalty=30) for name in ("Parker", "Pike")))
    death = await books.entry(DismissContractor(target="Pike", fate="died"))
    await books.play((DEBT, 10), PaySalary(target="payroll"))
    assert f"The bill in #{death + 2} comes to 2,000cr and not 1,000cr." in await books.take_back(death)

    away = await books.entry(EditCharacter(target="Brann", away=True))
    await books.play(SpendCredits(amount=100), SpendCredits(amount=100, target="Ada"))
    assert f"The bill in #{away + 1} is now shared differently." in await books.take_back(away)
