"""Words that were once untrue or misleading in play."""


async def in_two_crews(table):
    for name in ("One", "Two"):
        await table.open(name, channel=table.guild.create_text_channel(name.lower()))
        await table.do("houserules", leave_cost=7, crew=name)
        await table.submit(await table.say("table edit", table="debt", roll=1, crew=name), name=f"Junk {name}")


async def test_someone_in_two_crews_is_asked_whose_rules_and_is_suggested_both(table):
    await in_two_crews(table)
    question = await table.choose(await table.say("help", by=table.player), "Shore Leave", by=table.player)
    assert "costs 7 Debt" in await table.press(question, "Two", by=table.player)
    assert list(await table.suggestions("rules", "topic", "junk", by=table.player)) == ["Junk One", "Junk Two"]
    assert list(await table.suggestions("rules", "topic", "divid", by=table.stranger)) == ["Dividend"]


async def test_the_rules_know_the_words_of_their_source_in_any_order(table):
    for typed, topic in (("Panic Die", "Checks"), ("significant period", "Debt"), ("transponder new", "Shadow work")):
        assert (await table.say("rules", topic=typed)).text.startswith(f"**{topic}**")


async def test_a_creditor_who_has_sold_the_debt_signs_nothing_more(table):
    await table.open(debt=18, creditor="Halcyon")
    assert (await table.do("debtcheck", dice="18 3")).text.count("— Halcyon") == 1
    assert "Halcyon" not in await table.do("debtcheck", dice="3")
    chart = await table.do("crew chart")
    assert "Consolidation then Anxiety" in chart.message.attachments[0].description


async def test_a_hire_while_nepotism_waits_asks_which_it_is(table):
    await table.open(debt=12)
    await table.do("debtcheck", dice="6")
    for name, label, left in (("Pike", "No", 1), ("Dimas", "Yes", 0)):
        await table.press(await table.refused("contractor hire", "Nepotism", name=name, salary="5", loyalty=95), label)
        assert len((await table.crew())["matters"]) == left
    assert "but 90–99 always fails" in await table.do("contractor loyalty", name="Dimas", dice="92")
    assert "always" not in await table.do("contractor loyalty", name="Dimas", dice="95")


async def test_the_story_tells_a_correction_unless_it_was_undone(table):
    await table.open()
    await table.do("character add", name="Vasqeuz")
    await table.do("character edit", name="Vasqeuz", new_name="Vasquez")
    await table.do("character edit", name="Vasquez", stress=5)
    await table.do("job add", title="Heist", worth=4)
    await table.do("job edit", job="Heist", worth=7)
    await table.do("contractor hire", name="Pike", salary="5", loyalty=5)
    await table.do("contractor edit", name="Pike", salary="50")
    await table.do("contractor edit", name="Pike", new_name="Never")
    await table.do("undo")
    for text in ((await table.tap("Recap")).text, (await table.file(format="markdown")).decode()):
        assert "- Vasqeuz was renamed Vasquez.\n- A job came up, worth 4: Heist.\n" in text
        assert "Heist was revalued from 4 to 7." in text and "Pike was given a new salary of 50cr a month." in text
        assert "Never" not in text


async def test_a_claim_is_called_a_claim(table):
    await table.open()
    await table.do("character add", name="Cole")
    assert (await table.tap("Me", "Claim Cole", by=table.player)).text.startswith("**Character claimed: Cole**")


async def test_replaced_says_that_it_clears_everyones_items(table):
    await table.open(debt=9)
    assert "clears everyone's items" in await table.do("debtcheck", dice="9")
    assert "clears everyone's items" in await table.tap()


async def test_leave_at_another_port_is_reminded_of_the_lockout(table):
    await table.open(debt=9)
    await table.do("condition add", kind="lockout", note="Karst Dock")
    assert "Barred from Karst Dock until Debt is 0." in await table.do(
        "shoreleave start", port="Karst", **{"class": "X"}
    )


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


async def test_a_demand_for_credits_under_frozen_says_that_it_cannot_be_paid(table):
    await table.open(debt=12, outlaw=9)
    await table.do("contractor hire", name="Pike", salary="5", loyalty=5)
    await table.do("debtcheck", dice="12")
    for command, dice in (("debtcheck", "10"), ("outlawcheck", "1 1"), ("outlawcheck", "6 1")):
        assert "⚠️ **Frozen.**" in await table.do(command, dice=dice)


async def test_an_edit_that_also_renames_uses_the_new_name(table):
    await table.open()
    await table.do("job add", title="Hual", worth=1)
    assert "Haul is now worth 3" in await table.do("job edit", job="Hual", title="Haul", worth=3)
    await table.do("contractor hire", name="Luu", salary="5", loyalty=5)
    assert "\nLu: Salary" in await table.do("contractor edit", name="Luu", new_name="Lu", salary="9")
