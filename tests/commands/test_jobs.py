"""Ending jobs."""

import json

import pytest

from tests.helpers.table import parts


async def last_job(table, by=None):
    (line,) = [line for line in (await table.tap("Warden", by=by)).text.splitlines() if "job" in line]
    return line


async def test_dropping_the_creditors_job_offers_the_check(table):
    await table.open(debt=8)
    await table.do("debtcheck", dice="8")
    dropped = await table.do("job drop", job="behest")
    assert (await table.press(dropped, "Roll Debt Check", by=table.stranger)).private
    assert "against Debt 8" in await table.press(dropped, "Roll Debt Check", by=table.player)


async def test_the_card_says_when_the_crew_last_finished_a_job(table):
    await table.open(debt=9)
    await table.do("payday")
    assert "No finished job" in await last_job(table)
    first = int(table.services.clock.now)
    await table.do("job pay", worth=0)
    table.services.clock.now += 1000
    await table.do("job shadow", reward="cargo")
    second = await table.entries()
    await table.do("outlaw add", amount=1)
    assert f"<t:{first + 1000}:R>" in await last_job(table)
    await table.do("undo", entry=second)
    assert f"<t:{first}:R>" in await last_job(table)

    export = await table.export()
    undated = {**export, "log": [{**entry, "at": None} for entry in export["log"]]}
    await table.do("undo")
    assert f"<t:{first + 1000}:R>" in await last_job(table)
    for name, file, wanted in (("Copy", export, f"<t:{first}:R>"), ("Undated", undated, f"in #{second - 1}.")):
        table.channel = table.guild.create_text_channel(name.lower())
        await table.say("crew import", by=table.admin, name=name, file=("a.json", json.dumps(file).encode()))
        assert wanted in await last_job(table, by=table.admin)


@pytest.mark.parametrize(
    ("debt", "outlaw", "options", "is_shadow_work"),
    [
        (0, 5, {}, True),
        (0, 4, {}, False),
        (1, 13, {}, False),
        (0, 13, {"shadow": False}, False),
        (9, 0, {"shadow": True}, True),
    ],
)
async def test_a_job_is_shadow_work_for_outlaws_unless_the_warden_says(table, debt, outlaw, options, is_shadow_work):
    await table.open(debt=debt, outlaw=outlaw)
    await table.do("job add", title="Heist", worth=2, **options)
    assert (await table.crew())["jobs"][0]["shadow"] == is_shadow_work
    await table.do("job edit", job="Heist", shadow=not is_shadow_work)
    assert (await table.crew())["jobs"][0]["shadow"] != is_shadow_work


async def test_shadow_work_is_paid_in_debt_only_once_the_warden_says_so(table):
    await table.open(debt=9)
    await table.do("job add", title="Heist", worth=2, shadow=True)
    question = await table.refused("job pay", "is shadow work", job="Heist")
    assert "Debt 9 → 7" in await table.press(question, "Pay in Debt")


async def test_a_failed_job_pays_nothing_and_is_told_and_counted_as_failed(table):
    await table.aboard(debt=14)
    await table.do("debtcheck", dice="14")
    await table.do("job add", title="Heist", worth=2)
    failed = await table.tap(
        "Warden", "End a job", {"job": "Heist", "paid_in": "Failed", "note": "The vault was empty"}
    )
    assert "The vault was empty" in failed and "Chaperone" in failed
    crew = await table.crew()
    assert (crew["debt"], crew["jobs"], crew["conditions"], await table.each("credits")) == (14, [], [], [0, 0])
    assert "The crew failed Heist" in await table.tap("Recap")
    statement = await table.tap("Crew", "Statement")
    assert "No jobs finished · 1 job failed" in statement


async def test_failing_the_creditors_job_offers_the_check_that_dropping_it_does(table):
    await table.open(debt=9)
    await table.do("debtcheck", dice="8")
    failed = await table.do("job drop", job="Behest", failed=True, reason="Sunk")
    assert "Sunk" in failed and failed.answers == ["Roll Debt Check"]


async def test_the_wardens_own_agent_and_contractor_need_no_suggestion(table):
    await table.open(debt=14)
    form = await table.press(await table.do("debtcheck", dice="14"), "Name the agent (Warden)")
    assert not [part for part in parts(form.modal) if part.get("value")]
    assert "> Hums" in await table.submit(form, name="Ms. Obi", habit="Hums")
    hired = await table.tap("Warden", "More", "Hire a", {"name": "Bo", "salary": "5", "loyalty": "5", "flaw": "Snores"})
    assert "> Snores" in hired
    assert "> Bites" in await table.do("contractor edit", name="Bo", flaw="Bites")
