import pytest

from bot.rules.actions.rewards import UseReward
from bot.rules.actions.roster import AddCharacter, EditCharacter, RemoveCharacter
from tests.helpers.rewinds import back_and_again
from tests.helpers.rules import character, crew
from tests.helpers.steps import DEBT, UNTRACKED
from tests.helpers.views import told

ADA = character("Ada", credits=900)


def test_an_order_to_everyone_is_not_repeated_for_each_character():
    assert told(crew(debt=5, characters=[ADA]), DEBT, 3)[2:] == ["**Everyone gains 1 Stress.**", "Stress now: Ada 3"]


def test_a_voucher_that_is_used_is_taken_off_and_not_paid():
    said = told(crew(characters=[character("Ada", vouchers=2)]), UseReward())
    assert said[1:] == ["**Ada takes 1 travel voucher off.**", "Vouchers now: Ada 1"]


@pytest.mark.parametrize(
    ("rules", "sheet"),
    [
        ([], "2 Stress, 2 Minimum Stress, 0cr and 1 travel voucher"),
        ([UNTRACKED], "2 Stress, 2 Minimum Stress and 1 travel voucher"),
    ],
)
async def test_a_character_who_returns_is_given_their_whole_sheet(books, rules, sheet):
    await books.open(debt=5)
    await books.play(*rules, AddCharacter(name="Ada"), (DEBT, 1), RemoveCharacter(fate="left"))
    assert (await books.undo()).orders == [f"Ada is back, with {sheet}."]


async def test_undoing_a_figure_that_was_copied_from_a_sheet_orders_its_old_value(books):
    await books.aboard(stress=3)
    await books.do(EditCharacter(target="Ada", stress=9))
    assert await back_and_again(books) == (["Ada has 3 Stress."], ["Ada has 9 Stress."])
