import pytest

from bot.rules.actions.income import Payday
from bot.rules.actions.quiet import SetAway, SetSheetAway
from bot.rules.actions.roster import AddCharacter
from bot.service.requests import AddPlayers
from tests.helpers.views import menus
from tests.helpers.without_discord import KIM, SAM


@pytest.mark.parametrize(("count", "is_a_menu"), [(25, True), (26, False)])
async def test_dismiss_asks_for_a_name_once_a_menu_cannot_hold_everything(books, count, is_a_menu):
    await books.bring_in(fines=[{"amount": amount + 1} for amount in (0, *range(count))])
    (button,) = (control for control in (await books.card("warden")).reply.controls if control.label == "Dismiss")
    assert button.custom_id.startswith("dismiss_typed") != is_a_menu and menus(await books.card("dismiss")) == [25]


async def test_the_wardens_card_says_where_money_would_go(books):
    async def says():
        return (await books.card("warden")).lines[2:-1]

    await books.open()
    assert await says() == [] and "Who's here" not in (await books.card("warden")).labels
    await books.play(AddCharacter(name="Ada"), SetAway(away=True))
    assert await says() == ["Money goes to the purse.", "Away: Ada."]
    await books.do(AddPlayers(users=(SAM, KIM)))
    assert await says() == ["Money goes to the purse, or to Sam and Kim.", "Away: Ada."]
    await books.play(SetAway(away=False))
    await books.do(SetSheetAway(away=True), by=KIM)
    assert await says() == ["Money splits **1 way**, or 2 with Sam.", "Away: Kim."]
    await books.answer(Payday(), "Roster only", 1, 1)
    assert await says() == ["Money splits **1 way**.", "Away: Kim.", "No share: Sam."]


@pytest.mark.parametrize(("debt", "is_available"), [(19, True), (20, False)])
async def test_debt_can_be_added_until_it_is_twenty(books, debt, is_available):
    await books.open(debt=debt)
    assert ("Debt never passes 20" not in await books.card("warden")) == is_available
