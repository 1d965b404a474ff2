"""A bill's result adds up with nothing else in view."""

from bot.rules.actions.purse import SpendCredits
from bot.rules.state.model import from_data
from bot.store.documents import load_entry
from tests.helpers.rules import after, character, crew


async def test_a_bill_gives_the_total_every_part_and_who_had_nothing(table):
    await table.aboard(outlaw=3)
    await table.do("credits add", amount="300")
    await table.do("credits add", amount="5000", character="Brann")
    await table.do("fine add", amount="1000")
    paid = await table.do("fine pay", dice="20")
    assert "The fine is 1,000cr.\nThe purse pays 300cr.\n**Brann pays 700cr.**\nAda had nothing to pay with." in paid


async def test_a_bill_that_the_purse_covers_names_nobody(table):
    await table.aboard()
    await table.do("credits add", amount="300")
    paid = await table.do("credits spend", amount="300")
    assert "The purse pays 300cr." in paid and "Ada" not in paid


async def test_paid_from_sheets_takes_the_purse_first_and_an_undo_returns_only_the_rest(table):
    await table.aboard(credits="100")
    await table.do("credits add", amount="3000")
    paid = await table.press(
        await table.refused("credits spend", "pay 500cr from there", amount="3500"), "Paid from sheets"
    )
    assert "The purse pays 3,000cr.\n**Between you, take the other 500cr off your sheets.**" in paid
    assert ((await table.crew())["purse"], await table.each("credits")) == (0, [100, 100])
    assert "part of the 500cr" in await table.do("undo")


async def test_a_character_who_pays_from_their_sheet_leaves_the_purse_alone(table):
    await table.aboard()
    await table.do("credits add", amount="3000")
    await table.press(await table.refused("credits spend", "short", amount="500", character="Ada"), "Paid from sheets")
    assert (await table.crew())["purse"] == 3000


def test_paid_from_sheets_in_an_older_entry_replays_without_the_purse():
    stored = '{"format":%d,"log":[{"action":{"key":"spend_credits","arguments":{"amount":3500,"from_sheets":true}}}]}'
    actions = [from_data(SpendCredits, load_entry(stored % version).action.arguments) for version in (2, 3, 4)]
    before = crew(purse=3000, characters=[character("A")])
    assert [after(before, action).purse for action in actions] == [3000, 3000, 0]


async def test_paid_from_sheets_lapses_if_the_purse_would_now_pay_less(table):
    await table.aboard()
    await table.do("credits add", amount="3000")
    short = await table.refused("credits spend", "short", amount="9000")
    await table.do("credits set", amount="100")
    assert "The purse holds less" in await table.press(short, "Paid from sheets")
