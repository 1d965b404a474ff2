"""Checks with no crew, which store nothing."""

import discord
import pytest

from bot.store.schema import servers
from tests.helpers.table import Seen


@pytest.fixture
def as_a_guest(monkeypatch):
    """From then on, commands come with the person who installed the bot. simcord has no such installs."""
    read = discord.Interaction._from_data

    def with_a_person(interaction, data):
        read(interaction, data | {"authorizing_integration_owners": {"1": "123"}})

    return lambda: monkeypatch.setattr(discord.Interaction, "_from_data", with_a_person)


async def test_in_a_direct_message_a_check_is_a_one_off_and_nobody_else_has_a_name(table, monkeypatch):
    monkeypatch.setattr(discord.AppInfo, "user_integration_config", object())
    await table.restart()
    user = table.env.create_user("Oda")
    reason = f"{user.mention} {table.warden.mention} <@&5> <#{user.dm_channel.id}> {table.channel.mention}"
    rolled = Seen(await user.slash("debtcheck", score=0, reason=reason))
    assert "@Oda @someone @a role #this-channel #a-channel" in rolled.text.replace("\u200b", "")
    assert "need a server" in Seen(await user.slash("debtcheck", score=0, crew="Tin Widow"))


@pytest.mark.parametrize(("faces", "is_refused"), [(15, False), (16, True)])
async def test_a_one_off_button_carries_only_so_many_faces(table, faces, is_refused):
    said = await table.say("debtcheck", dice=" ".join(["18"] * faces))
    assert ("give the `score` too" in said, said.labels) == (is_refused, [] if is_refused else ["One-off roll"])


async def test_an_outsider_rolls_a_one_off_with_the_options_that_they_typed(table, lobby):
    await table.open(debt=7)
    for where in (lobby, table.channel):
        question = await table.refused(
            "debtcheck",
            "no crew here" if where is lobby else "not in",
            by=table.stranger,
            where=where,
            edge="advantage",
            dice="3 9",
            reason="Why",
        )
        assert question.labels == ["One-off roll"]
        rolled = await table.submit(
            await table.press(question, "One-off", by=table.stranger), table.stranger, score="12"
        )
        assert not rolled.private and all(words in rolled for words in ("Anxiety", "advantage: 3 and 9", "Why"))
    assert await table.entries() == 2


async def test_a_one_off_needs_no_crew_and_stores_nothing(table):
    assert "Fine" in await table.do("outlawcheck", by=table.stranger, score=5, dice="5 7")
    await table.open(debt=3)
    before = await table.export()
    one_off = await table.do("debtcheck", by=table.stranger, score=12, dice="12")
    assert ("Frozen" in one_off, one_off.controls, await table.export()) == (True, [], before)


async def test_a_guest_rolls_one_offs_and_reaches_no_crew_even_where_there_was_one(table, as_a_guest, monkeypatch):
    await table.open(debt=12)
    console, before = (
        await table.do("crew status"),
        (await table.export(), await table.services.db.read(servers.select())),
    )
    as_a_guest()
    form = await table.say("debtcheck", reason="Idle", edge="advantage", dice="3 4")
    rolled = await table.submit(form, score="12")
    assert all(words in rolled for words in ("Idle", "advantage", "**Everyone gains 1 Stress.**", "not stored"))
    manual = await table.say("help", by=table.admin)
    assert "free" in manual and "Register a crew" not in manual.labels
    others = (
        await table.say("rules"),
        await table.say("debtcheck", crew="Tin Widow"),
        await table.press(console, "Debt Check"),
    )
    assert not any("Tin Widow" in seen or not seen.private for seen in (manual, *others))
    assert await table.suggestions("debtcheck", "crew") == {}
    monkeypatch.undo()
    assert (await table.export(), await table.services.db.read(servers.select())) == before
