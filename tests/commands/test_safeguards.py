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

VIEW = 1 << 10


@pytest.fixture
def empty_url(sqlite_url):
    return sqlite_url


async def test_a_private_crew_is_not_redrawn_onto_a_public_message_by_a_tap(t):
    lobby = t.guild.create_text_channel("lobby")
    await t.open()
    await t.do("fine add", amount="500")
    console = await t.do("crew status", where=lobby)
    await t.say("crew edit", channel=t.private_channel("den", t.warden), creditor="Hush")
    # With no access to the channel, the bot could redraw the console only in its answer to the tap.
    bot = t.env.bot.get_guild(t.guild.id).me
    t.env.backend.get_channel(lobby.id).overwrites.append(Overwrite(bot.id, OverwriteType.MEMBER, deny=VIEW))
    assert (await t.press(console, "Pay at office")).private
    assert "Hush" not in text_of(console.message)


async def test_erasure_finds_a_person_inside_a_waiting_play_here_too(t, url):
    await t.open()
    question = await t.say("player add", user=t.stranger, where=t.guild.create_text_channel("dice"))
    assert "Play here too" in question.labels
    await t.press(await t.say("privacy", by=t.stranger), "Erase", by=t.stranger)
    with closing(sqlite3.connect(url.database)) as connection:
        assert str(t.stranger.id) not in "".join(connection.iterdump())


async def test_play_here_too_checks_privacy_again_on_the_press(t):
    await t.open()
    dice = t.guild.create_text_channel("dice")
    question = await t.say("outlaw add", amount=1, where=dice)
    await t.say("crew edit", channel=t.private_channel("den", t.warden))
    assert "plays in private" in await t.press(question, "Play here too")
    assert not dice.history()


async def test_play_here_too_checks_the_limit_of_channels_again_on_the_press(t, monkeypatch):
    monkeypatch.setattr(channels, "MAX_CHANNELS", 2)
    await t.open()
    first, second = [await t.say("outlaw add", amount=1, where=t.guild.create_text_channel(name)) for name in "ab"]
    await t.press(first, "Play here too")
    assert "at most 2 channels" in await t.press(second, "Play here too")
    assert (await t.crew())["outlaw"] == 1


@pytest.mark.parametrize("answer", ["Split 3 ways", "Roster only"])
async def test_an_answer_applies_only_to_those_who_were_asked_about(t, answer):
    await t.aboard()
    await t.do("player add", user=t.stranger)
    question = await t.refused("payday", "Stranger", dice="3 3")
    await t.do("player remove", user=t.stranger)
    await t.do("player add", user=t.member("Kestrel"))
    assert "Who shares has changed" in await t.press(question, answer)
    await t.refused("payday", "Kestrel")


@pytest.mark.parametrize("was_away", [True, False])
async def test_a_take_back_reaches_a_sheet_that_final_notice_spared(t, was_away):
    await t.aboard(debt=17)
    await t.do("player add", user=t.stranger)
    await t.press(await t.say("payday", dice="3 3"), "Split 3 ways")
    payday = await t.entries()
    if was_away:
        await t.tap("Me", "Away", by=t.stranger)
    await t.do("debtcheck", dice="16")
    assert ("**Stranger takes 2,000cr off.**" in await t.do("undo", entry=payday)) == was_away


@pytest.mark.parametrize(
    ("face", "mended", "broken"),
    [
        ("5", "That piece of armor is not broken after all", "highest AP breaks"),
        ("9", "most-used item is not broken after all", "most-used item breaks"),
        ("13", "consumables have not expired after all", "consumables expire"),
    ],
)
async def test_a_rewind_gives_a_gear_rows_order(t, face, mended, broken):
    await t.aboard(debt=13)
    await t.do("debtcheck", dice=face)
    assert mended in await t.do("undo")
    assert broken in await t.do("redo")


@pytest.mark.parametrize(
    ("entries", "is_small_enough", "warning"),
    [(200_000, True, None), (200_001, True, "limit of 200,000 log entries"), (5, False, "limit of size")],
)
def test_an_export_that_could_not_be_imported_says_so(entries, is_small_enough, warning):
    said = crews.export("Tin Widow", entries, "json", exports.Packed(b"{}", "", importable=is_small_enough)).text
    assert warning in said and "cannot be imported" in said if warning else "reads it, in any server" in said
