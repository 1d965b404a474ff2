"""A first crew by taps, and checks where there can be no crew."""

import discord
import pytest

from bot.store.schema import servers


@pytest.fixture
def as_a_guest(monkeypatch):
    """From then on, commands come with the person who installed the bot. simcord has no such installs."""
    read = discord.Interaction._from_data

    def with_a_person(interaction, data):
        read(interaction, data | {"authorizing_integration_owners": {"1": "123"}})

    return lambda: monkeypatch.setattr(discord.Interaction, "_from_data", with_a_person)


@pytest.mark.parametrize("command", ["help", "crew status", "debtcheck"])
async def test_whoever_may_registers_a_crew_by_tap_with_the_commands_result(table, command):
    assert "Register a crew" not in (await table.say(command, by=table.stranger)).labels
    offer = await table.say(command, by=table.admin)
    assert "An admin can start one" not in offer
    form = await table.press(offer, "Register a crew", by=table.admin)
    refused = await table.submit(form, table.admin, name="Tin Widow", debt="21", creditor="Halcyon")
    tapped = await table.submit(await table.press(refused, "Try again", by=table.admin), table.admin, debt="12")
    typed = await table.do("crew register", by=table.admin, name="Gannet", debt=12, creditor="Halcyon")
    assert (tapped.text, tapped.labels) == (typed.text.replace("Gannet", "Tin Widow"), typed.labels)
    assert not tapped.private and (await table.crew())["creditor"] == "Halcyon"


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


async def test_the_form_registers_a_crew_with_every_field(table):
    form = await table.press(await table.say("help", by=table.admin), "Register a crew", by=table.admin)
    await table.submit(form, by=table.admin, name="Gannet", debt="7", outlaw="11", creditor="Obol")
    crew = await table.crew("Gannet")
    assert [crew[field] for field in ("name", "debt", "outlaw", "creditor")] == ["Gannet", 7, 11, "Obol"]
