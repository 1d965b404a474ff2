"""Paying a bill from the purse or the sheets. Its result adds up with nothing else in view."""

from bot.rules.actions.purse import SpendCredits
from bot.rules.state.model import from_data
from bot.store.documents import load_entry
from tests.helpers.rules import after, character, crew
from tests.helpers.table import bold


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
        await table.refused("credits spend", "orders the other 500cr", amount="3500"), "Paid from sheets"
    )
    assert "The purse pays 3,000cr.\n**Ada and Brann each pay 250cr.**" in paid
    assert ((await table.crew())["purse"], await table.each("credits")) == (0, [0, 0])
    assert "**Ada and Brann each gain 250cr.**" in await table.do("undo")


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


async def test_a_crew_that_keeps_its_credits_on_paper_pays_from_its_sheets(table):
    await table.aboard(outlaw=8)
    fine = await table.do("outlawcheck", dice="2 7")
    short = await table.press(fine, "Pay now", by=table.player)
    assert short.private and "3,500cr short" in short
    await table.restart()
    assert "Ada and Brann each pay 1,750cr" in await table.press(short, "Paid from sheets", by=table.player)
    crew = await table.crew()
    assert (crew["outlaw"], crew["fines"], short.labels, fine.answers) == (7, [], [], [])


async def test_a_bill_orders_only_what_characters_paid(table):
    await table.aboard(credits="1000")
    await table.do("credits add", amount="600")
    assert bold(await table.do("credits spend", amount="500")) == []
    mistake = await table.entries()
    assert bold(await table.do("credits spend", amount="500")) == ["Ada and Brann each pay 200cr."]
    assert bold(await table.do("undo", entry=mistake)) == ["Ada and Brann each gain 200cr."]


async def test_a_payment_that_would_be_refused_is_unavailable_and_says_why(table):
    await table.aboard(credits="9000", debt=12, outlaw=15)
    await table.do("fine add", amount="500")
    await table.do("outlawcheck", dice="7 2")
    console = await table.tap()
    assert "**Pay at office** is unavailable. The law" in console and "Pay at office" not in console.labels
    assert "Pay bribe" in console.labels
    await table.do("contractor hire", name="Pike", salary="5", loyalty=5)
    payroll = await table.do("debtcheck", dice="10")
    await table.do("debtcheck", dice="12")
    assert not [label for label in (await table.tap()).labels if label.startswith("Pay")]
    assert (await table.choose(payroll, "Pike")).labels == ["Loyalty save"]


async def test_after_a_form_a_shortfall_offers_to_try_again_first(table):
    await table.aboard()
    short = await table.tap("Crew", "Pay a bill", {"amount": "5000"}, by=table.player)
    assert short.labels == ["Try again", "Paid from sheets"]


async def test_a_second_paid_from_sheets_says_that_the_bill_is_settled(table):
    await table.aboard(outlaw=8)
    await table.do("credits add", amount="100")
    fine = await table.do("outlawcheck", dice="2 7")
    first, second = [await table.press(fine, "Pay now", by=who) for who in (table.player, table.second)]
    await table.press(first, "Paid from sheets", by=table.player)
    assert "already settled" in await table.press(second, "Paid from sheets", by=table.second)


async def test_after_a_raise_pay_all_points_to_the_console_where_it_works(table):
    await table.aboard(debt=10, credits="5000")
    await table.do("contractor hire", name="Pike", salary="1000", loyalty=30)
    payroll = await table.do("debtcheck", dice="10")
    await table.do("contractor edit", name="Pike", salary="2000")
    assert "The console has a fresh button" in await table.press(payroll, "Pay all")
    assert "each pay 1,000cr" in await table.tap("Pay all")
