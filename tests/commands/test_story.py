"""Taking back one entry, and the big moments."""

import re

from bot.service.use_cases import take_back
from tests.helpers.table import labels_of


async def test_one_entry_is_taken_back_once_and_that_can_be_undone(table):
    await table.aboard(debt=12)
    await table.do("debtcheck", dice="12")
    await table.do("job pay", worth=4, dice="5 5")
    mistake = await table.entries()
    await table.do("debt add", amount=1, dice="8")
    before = await table.crew()
    taken = await table.do("undo", entry=mistake)
    assert "Ada and Brann each take 5,000cr off" in taken
    crew = await table.crew()
    assert (crew["debt"], len(crew["jobs"]), crew["conditions"][0]["kind"]) == (13, 1, "frozen")
    assert re.search(rf"#{mistake}\*\* ~~The crew finished .*~~ · undone", (await table.do("log")).text)
    await table.refused("undo", "already undone", entry=mistake)
    await table.refused("undo", "itself an undo", entry=mistake + 2)
    assert "Ada and Brann each gain 5,000cr" in await table.do("undo")
    assert await table.crew() == before and f"**#{mistake}** The crew finished" in await table.do("log")
    await table.do("redo")
    assert await table.crew() == crew
    await table.refused("undo", "already undone", entry=mistake)


async def test_what_cannot_be_taken_back_says_why(table, monkeypatch):
    await table.open(debt=12)
    await table.do("debt reduce", amount=1)
    await table.do("debt add", amount=9, dice="1")
    await table.do("crew import", by=table.admin, file=("a.json", await table.file()), name="Copy")
    refusal = await table.refused("undo", "never passes 20", entry=3)
    assert all(words in refusal for words in ("#4 (Debt added) depends", "never passes 20", "Take back #4 first"))
    await table.refused("undo", "not registration", entry=1)
    await table.refused("undo", "no entry #99", entry=99)
    await table.refused("undo", "imported", by=table.admin, entry=3, crew="Copy")
    await table.do("undo")
    monkeypatch.setattr(take_back, "REACH", 1)
    await table.refused("undo", "Only the last 1 ", entry=3)
    monkeypatch.setattr(take_back, "REACH", 2)
    assert "Debt 11 → 12" in await table.do("undo", entry=3)  # the gain is undone, so it no longer stands in the way


async def test_take_back_is_offered_to_the_warden_on_an_entry(table):
    await table.aboard(debt=12)
    await table.do("debtcheck", dice="3")
    await table.tap("Me", "Stress +1", by=table.player)
    log = await table.do("log")
    assert "Take back" not in (await table.choose(log, "Anxiety", by=table.player)).labels
    assert "Take back" not in (await table.choose(log, "Stress")).labels
    entry = await table.choose(log, "Anxiety")
    assert "Ada and Brann each take 1 Stress off" in await table.press(entry, "Take back")
    assert await table.each("stress") == [3, 2] and "Take back" not in labels_of(entry.message)


async def test_a_death_offers_a_new_character(table):
    await table.aboard()
    death = await table.press(await table.refused("character remove", "What became of", name="Ada"), "Died")
    await table.submit(
        await table.press(death, "Add my character", by=table.player), table.player, name="Cole", credits="100"
    )
    assert "Cole" in await table.tap("Me", by=table.player)
    assert (
        "Add my character"
        not in (
            await table.press(await table.refused("character remove", "What became of", name="Brann"), "Left")
        ).labels
    )


async def test_a_letter_is_not_repeated_after_an_undo_or_a_restart(table):
    await table.open(debt=12, creditor="Halcyon")
    letters = []
    for _ in range(3):
        letters.append((await table.do("debtcheck", dice="3")).message.embeds[0].description)
        await table.do("undo")
        await table.restart()
    assert len(set(letters)) == 3 and all("— Halcyon" in letter for letter in letters)


async def test_a_table_edit_and_its_reset_are_each_told_once(table):
    await table.open()
    await table.submit(await table.say("table edit", table="debt", roll=1), name="First", text="T")
    second = await table.submit(await table.say("table edit", table="debt", roll=2), name="Second", text="T")
    assert "Row 2 of the Debt table: Second" in second and "First" not in second
    reset = await table.do("table reset", table="debt", roll=1)
    assert "Row 1 of the Debt table: no longer First" in reset and "Second" not in reset
