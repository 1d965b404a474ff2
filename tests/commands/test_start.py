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
async def test_whoever_may_registers_a_crew_by_tap_with_the_commands_result(t, command):
    assert "Register a crew" not in (await t.say(command, by=t.stranger)).labels
    offer = await t.say(command, by=t.admin)
    assert "An admin can start one" not in offer
    form = await t.press(offer, "Register a crew", by=t.admin)
    refused = await t.submit(form, t.admin, name="Tin Widow", debt="21", creditor="Halcyon")
    tapped = await t.submit(await t.press(refused, "Try again", by=t.admin), t.admin, debt="12")
    typed = await t.do("crew register", by=t.admin, name="Gannet", debt=12, creditor="Halcyon")
    assert (tapped.text, tapped.labels) == (typed.text.replace("Gannet", "Tin Widow"), typed.labels)
    assert not tapped.private and (await t.crew())["creditor"] == "Halcyon"


async def test_a_guest_rolls_one_offs_and_reaches_no_crew_even_where_there_was_one(t, as_a_guest, monkeypatch):
    await t.open(debt=12)
    console, before = await t.do("crew status"), (await t.export(), await t.services.db.read(servers.select()))
    as_a_guest()
    form = await t.say("debtcheck", reason="Idle", edge="advantage", dice="3 4")
    rolled = await t.submit(form, score="12")
    assert all(words in rolled for words in ("Idle", "advantage", "**Everyone gains 1 Stress.**", "not stored"))
    manual = await t.say("help", by=t.admin)
    assert "free" in manual and "Register a crew" not in manual.labels
    others = await t.say("rules"), await t.say("debtcheck", crew="Tin Widow"), await t.press(console, "Debt Check")
    assert not any("Tin Widow" in seen or not seen.private for seen in (manual, *others))
    assert await t.suggestions("debtcheck", "crew") == {}
    monkeypatch.undo()
    assert (await t.export(), await t.services.db.read(servers.select())) == before


async def test_the_form_registers_a_crew_with_every_field(t):
    form = await t.press(await t.say("help", by=t.admin), "Register a crew", by=t.admin)
    await t.submit(form, by=t.admin, name="Gannet", debt="7", outlaw="11", creditor="Obol")
    crew = await t.crew("Gannet")
    assert [crew[field] for field in ("name", "debt", "outlaw", "creditor")] == ["Gannet", 7, 11, "Obol"]
