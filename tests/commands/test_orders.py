"""The bold lines of an undo, for tables that keep some or all of it on paper."""

import re


def bold(seen):
    return re.findall(r"\*\*(.+?\.)\*\*", seen.text.partition("\n")[2])


async def test_a_bill_orders_only_what_characters_paid(table):
    await table.aboard(credits="1000")
    await table.do("credits add", amount="600")
    assert bold(await table.do("credits spend", amount="500")) == []
    mistake = await table.entries()
    assert bold(await table.do("credits spend", amount="500")) == ["Ada and Brann each pay 200cr."]
    assert bold(await table.do("undo", entry=mistake)) == ["Ada and Brann each gain 200cr."]


async def test_undo_names_who_moved_and_speaks_to_players_off_the_roster_only_if_there_are_any(table):
    await table.aboard(debt=5)
    await table.do("debtcheck", dice="3")
    mistake = await table.entries()
    await table.do("character add", name="Cole")
    assert bold(await table.do("undo", entry=mistake)) == ["Ada and Brann each take 1 Stress off."]
    await table.do("player add", user=table.member("Kestrel"))
    assert bold(await table.do("undo")) == [
        "Ada and Brann each gain 1 Stress.",
        "Anyone not on the roster who took that 1 Stress off puts it back.",
    ]


async def test_undoing_a_correction_gives_the_value(table):
    await table.aboard(credits="700")
    assert bold(await table.do("credits set", amount="7000", character="Ada")) == []
    assert bold(await table.do("undo")) == ["Ada has 700cr."]


async def test_with_no_roster_a_bill_that_the_purse_now_pays_comes_back_to_the_sheets(table):
    await table.open()
    await table.do("credits add", amount="900")
    await table.do("credits spend", amount="900")
    mistake = await table.entries()
    assert bold(await table.do("credits spend", amount="200")) == ["Between you, take 200cr off your sheets."]
    assert bold(await table.do("undo", entry=mistake)) == ["Between you, put 200cr on your sheets."]
    assert (await table.crew())["purse"] == 700
    assert bold(await table.do("undo")) == ["Between you, take 200cr off your sheets."]


async def test_with_no_roster_a_payday_that_was_seized_since_is_not_taken_off_again(table):
    await table.open(debt=16)
    await table.do("payday", dice="5 5")
    mistake = await table.entries()
    assert bold(await table.do("undo")) == ["Take your shares of the 10,000cr back off your sheets."]
    await table.do("redo")
    await table.do("debtcheck", dice="16")
    assert bold(await table.do("undo", entry=mistake)) == []


async def test_untracked_credits_are_ordered_back_by_name(table):
    await table.aboard()
    await table.do("houserules", track_credits=False)
    await table.do("payday", dice="1 1")
    assert bold(await table.do("undo")) == ["Ada and Brann each take 1,000cr back off their sheet."]


async def test_a_stat_that_a_later_result_would_have_spared_is_restored(table):
    await table.aboard(debt=5)
    await table.do("character edit", name="Ada", stress=19)
    await table.do("debtcheck", dice="3")
    mistake = await table.entries()
    await table.do("debtcheck", dice="3")
    assert bold(await table.do("undo", entry=mistake)) == [
        "Brann takes 1 Stress off.",
        "Ada restores 1 to the lowered Stat or Save.",
    ]
    assert "Ada loses 1 from a relevant Stat or Save." in bold(await table.do("undo"))
