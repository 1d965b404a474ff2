import pytest

from bot.rules.actions.income import Payday
from bot.rules.actions.purse import SpendCredits
from bot.rules.actions.quiet import SetAway
from bot.rules.actions.roster import AddCharacter, EditCharacter, RemoveCharacter
from bot.service.requests import AddPlayers
from tests.helpers.rewinds import PUTS_BACK, taken_back
from tests.helpers.steps import A_LEAVE, ANXIETY, FINAL_NOTICE, LEE_JOINS, UNTRACKED
from tests.helpers.without_discord import LEE

LEAVE_TAKEN_BACK = [
    "Everyone takes off the Health that the leave restored.",
    "Everyone puts back the Stress that the leave took off.",
]
LEAVE_PUT_BACK = [
    "Everyone regains the Health that they took off.",
    "Everyone takes off again the Stress that they put back.",
]


@pytest.mark.parametrize(
    ("table", "mistake", "is_named"),
    [
        ([], FINAL_NOTICE, False),
        ([UNTRACKED], FINAL_NOTICE, True),
        ([LEE_JOINS], FINAL_NOTICE, True),
        ([LEE_JOINS], ANXIETY, False),
    ],
)
async def test_a_later_final_notice_is_named_if_the_mistake_touched_credits_on_paper(books, table, mistake, is_named):
    said = await taken_back(books, table, mistake, [FINAL_NOTICE])
    named = [line for line in said.lines if line.startswith("The Final Notice")]
    assert named == (["The Final Notice in #6 emptied the sheets, and that stands."] if is_named else [])
    assert PUTS_BACK not in said


async def test_of_two_points_lost_to_stress_past_twenty_only_the_mistakes_is_restored(books):
    said = await taken_back(books, [EditCharacter(target="Ada", stress=20)], ANXIETY, [ANXIETY])
    assert said.orders == ["Brann takes 1 Stress off.", "Ada restores 1 to the lowered Stat or Save."]


async def test_what_an_entry_of_the_first_release_did_on_paper_is_reversed_once(books):
    await books.aboard()
    number = await books.entry(SpendCredits(amount=500, from_sheets=True))
    events = [{"type": "billed", "amount": 500, "from_sheets": True}, {"type": "overstressed", "name": "Ada"}]
    await books.overwrite(number, {"format": 1, "log": [{"title": "Credits spent", "events": events}]})
    said = await books.take_back(number)
    assert sum("500cr" in order for order in said.orders) == 1
    assert "Ada restores 1 to the lowered Stat or Save." in said.orders


@pytest.mark.parametrize(
    ("up_to_the_mistake", "later", "back", "again"),
    [
        ([FINAL_NOTICE], [(Payday(), 5, 5)], [PUTS_BACK], ["Everyone takes off again the credits that they put back."]),
        (A_LEAVE, [ANXIETY], LEAVE_TAKEN_BACK, LEAVE_PUT_BACK),
    ],
)
async def test_with_no_roster_a_take_back_and_its_undo_leave_later_entries_on_the_sheets(
    books, up_to_the_mistake, later, back, again
):
    await books.open(debt=17)
    await books.play(*up_to_the_mistake)
    number = await books.last()
    await books.play(*later)
    assert (await books.take_back(number)).orders == back
    assert (await books.undo()).orders == again
    assert (await books.redo()).orders == back


@pytest.mark.parametrize(("away", "orders"), [("Ada", ["Ada takes 3,000cr off."]), (None, [])])
async def test_with_credits_untracked_a_share_survives_a_final_notice_only_by_being_away(books, away, orders):
    await books.aboard(debt=17)
    await books.do(UNTRACKED)
    payday = await books.entry(Payday(), 3, 3)
    await books.play(*([SetAway(target=away, away=True)] if away else []), FINAL_NOTICE)
    assert (await books.take_back(payday)).orders == orders


async def test_a_stat_is_not_restored_to_a_character_who_has_left(books):
    await books.aboard(debt=9, stress=19)
    first = await books.entry(*ANXIETY)
    await books.play(ANXIETY, RemoveCharacter(target="Brann", fate="died"))
    taken = await books.take_back(first)
    assert taken.orders[1:] == ["Ada restores 1 to the lowered Stat or Save."]
    assert (await books.undo()).orders[1:] == ["Ada loses 1 from a relevant Stat or Save."]


async def test_a_player_does_not_pay_again_what_they_paid_through_a_character_who_is_taken_back(books):
    await books.aboard(credits=1000)
    await books.do(AddPlayers(users=(LEE,)))
    added = await books.entry(AddCharacter(name="Cole", credits=1000), by=LEE)
    await books.play(SpendCredits(amount=900), (Payday(), 3, 3))
    taken = await books.take_back(added)
    assert taken.orders == [], "Lee has paid their part of the bill already, as Cole"
    assert [character.credits for character in (await books.crew()).characters] == [2700, 2700]
