"""Checks that guard privacy or money, each shown by what a user would see without it."""

import sqlite3
from contextlib import closing

import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.service.transfer import exports
from bot.service.use_cases import channels
from bot.views import crews
from tests.helpers.table import text_of

pytestmark = pytest.mark.sqlite_only

VIEW = 1 << 10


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


async def test_erasure_finds_a_person_inside_a_waiting_play_here_too(table, url):
    await table.open()
    question = await table.say("player add", user=table.stranger, where=table.guild.create_text_channel("dice"))
    assert "Play here too" in question.labels
    await table.press(await table.say("privacy", by=table.stranger), "Erase", by=table.stranger)
    with closing(sqlite3.connect(url.database)) as connection:
        assert str(table.stranger.id) not in "".join(connection.iterdump())


async def test_play_here_too_checks_privacy_again_on_the_press(table):
    await table.open()
    dice = table.guild.create_text_channel("dice")
    question = await table.say("outlaw add", amount=1, where=dice)
    await table.say("crew edit", channel=table.private_channel("den", table.warden))
    assert "plays in private" in await table.press(question, "Play here too")
    assert not dice.history()


async def test_play_here_too_checks_the_limit_of_channels_again_on_the_press(table, monkeypatch):
    monkeypatch.setattr(channels, "MAX_CHANNELS", 2)
    await table.open()
    first, second = [
        await table.say("outlaw add", amount=1, where=table.guild.create_text_channel(name)) for name in "ab"
    ]
    await table.press(first, "Play here too")
    assert "at most 2 channels" in await table.press(second, "Play here too")
    assert (await table.crew())["outlaw"] == 1


@pytest.mark.parametrize("answer", ["Split 3 ways", "Roster only"])
async def test_an_answer_applies_only_to_those_who_were_asked_about(table, answer):
    await table.aboard()
    await table.do("player add", user=table.stranger)
    question = await table.refused("payday", "Stranger", dice="3 3")
    await table.do("player remove", user=table.stranger)
    await table.do("player add", user=table.member("Kestrel"))
    assert "Who shares has changed" in await table.press(question, answer)
    await table.refused("payday", "Kestrel")


@pytest.mark.parametrize("was_away", [True, False])
async def test_a_take_back_reaches_a_sheet_that_final_notice_spared(table, was_away):
    await table.aboard(debt=17)
    await table.do("player add", user=table.stranger)
    await table.press(await table.say("payday", dice="3 3"), "Split 3 ways")
    payday = await table.entries()
    if was_away:
        await table.tap("Me", "Away", by=table.stranger)
    await table.do("debtcheck", dice="16")
    assert ("**Stranger takes 2,000cr off.**" in await table.do("undo", entry=payday)) == was_away


@pytest.mark.parametrize(
    ("face", "mended", "broken"),
    [
        ("5", "That piece of armor is not broken after all", "highest AP breaks"),
        ("9", "most-used item is not broken after all", "most-used item breaks"),
        ("13", "consumables have not expired after all", "consumables expire"),
    ],
)
async def test_a_rewind_gives_a_gear_rows_order(table, face, mended, broken):
    await table.aboard(debt=13)
    await table.do("debtcheck", dice=face)
    assert mended in await table.do("undo")
    assert broken in await table.do("redo")


@pytest.mark.parametrize(
    ("entries", "is_small_enough", "warning"),
    [(200_000, True, None), (200_001, True, "limit of 200,000 log entries"), (5, False, "limit of size")],
)
def test_an_export_that_could_not_be_imported_says_so(entries, is_small_enough, warning):
    said = crews.export("Tin Widow", entries, "json", exports.Packed(b"{}", "", importable=is_small_enough)).text
    assert warning in said and "cannot be imported" in said if warning else "reads it, in any server" in said
