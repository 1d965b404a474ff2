"""`/privacy`: erasing a person from a server."""

import sqlite3
from contextlib import closing

import pytest

from tests.helpers.table import everything_stored


@pytest.mark.parametrize("way", ["player", "refusal", "card"])
async def test_a_player_who_was_erased_takes_their_character_back(table, way):
    await table.aboard(credits="3000")
    await table.press(await table.say("privacy", by=table.player), "Erase", by=table.player)
    await table.do("player add", user=table.player)
    if way == "player":
        await table.do("character edit", by=table.player, name="Ada", player=table.player)
    elif way == "refusal":
        await table.press(
            await table.refused("character edit", "Nobody plays", by=table.player, name="Ada", stress=5),
            "Claim",
            by=table.player,
        )
    else:
        await table.tap("Me", "Claim Ada", by=table.player)
    await table.do("credits spend", by=table.player, amount="500", character="Ada")
    await table.refused("character edit", "Only the Warden", by=table.player, name="Brann", player=table.player)


async def test_erasing_reaches_a_question_that_names_the_person(table):
    await table.open()
    await table.open("Gannet")
    question = await table.refused("player remove", "Which crew?", user=table.player)
    await table.press(await table.say("privacy", by=table.player), "Erase", by=table.player)
    assert "expired" in await table.press(question, "Gannet")


@pytest.mark.sqlite_only
async def test_erasure_finds_a_person_inside_a_waiting_play_here_too(table, url):
    await table.open()
    question = await table.say("player add", user=table.stranger, where=table.guild.create_text_channel("dice"))
    assert "Play here too" in question.labels
    await table.press(await table.say("privacy", by=table.stranger), "Erase", by=table.stranger)
    with closing(sqlite3.connect(url.database)) as connection:
        assert str(table.stranger.id) not in "".join(connection.iterdump())


async def test_erasing_leaves_no_id_or_name_in_this_server_and_keeps_the_game(table, tmp_path):
    await table.open(debt=1)
    await table.do("character add", by=table.player, name="Vasquez")
    await table.do("debtcheck", by=table.player)
    await table.refused("debtcheck", "moments ago", by=table.player)
    before = await table.export()
    privacy = await table.say("privacy", by=table.player)
    assert "earlier exports" in await table.press(privacy, "Erase", by=table.player)
    assert not [word for word in (str(table.player.id), "Player") if word in await everything_stored(table)]
    assert not [file for file in tmp_path.iterdir() if b"Player" in file.read_bytes()]
    assert "Someone" in await table.do("log") and await table.export() == before
    await table.refused("outlawcheck", "You are not in", by=table.player)
