"""No public message outside a private crew's channels holds a word of its books, whatever people type and tap."""

import random

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.helpers.table import labels_of, text_of

MARK = "Hush"  # in every name and reason of the crew
VIEW, CONNECT = 1 << 10, 1 << 20
TYPED = [
    ("crew status", {}),
    ("crew status", {}),
    ("log", {}),
    ("crew board", {}),
    ("debtcheck", {"reason": MARK}),
    ("outlawcheck", {"secret": True}),
    ("debt add", {"amount": 20}),
    ("job add", {"title": f"{MARK} run", "worth": 1}),
    ("payday", {}),
    ("undo", {}),
    ("houserules", {}),
]


@pytest.mark.parametrize("seed", range(3))
async def test_nothing_is_public_outside_its_channels(table, seed):
    rng, lobby, name = random.Random(seed), table.channel, f"{MARK} Widow"
    home = table.private_channel("home", table.warden, table.player, table.admin)
    bot = table.env.bot.get_guild(table.guild.id).me
    table.env.backend.get_channel(home.id).overwrites.append(Overwrite(bot.id, OverwriteType.MEMBER, allow=VIEW))
    table.env.bot.boards.gap = 0
    await table.open(name, channel=home, debt=9, outlaw=9, creditor=f"{MARK} Holdings")
    await table.do("character add", where=home, name=f"{MARK} Ada", player=table.player, credits="9k")
    shown = []
    for _ in range(40):
        if shown and rng.random() < 0.7:
            who, message = rng.choice(shown[-3:])
            if not (labels := [label for label in labels_of(message) if label != "Chart"]):
                continue
            seen = await table.press(message, rng.choice(labels), by=who)
            if seen.modal:
                continue
        else:
            who, (command, options) = rng.choice((table.warden, table.warden, table.player)), rng.choice(TYPED)
            seen = await table.say(command, by=who, where=lobby, **options, **rng.choice(({}, {"crew": name})))
        shown += [(who, message) for message in (seen.message, seen.source) if message and labels_of(message)]
        assert not [text_of(message) for message in lobby.history() if MARK in text_of(message)]
    assert sum(MARK in text_of(message) for message in home.history()) > 5


async def test_a_console_that_was_posted_elsewhere_stops_when_the_crew_goes_private(table):
    lobby = table.guild.create_text_channel("lobby")
    await table.open()
    await table.do("fine add", amount="500")
    console = await table.do("crew status", where=lobby)
    await table.say("crew edit", channel=table.private_channel("den", table.warden), creditor=MARK)
    paid = await table.press(console, "Pay at office")
    assert paid.private and "I cannot post in" in paid and MARK not in text_of(console.message)


async def test_a_private_crews_recap_is_never_public_elsewhere(table):
    await table.open(channel=(den := table.private_channel("den", table.warden, table.admin, table.player)))
    recap = await table.press(await table.say("crew status", crew="Tin Widow"), "Recap")
    assert recap.private and not table.channel.history()
    await table.do("outlaw add", amount=1, where=den)
    recap = await table.press(await table.say("crew status", crew="Tin Widow"), "Recap")
    at_home = await table.press(await table.do("crew status", where=den), "Recap")
    assert "Show the table" in at_home.labels and "Show the table" not in recap.labels


async def test_play_here_too_says_who_will_read_a_private_crews_books(table):
    await table.open(channel=table.private_channel("den", table.warden, table.admin))
    general = table.private_channel("general", table.warden, table.stranger)
    question = await table.refused("outlaw add", "everyone who can read this channel", amount=1, where=general)
    assert "Play here too" in question.labels
    hidden = table.private_channel("___hidden___", table.warden)
    assert (await table.refused("outlaw add", "give me View Channel", amount=1, where=hidden)).labels == ["Tin Widow"]
    assert "everyone can now read" in await table.do("crew edit", channel=table.channel, crew="Tin Widow")
    assert "now read" not in await table.do("crew edit", channel=table.guild.create_text_channel("lobby"))


