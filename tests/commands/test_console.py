"""The console, and answering what is open on it."""

from tests.helpers.table import text_of


async def test_the_console_is_one_layout_with_each_answer_beside_its_thing(table):
    await table.aboard(credits="500", debt=12, outlaw=3, creditor="Halcyon")
    await table.do("job add", title="Haul ice", worth=2)
    await table.do("fine add", amount="300")
    page = await table.do("crew status")
    assert page.message.flags.components_v2
    assert page.text.splitlines() == [
        "### Tin Widow",
        "-# Creditor: Halcyon",
        "**Debt 12** · 60% to fail `██████░░░░`",
        "**Outlaw 3** · 15% to fail `██░░░░░░░░`",
        "**Fine of 300cr**, a ticket",
        "-# Paying takes an Outlaw Check (15%).",
        "**Job:** Haul ice (worth 2)",
        "**Ada** · Stress 2 · 500cr",
        "**Brann** · Stress 2 · 500cr",
        "-# As of #6",
    ]
    assert page.labels == [
        "Pay at office",
        "Job done (Warden)",
        "Debt Check",
        "Outlaw Check",
        "Crew",
        "Me",
        "Warden",
        "Recap",
    ]


async def test_a_result_opens_a_private_console_that_redraws_itself(table):
    await table.open(outlaw=8)
    copy = await table.press(await table.do("fine add", amount="300"), "Console", by=table.player)
    table.will_roll(20)
    paid = await table.press(copy, "Pay at office", by=table.player)
    assert copy.private and not paid.private and "**Outlaw 7**" in text_of(copy.message)


async def test_a_tapped_public_console_is_redrawn(table):
    await table.open(debt=12)
    page = await table.do("crew status")
    table.will_roll(12)
    await table.press(page, "Debt Check", by=table.player)
    assert "Frozen" in text_of(page.message)


async def test_open_things_answer_in_one_tap(table):
    await table.aboard(credits="2000", debt=15, outlaw=6)
    for name in ("Bo", "Cy"):
        await table.do("contractor hire", name=name, salary="1000", loyalty=0)
    assert "Salary paid: 2,000cr" in await table.press(
        await table.do("debtcheck", dice="10"), "Pay all", by=table.player
    )
    await table.do("debtcheck", dice="15")
    assert "2 of 2 quit" in await table.tap("Roll for all", by=table.player)
    await table.do("reward add", kind="cargo")
    used = await table.tap("Use", by=table.player)
    assert "Only the Warden" in await table.press(used, "Payday", by=table.player)
    assert "Payday: " in await table.press(used, "Payday") and used.answers == []
    await table.do("reward add", kind="lie_low")
    assert "Lie low" in await table.tap("Crew", "Shore Leave", by=table.player)
    assert "Lying low: a class X port" in await table.tap("Lie low", {"class": "X"}, by=table.player)


async def test_permission_is_checked_when_the_button_is_pressed(table):
    await table.open(outlaw=10)
    bribe = await table.do("outlawcheck", dice="6 1")
    await table.do("player remove", user=table.player)
    assert "not in" in await table.press(bribe, "Refuse", by=table.player)


async def test_no_two_buttons_of_the_console_read_the_same(table):
    await table.open(debt=17)
    await table.do("job add", title="Ore run", worth=1)
    assert "Job done (Warden)" in (await table.tap()).labels
    for face in ("8", "8", "6", "6"):
        await table.do("debtcheck", dice=face)
    labels = (await table.tap()).labels
    assert len(set(labels)) == len(labels)
    assert {"Job done · Ore run (Warden)", "Job done · Behest 2 (Warden)", "Name the contractor · 2 (Warden)"} <= set(
        labels
    )


async def test_a_public_answer_that_only_the_warden_may_give_says_so(table):
    await table.open(debt=9, outlaw=15)
    assert (await table.do("outlawcheck", dice="11")).answers == ["Surrender", "Resist arrest", "Escaped (Warden)"]
    await table.do("condition add", kind="frozen")
    assert (await table.do("debt set", value=3)).answers == ["Count as reduced (Warden)"]
