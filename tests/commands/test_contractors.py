"""Hiring, paying and losing contractors."""


async def test_a_payroll_issue_is_settled_contractor_by_contractor(table):
    await table.open(debt=10)
    await table.do("credits add", amount="2,000")
    for name in ("Bo", "Cy"):
        await table.do("contractor hire", name=name, salary="1500", loyalty=30)
    issue = await table.do("debtcheck", dice="10")
    assert "not in" in await table.choose(issue, "Bo", by=table.stranger)
    assert "Bo stays" in await table.press(
        await table.choose(issue, "Bo", by=table.player), "Pay salary", by=table.player
    )
    table.will_roll(30)
    assert "Cy quits" in await table.press(
        await table.choose(issue, "Cy", by=table.player), "Loyalty save", by=table.player
    )
    crew = await table.crew()
    assert (crew["purse"], crew["matters"], len(crew["contractors"])) == (500, [], 1)


async def test_paying_from_sheets_lapses_when_the_payroll_has_changed(table):
    await table.aboard(debt=10)
    await table.do("contractor hire", name="Bo", salary="1000", loyalty=30)
    short = await table.press(await table.do("debtcheck", dice="10"), "Pay all")
    await table.do("contractor edit", name="Bo", salary="9000")
    assert "has risen since" in await table.press(short, "Paid from sheets")


async def test_a_contractor_can_die_or_leave(table):
    await table.open(debt=20)
    for name in ("Parker", "Pike", "Quill", "Rook"):
        await table.do("contractor hire", name=name, salary="5", loyalty=5)
    await table.do("debtcheck", dice="15")
    died = await table.do("contractor dismiss", name="Parker", died=True, reason="The vents")
    assert "**Parker died**" in died and died.answers == []
    assert "Undo #8: Contractor removed" in (await table.tap("Warden")).labels
    await table.tap("Warden", "More", "Remove a character", {"character": "Pike", "fate": "Died"})
    await table.tap("Warden", "More", "Remove a character", {"character": "Quill", "fate": "Left"})
    await table.do("contractor dismiss", name="Rook")
    crew = await table.crew()
    assert crew["contractors"] == crew["matters"] == []
    told = "- Parker died: *The vents*.\n- Pike died.\n- Quill left the crew.\n- The crew let Rook go."
    assert told in await table.tap("Recap")


async def test_a_hire_while_nepotism_waits_asks_which_it_is(table):
    await table.open(debt=12)
    await table.do("debtcheck", dice="6")
    for name, label, left in (("Pike", "No", 1), ("Dimas", "Yes", 0)):
        await table.press(await table.refused("contractor hire", "Nepotism", name=name, salary="5", loyalty=95), label)
        assert len((await table.crew())["matters"]) == left
    assert "but 90–99 always fails" in await table.do("contractor loyalty", name="Dimas", dice="92")
    assert "always" not in await table.do("contractor loyalty", name="Dimas", dice="95")
