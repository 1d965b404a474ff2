"""Ending jobs."""

import json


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
