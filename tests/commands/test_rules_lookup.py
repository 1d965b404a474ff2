"""`/rules`."""

import pytest

from bot.rules.state.house_rules import HouseRules
from bot.views.words.rulebook import topics


async def test_rules_mark_what_the_crew_can_roll(table):
    assert "Termination" in await table.say("rules")
    await table.open(debt=12, outlaw=6)
    rules = await table.say("rules")
    marks = "● `12` **Frozen**", "○ `13` **Best Before**", "● `6–10` **Bribe**", "○ `11–15`"
    assert rules.private and all(mark in rules for mark in marks)
    assert "unusual activity" in await table.say("rules", topic="frozen")
    assert "say nothing of" in await table.say("rules", topic="wormhole")


async def test_every_topic_opens(table):
    rules = await table.say("rules")
    for topic, text in topics(HouseRules()).items():
        assert text in await table.say("rules", topic=topic)
    assert "repossession squad" in await table.choose(rules, "Debt table")


async def test_consolidation_brings_every_row_within_reach(table):
    await table.open(debt=17)
    assert "○ `20` **Foreclosure**" in await table.say("rules")
    await table.do("debt set", value=18)
    assert "● `20` **Foreclosure**" in await table.say("rules")


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("advantage", ["With advantage"]),
        ("7", ["Lockdown", "Bribe"]),
        ("outlaw 7", ["Bribe"]),
        ("lock", ["Lockdown", "Lockout"]),
        ("armor", ["Wear and Tear"]),
        ("shore_leave", ["Starting leave"]),
    ],
)
async def test_the_rules_are_searched_by_name_roll_and_text(table, typed, found):
    page = await table.say("rules", topic=typed)
    assert all(words in page for words in found)


async def test_a_plural_finds_its_topic(table):
    assert "office" in await table.say("rules", topic="fines")
    assert "Dividend" in await table.say("rules", topic="vouchers")


async def test_the_rules_know_the_words_of_their_source_in_any_order(table):
    for typed, topic in (("Panic Die", "Checks"), ("significant period", "Debt"), ("transponder new", "Shadow work")):
        assert (await table.say("rules", topic=typed)).text.startswith(f"**{topic}**")


async def test_a_page_is_shown_to_the_table_but_a_private_crews_own_rules_stay_in_its_channels(table, lobby):
    table.channel = table.private_channel("ours", table.warden, table.admin, table.player)
    await table.open()
    await table.submit(await table.say("table edit", table="debt", roll=3), name="Audit")
    at_home = await table.press(await table.say("rules", topic="Debt table"), "Show the table")
    assert not at_home.private and "Audit" in at_home and at_home.labels == [] and "Shown by Warden" in at_home

    mine = await table.say("rules", topic="Debt table", where=lobby)
    outside = await table.press(mine, "Show the table")
    assert "Audit" in mine and not outside.private
    assert "Anxiety" in outside and "Audit" not in outside and "Tin Widow" not in outside
