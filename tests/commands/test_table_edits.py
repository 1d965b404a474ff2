"""`/table edit` and `/table reset`."""


async def test_an_edited_row_is_followed_everywhere_and_the_log_keeps_what_it_said(table):
    await table.open(debt=5)
    await table.refused("table edit", "Only the Warden", by=table.player, table="debt", roll=5)
    form = await table.say("table edit", table="debt", roll=5)
    await table.restart()
    await table.submit(form, name="Audit", text="We <b>counted</b> $5.", effect="Behest")
    assert "worth 1" in await table.do("debtcheck", dice="5") and "**Job:** Audit (worth 1)" in await table.do(
        "crew status"
    )
    for command in ("rules", "odds", "houserules"):
        assert "Audit" in await table.say(command)
    assert "| 5 | **Audit** | We &lt;b&gt;counted&lt;/b&gt; &#36;5. |" in (await table.file(format="markdown")).decode()
    await table.do("table reset", table="debt")
    assert "Wear and Tear" in await table.do("debtcheck", dice="5")
    assert "counted" in await table.choose(await table.do("log"), "Debt Check (Audit)")


async def test_tables_of_the_longest_rows_fit(table):
    await table.open(debt=19, outlaw=19)
    for track, rolls in (("debt", range(1, 21)), ("outlaw", (1, 6, 11, 16, 20))):
        for roll in rolls:
            form = await table.say("table edit", table=track, roll=roll)
            await table.submit(form, name=f"{track}{roll}x".ljust(60, "_"), text="*" * 400, effect="None")
    exact = await table.press(await table.say("odds"), "Exact odds")
    for first in (
        exact,
        await table.say("rules"),
        await table.say("rules", topic="Debt table"),
        await table.say("houserules"),
    ):
        text = "".join(page.text for page in await table.pages(first))
        assert all(f"debt{roll}x" in text for roll in range(1, 21))


async def test_prose_notes_a_row_that_the_crew_has_changed_and_a_row_goes_by_all_its_faces(table):
    await table.open()
    edited = await table.submit(await table.say("table edit", table="outlaw", roll=7), name="Toll", effect="None")
    assert "Rows 6–10" in edited and "Outlaw 6–10: Toll" in await table.do("houserules")
    assert "differs: 6–10 is **Toll** in place of Bribe, with no effect" in await table.say("rules", topic="Outlaw")
    assert "differs" not in await table.say("rules", topic="Shore Leave")


async def test_a_table_edit_and_its_reset_are_each_told_once(table):
    await table.open()
    await table.submit(await table.say("table edit", table="debt", roll=1), name="First", text="T")
    second = await table.submit(await table.say("table edit", table="debt", roll=2), name="Second", text="T")
    assert "Row 2 of the Debt table: Second" in second and "First" not in second
    reset = await table.do("table reset", table="debt", roll=1)
    assert "Row 1 of the Debt table: no longer First" in reset and "Second" not in reset


async def test_two_forms_for_one_row_each_change_only_their_own_part(table):
    await table.open()
    first, second = [await table.say("table edit", table="debt", roll=3) for _ in range(2)]
    assert first.modal["custom_id"] != second.modal["custom_id"]
    await table.submit(first, name="Cold Sweat", effect="None")
    refused = await table.submit(second, text=" ")
    await table.submit(await table.press(refused, "Try again"), text="We know where you sleep.")
    (row,) = (await table.crew())["table_edits"]
    assert (row["name"], row["text"], row.get("effect")) == ("Cold Sweat", "We know where you sleep.", None)


async def test_resetting_several_rows_at_once_asks_first(table):
    await table.open()
    for roll in (1, 3):
        await table.submit(await table.say("table edit", table="debt", roll=roll), name="Audit")
    question = await table.refused("table reset", "2 rewritten rows of the Debt table (1, 3)", table="debt")
    await table.press(question, "Reset all")
    assert (await table.crew())["table_edits"] == []
