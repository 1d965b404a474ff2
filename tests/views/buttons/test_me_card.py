import pytest

from bot.rules.actions.income import Payday
from bot.rules.actions.quiet import SetAway, SetSheetAway
from bot.rules.actions.roster import AddCharacter, EditCharacter
from bot.rules.actions.warden import AddCondition
from bot.rules.refusal import Refusal
from bot.service.requests import RemovePlayer
from bot.views.buttons.catalog import BUTTONS
from tests.helpers.rules import character, crew
from tests.helpers.steps import DEBT, UNTRACKED
from tests.helpers.views import THE_THING, card_data, filled, menus
from tests.helpers.without_discord import KIM, SAM


@pytest.mark.parametrize(("count", "buttons", "in_menus"), [(4, 4, []), (5, 0, [5]), (26, 0, [25, 1])])
async def test_many_characters_are_offered_in_menus(books, count, buttons, in_menus):
    await books.open(SAM, KIM)
    for number in range(count):
        await books.do(AddCharacter(name=f"C{number}"), by=SAM)
    own = await books.card("me", SAM)
    await books.do(RemovePlayer(user=SAM))
    unclaimed = await books.card("me", KIM)
    assert (sum(label.startswith("C") for label in own.labels), menus(own)) == (buttons, in_menus)
    assert (sum(label.startswith("Claim") for label in unclaimed.labels), menus(unclaimed)) == (buttons, in_menus)


async def test_the_me_card_shows_a_characters_figures(books):
    await books.aboard(credits=1500, debt=5)
    await books.play((DEBT, 1), SetAway(target="Ada", away=True), AddCondition(kind="frozen"))
    card = await books.card("me", SAM)
    assert card.lines[1:] == [
        "**Ada**",
        "Stress **2** (minimum 2) · 1,500cr · 1 travel voucher",
        "Away, so left out of splits, bills, leave and results.",
        "**Spend** and **Give** are unavailable. Frozen. No spending credits until Debt is reduced.",
    ]
    assert card.labels[3:] == ["Gain", "Back", "Use a voucher", "Add a character", "Release"]
    await books.do(UNTRACKED)
    assert (await books.card("me", KIM)).lines[2:] == [
        "Stress **2** (minimum 2) · 1 travel voucher",
        "**Spend** is unavailable. Frozen. No spending credits until Debt is reduced.",
    ]


async def test_a_player_with_no_share_who_is_away_is_told_to_claim_their_character(books):
    await books.open(SAM)
    await books.do(AddCharacter(name="Ada"))
    await books.answer(Payday(), "Roster only", 1, 1)
    assert "You have no share of your own" in await books.card("me", SAM)
    await books.do(SetSheetAway(away=True), by=SAM)
    assert "**Claim** them and mark them away too" in await books.card("me", SAM)


async def test_forms_about_credits_show_a_balance_only_where_the_books_keep_one(books):
    await books.aboard(credits=1500)
    ada = (await books.crew()).characters[0]
    give = await books.form("give", ada, SAM)
    assert [option.label for option in give["to"].options] == ["Brann", "Purse (the crew's)"]
    assert give["amount"].help == (await books.form("spend", ada, SAM))["amount"].help == "Ada has 1,500cr"
    assert (
        "credits" in await books.form("me_add") and (await books.form("me_edit", ada, SAM))["credits"].hint == "1,500cr"
    )
    await books.do(UNTRACKED)
    assert (await books.form("spend", ada, SAM))["amount"].help is None and "credits" not in await books.form("me_add")
    assert "credits" not in await books.form("me_edit", ada, SAM) and "Gain" not in (await books.card("me", SAM)).labels


async def test_a_player_who_is_away_is_told_what_they_miss(books):
    await books.open(SAM)
    assert len((await books.card("warden")).lines) == 3, "with no roster, nothing is said of where money goes"
    await books.do(SetSheetAway(away=True), by=SAM)
    assert (await books.card("me", SAM)).lines[-1] == "You are away, so left out of splits, bills, leave and results."


@pytest.mark.parametrize(("typed", "new_name"), [("Adah", "Adah"), ("", None)])
def test_a_character_is_renamed_only_if_a_name_is_typed(typed, new_name):
    asked = BUTTONS["me_edit"].request(filled("abc", name=typed, stress="5"))
    assert asked == EditCharacter(target=THE_THING, new_name=new_name, stress=5)


def test_a_character_with_no_credits_is_refused_before_the_give_form_opens():
    ada = character("Ada")
    with pytest.raises(Refusal, match="has no credits in the books to give"):
        BUTTONS["give"].form(card_data(crew(characters=[ada])), ada)
