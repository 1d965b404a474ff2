import pytest

from bot.rules.actions.income import Payday
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.rewards import UseReward
from bot.rules.actions.warden import AddReward
from tests.helpers.rewinds import PUTS_BACK, taken_back
from tests.helpers.steps import ANXIETY, ARMOR, BRANN_IS_AWAY, FINAL_NOTICE, ITEMS, UNTRACKED

NOT_BROKEN = "Everyone's most-used item is not broken after all."


@pytest.mark.parametrize(
    ("mistake", "later", "orders"),
    [
        (FINAL_NOTICE, [ANXIETY], [PUTS_BACK]),
        (FINAL_NOTICE, [BRANN_IS_AWAY, FINAL_NOTICE], ["Everyone works out their credits again, without #5."]),
        (ITEMS, [ARMOR], [NOT_BROKEN]),
        (ITEMS, [BRANN_IS_AWAY, ITEMS], []),
    ],
)
async def test_a_row_is_reversed_on_the_sheets_unless_it_has_happened_again(books, mistake, later, orders):
    assert (await taken_back(books, [UNTRACKED], mistake, later)).orders == orders


async def test_only_a_payday_granted_by_hand_may_have_been_for_the_cargo(books):
    await books.aboard()
    await books.do(AddReward(kind="cargo"))
    used = await books.entry(UseReward())
    await books.play(AddOutlaw(amount=1), (Payday(cargo="other"), 1, 1))
    assert (await books.take_back(used)).lines == ["On the books: Cargo"]