async def test_a_crew_in_a_private_channel_is_shown_only_to_those_who_may_see_it(table):
    reader = table.member("Reader")
    home = table.private_channel("quiet", reader, table.warden, table.admin)
    await table.open()
    await table.open("Quiet Ones", channel=home, creditor="Okafor")
    for who, sees in ((table.stranger, False), (reader, True), (table.player, True), (table.admin, True)):
        assert ("Quiet Ones" in await table.suggestions("log", "crew", by=who)) == sees
        status = await table.say("crew status", by=who, crew="Quiet Ones")
        assert status.private and ("Okafor" in status) == sees
        listed = await table.do("crew list", by=who)
        assert "Quiet" not in listed and ("All that I can see" in listed.labels) == sees
    assert "Quiet Ones" in await table.press(await table.do("crew list"), "All")
    assert "Okafor" in await table.do("crew status", by=reader, where=home)
    assert "Tin Widow" in await table.do(
        "crew status", by=table.stranger, where=table.guild.create_text_channel("lobby")
    )


@pytest.mark.parametrize(("kind", "listed"), [("public_thread", True), ("private_thread", False)])
async def test_a_crew_in_a_thread_is_as_public_as_the_thread(table, kind, listed):
    thread = await table.env.bot.get_channel(table.channel.id).create_thread(
        name="scene", type=discord.ChannelType[kind]
    )
    await thread.add_user(discord.Object(table.admin.id))
    await table.env.settle()
    await table.open(channel=table.channel.threads[0])
    assert ("Tin Widow" in await table.say("crew list", by=table.stranger)) == listed


async def test_a_private_crew_plays_only_where_not_everyone_can_read(table, lobby):
    await table.open(channel=table.private_channel("den", table.warden, table.admin))
    for where, offered in ((lobby, False), (table.private_channel("dice", table.warden), True)):
        assert (
            "Play here too"
            in (await table.refused("outlaw add", "No crew plays in this channel", where=where, amount=1)).labels
        ) == offered


async def test_a_public_second_channel_is_outside_once_the_home_is_hidden(table, lobby):
    await table.open(debt=7)
    await table.press(await table.refused("crew board", "No crew plays in this channel", where=lobby), "Play here too")
    table.env.bot.boards.gap = 0
    table.env.backend.set_overwrite(table.channel.id, Overwrite(table.guild.id, OverwriteType.ROLE, deny=1 << 10))
    await table.env.settle()
    assert (await table.say("debt reduce", where=lobby, amount=1, reason="Hush")).private
    assert "Debt" not in await table.say("crew status", by=table.stranger, where=lobby)
    assert not [message for message in lobby.history() if labels_of(message)]


async def test_a_private_crew_is_not_redrawn_onto_a_public_message_by_a_tap(table):
    lobby = table.guild.create_text_channel("lobby")
    await table.open()
    await table.do("fine add", amount="500")
    console = await table.do("crew status", where=lobby)
    await table.say("crew edit", channel=table.private_channel("den", table.warden), creditor="Hush")
    # With no access to the channel, the bot could redraw the console only in its answer to the tap.
    bot = table.env.bot.get_guild(table.guild.id).me
    table.env.backend.get_channel(lobby.id).overwrites.append(Overwrite(bot.id, OverwriteType.MEMBER, deny=VIEW))
    assert (await table.press(console, "Pay at office")).private
    assert "Hush" not in text_of(console.message)


async def test_play_here_too_checks_privacy_again_on_the_press(table):
    await table.open()
    dice = table.guild.create_text_channel("dice")
    question = await table.say("outlaw add", amount=1, where=dice)
    await table.say("crew edit", channel=table.private_channel("den", table.warden))
    assert "plays in private" in await table.press(question, "Play here too")
    assert not dice.history()


async def test_an_admin_outside_a_private_crew_can_still_name_it_and_nobody_else_can(table):
    den, lobby = table.private_channel("den", table.warden), table.guild.create_text_channel("lobby")
    await table.do("crew register", by=table.admin, name="Quiet", warden=table.warden, debt=7)
    assert (await table.say("crew edit", channel=den)).private
    for who, shown in ((table.admin, True), (table.warden, True), (table.stranger, False)):
        seen = await table.say("crew status", by=who, where=lobby, crew="Quiet")
        assert seen.private and ("Debt 7" in seen) is shown
    assert "Debt 7" in await table.do("crew status", where=den)
