"""Which crew a command reaches."""

import json

import discord
import pytest

from tests.helpers.table import Table, stored_message


async def in_two_crews(table):
    for name in ("One", "Two"):
        await table.open(name, channel=table.guild.create_text_channel(name.lower()))
        await table.do("houserules", leave_cost=7, crew=name)
        await table.submit(await table.say("table edit", table="debt", roll=1, crew=name), name=f"Junk {name}")


async def test_two_crews_are_offered_by_name_and_the_action_carries_on(table):
    await table.open(debt=11)
    await table.open("Gannet", debt=11)
    question = await table.refused("debt add", "Which crew?", amount=1, dice="12", reason="Hull")
    assert question.labels == ["Gannet", "Tin Widow"]
    await table.restart()
    result = await table.press(question, "Gannet")
    assert all(words in result for words in ("Gannet", "Frozen", "Hull")) and question.labels == []
    assert [(await table.crew(name))["debt"] for name in ("Gannet", "Tin Widow")] == [12, 11]


@pytest.mark.parametrize(
    ("command", "options", "shown"),
    [
        ("crew status", {}, "### Gannet"),
        ("log", {}, "Crew registered"),
        ("crew export", {}, "Export of Gannet"),
        ("debtcheck", {"secret": True}, "until you reveal"),
        ("table edit", {"table": "debt", "roll": 3}, "For Gannet"),
        ("crew retire", {}, "Crew retired"),
        ("character add", {"name": "Oda", "credits": "3.000"}, "ambiguous"),
    ],
)
async def test_any_command_can_be_asked_which_crew(table, command, options, shown):
    await table.open()
    await table.open("Gannet")
    assert shown in await table.press(await table.refused(command, "Which crew?", **options), "Gannet")


async def test_a_home_channel_never_reaches_another_channels_crew(table):
    await table.open(debt=9)
    await table.open("Lark", debt=9, channel=table.guild.create_text_channel("lark"))
    await table.do("crew retire")
    lark = await table.export("Lark")
    for command, options in (("debt reduce", {"amount": 3}), ("crew retire", {}), ("crew board", {})):
        await table.refused(command, "**Tin Widow** is retired", **options)
    assert json.loads(await table.file())["crew"]["name"] == "Tin Widow"
    assert (await table.say("crew delete", by=table.admin)).modal["title"] == "Delete Tin Widow"
    assert await table.export("Lark") == lark
    await table.open("Successor")
    assert "Successor" in await table.do("crew status")
    assert "Tin Widow" in await table.do("crew restore")


async def test_a_crew_is_found_without_its_accents_unless_that_could_be_two(table):
    await table.open("São Brás")
    assert "São Brás" in await table.do("crew status", crew="sao bras")
    await table.open("Sáo-Bras")
    assert (await table.say("crew status", crew="sao bras")).labels == ["Sáo-Bras", "São Brás"]


async def test_which_crew(table):
    elsewhere, lobby = table.guild.create_text_channel("elsewhere"), table.guild.create_text_channel("lobby")
    await table.open()
    assert "Tin Widow" in await table.do("crew status", by=table.stranger, where=lobby)
    await table.do("crew register", by=table.admin, name="Far", warden=table.stranger, channel=elsewhere)
    assert "Far" in await table.do("crew status", by=table.player, where=elsewhere)
    assert "Tin Widow" in await table.do("crew status", by=table.player, where=lobby)
    await table.refused("crew status", "Which crew?", by=table.admin, where=lobby)
    await table.do("crew edit", by=table.stranger, crew="far", channel=table.channel)
    assert "Far" in await table.do("crew status", by=table.stranger)
    await table.do("player add", by=table.stranger, user=table.player)
    await table.refused("debtcheck", "Which crew?", by=table.player)
    await table.refused("debtcheck", "No crew here is called", crew="Nostromo")


async def test_a_thread_uses_its_own_crew_then_its_parents(table):
    await table.open()
    await table.open("Other", channel=table.guild.create_text_channel("other"))
    await table.env.bot.get_channel(table.channel.id).create_thread(
        name="scene", type=discord.ChannelType.public_thread
    )
    await table.env.settle()
    (thread,) = table.channel.threads
    assert "Tin Widow" in await table.do("crew status", where=thread)
    await table.do("crew edit", crew="Other", channel=thread)
    assert "Other" in await table.do("crew status", where=thread)


async def test_nothing_crosses_between_servers(table):
    await table.open(debt=5)
    abroad = Table(table.env, table.services)
    assert "No crew here" in await abroad.say("debt reduce", by=abroad.admin, crew="Tin Widow", amount=1)
    assert await abroad.suggestions("crew status", "crew") == {}
    await abroad.open(debt=9)
    assert [(await each.crew())["debt"] for each in (table, abroad)] == [5, 9]


async def test_in_a_shared_channel_ones_own_crew_comes_first_and_the_rules_ask(table, lobby):
    await table.open(creditor="Halcyon")
    await table.open("Gannet")
    assert "Gannet" in await table.press(
        await table.say("rules", by=table.player, topic="Frozen"), "Gannet", by=table.player
    )
    await table.do("crew register", by=table.admin, name="Strangers", where=table.guild.create_text_channel("theirs"))
    for by, where in ((table.player, table.channel), (table.player, lobby)):
        assert "fits: Gannet and Tin Widow." in await table.say("help", by=by, where=where)
    await table.do("player remove", user=table.player, crew="Gannet")
    await table.do("crew retire", crew="Tin Widow")
    assert "Halcyon" in await table.do("crew status", by=table.player)


async def test_someone_in_two_crews_is_asked_whose_rules_and_is_suggested_both(table):
    await in_two_crews(table)
    question = await table.choose(await table.say("help", by=table.player), "Shore Leave", by=table.player)
    assert "costs 7 Debt" in await table.press(question, "Two", by=table.player)
    assert list(await table.suggestions("rules", "topic", "junk", by=table.player)) == ["Junk One", "Junk Two"]
    assert list(await table.suggestions("rules", "topic", "divid", by=table.stranger)) == ["Dividend"]


async def test_with_two_crews_a_page_is_asked_for_once_and_typing_reaches_the_crew_that_was_named(table):
    await table.open()
    await table.open("Gannet")
    question = await table.say("log")
    buttons = stored_message(table, question).components
    assert not (await table.press(question, "Gannet")).private
    stored_message(table, question).components = buttons  # as on a phone that has yet to redraw it
    assert "already been answered" in await table.press(question, "Gannet")

    await table.do("job add", title="Tow", worth=1, crew="Gannet")
    assert len(await table.suggestions("job drop", "job", crew="Gannet")) == 1
    refused = await table.submit(await table.say("table edit", table="debt", roll=3, crew="Gannet"), text=" ")
    assert "For Gannet" in await table.press(refused, "Try again")
