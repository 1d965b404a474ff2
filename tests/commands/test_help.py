"""`/help`."""

import re

from tests.helpers.table import labels_of


async def test_help_gives_each_person_their_next_step(table):
    assert "ask a server admin" in await table.say("help", by=table.stranger)
    assert "press **Register a crew**" in await table.say("help", by=table.admin)
    await table.open()
    assert "press **Debt Check**" in await table.say("help", by=table.player)
    newcomer = await table.say("help", by=table.stranger)
    assert newcomer.private and "**Add players**" in newcomer and "Jack Shirai" in newcomer
    practice = await table.press(newcomer, "Try a practice roll", by=table.stranger)
    assert practice.private and "against Debt 12" in practice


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


async def test_after_setup_a_stranger_is_told_which_role_may_register(table):
    role = table.guild.create_role("Wardens")
    await table.say("setup", by=table.admin, warden_role=role)
    for command, options in (("help", {}), ("crew register", {"name": "A"}), ("crew list", {}), ("log", {})):
        assert f"<@&{role.id}>" in await table.say(command, by=table.stranger, **options)


async def test_help_is_shown_to_the_table_once_and_says_nothing_of_its_reader(table):
    await table.open()
    mine = await table.say("help")
    shown = await table.press(mine, "Show the table")
    assert not shown.private and shown.text.startswith("**Debt** is what your crew owes")
    assert shown.labels == ["Try a practice roll"] and "Tin Widow" not in shown and "Shown by Warden" in shown
    assert "Show the table" not in labels_of(mine.message)


async def test_outlaws_are_sent_to_the_check_that_they_can_fail_and_a_stranger_to_a_warden(table):
    await table.open(outlaw=13)
    assert "press **Outlaw Check**" in await table.say("help", by=table.player)
    await table.open("Gannet")
    assert "Gannet and Tin Widow play here. To join one" in await table.say("help", by=table.stranger)
