"""A price is shown before the last tap, and no tap takes more."""

import pytest


@pytest.mark.parametrize(
    ("command", "options", "price"),
    [
        ("fine add", {"amount": "300"}, "takes an Outlaw Check"),
        ("debtcheck", {"dice": "10"}, "2,400cr"),
        ("shoreleave start", {"class": "B"}, "takes a Debt Check"),
        ("outlawcheck", {"dice": "2 1"}, "Outlaw Check"),
        ("outlawcheck", {"dice": "6 1"}, "Refus"),
        ("outlawcheck", {"dice": "11"}, "Resisting adds 1 Outlaw"),
        ("debtcheck", {"dice": "15"}, "Loyalty save"),
    ],
)
async def test_a_price_stands_beside_its_button_on_the_result_and_the_console(table, command, options, price):
    await table.aboard(debt=15, outlaw=15)
    for name, salary in (("Bohdan", "1100"), ("Cyrus", "1300")):
        await table.do("contractor hire", name=name, salary=salary, loyalty=0)
    assert price in await table.do(command, **options)
    assert price in await table.do("crew status")


async def test_pay_all_never_takes_more_than_it_showed_but_may_take_less(table):
    await table.aboard(credits="5000", debt=15)
    for name in ("Bohdan", "Cyrus"):
        await table.do("contractor hire", name=name, salary="1000", loyalty=0)
    payroll = await table.do("debtcheck", dice="10")
    await table.do("contractor edit", name="Cyrus", salary="8000")
    assert "A salary has risen" in await table.press(payroll, "Pay all")
    await table.do("contractor dismiss", name="Cyrus")
    await table.press(payroll, "Pay all")
    assert await table.each("credits") == [4500, 4500]


@pytest.mark.parametrize("path", [["Job done"], ["Warden", "End a job"]])
async def test_a_job_is_not_ended_at_a_worth_that_was_not_shown(table, path):
    await table.open(debt=10)
    await table.do("job add", title="Tow", worth=1)
    seen = await table.tap(*path[:-1]) if len(path) == 1 else await table.tap(*path)
    await table.do("job edit", job="Tow", worth=6)
    assert "changed since" in await (table.submit(seen, job="Tow") if seen.modal else table.press(seen, "Job done"))
    await table.tap("Job done")
    assert (await table.crew())["debt"] == 4


async def test_at_outlaw_20_the_price_of_more_is_shown_first(table):
    await table.open(outlaw=19)
    form = await table.tap("Warden", "Add Outlaw")
    await table.do("outlaw set", value=20)
    assert "Try again" in (await table.submit(form, amount="1")).labels
    assert "resisting fails another Outlaw Check" in await table.do("outlawcheck", dice="12")
