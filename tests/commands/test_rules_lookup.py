import re

import pytest

from bot.rules.state.house_rules import HouseRules
from bot.views.words.rulebook import topics


async def test_help_gives_each_person_their_next_step(table):
    assert "ask a server admin" in await table.say("help", by=table.stranger)
    assert "press **Register a crew**" in await table.say("help", by=table.admin)
    await table.open()
    assert "press **Debt Check**" in await table.say("help", by=table.player)
    newcomer = await table.say("help", by=table.stranger)
    assert newcomer.private and "**Add players**" in newcomer and "Jack Shirai" in newcomer
    practice = await table.press(newcomer, "Try a practice roll", by=table.stranger)
    assert practice.private and "against Debt 12" in practice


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


async def test_help_leads_with_the_console_and_needs_no_embed(table):
    await table.open()
    message = (await table.say("help", by=table.player)).message
    assert re.match(r"[^<]*console[^<]*</crew status:\d+>", message.content) and not message.embeds
    assert "`/" not in message.content


async def test_help_and_rules_follow_the_house_rules(table):
    await table.open()
    assert "/debt borrow" in await table.say("help", by=table.player)
    await table.do("houserules", leave_cost=3, stress_floors="7 8 9 10 11", borrowing=False, track_credits=False)
    assert "/debt borrow" not in await table.say("help", by=table.player)
    leave = await table.say("rules", topic="Shore Leave")
    assert "costs 3 Debt, by house rule" in leave and "8, 9, 10 and 11" in leave
    assert "cannot borrow" in await table.say("rules", topic="Debt")
    assert "purse" not in await table.say("rules", topic="credits")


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
