"""Registering a crew, and who may."""

import pytest

from bot.service.use_cases import registry
from tests.helpers.table import Seen


async def test_only_an_admin_registers_and_the_picker_adds_players(table):
    assert "Manage Server" in await table.say("crew register", name="Mine")
    registered = await table.do("crew register", by=table.admin, name="Tin Widow", outlaw=2, warden=table.warden)
    assert "5–15" in registered
    assert Seen(await table.stranger.select(registered.message, [table.stranger])).private
    await table.warden.select(registered.message, [table.player, table.warden])
    await table.do("debtcheck", by=table.player)
    await table.do("outlaw add", amount=1)


async def test_a_taken_name_and_the_limit_of_crews_are_refused(table, monkeypatch):
    await table.open()
    await table.refused("crew register", "already has", by=table.admin, name="tin  WIDOW")
    await table.open("Other")
    await table.refused("crew edit", "already has", crew="Tin Widow", name="OTHER")
    await table.do("crew edit", crew="Other", name="OTHER")
    monkeypatch.setattr(registry, "MAX_CREWS", 2)
    await table.refused("crew register", "at most 2 crews", by=table.admin, name="Third")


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


async def test_the_form_registers_a_crew_with_every_field(table):
    form = await table.press(await table.say("help", by=table.admin), "Register a crew", by=table.admin)
    await table.submit(form, by=table.admin, name="Gannet", debt="7", outlaw="11", creditor="Obol")
    crew = await table.crew("Gannet")
    assert [crew[field] for field in ("name", "debt", "outlaw", "creditor")] == ["Gannet", 7, 11, "Obol"]


async def test_setup_lets_a_role_register_as_the_warden(table):
    role = table.guild.create_role("Wardens")
    holder = table.member("Holder", role)
    await table.open()
    assert "anyone at all" in await table.say("setup", by=table.admin, warden_role=table.guild.default_role)
    shown = await table.say("setup", by=table.admin, warden_role=role)
    await table.do("crew register", by=holder, name="Theirs", warden=table.player)
    await table.do("outlaw add", by=holder, crew="Theirs", amount=1)
    await table.refused("outlaw add", "You are not in", by=holder, crew="Tin Widow", amount=1)
    await table.press(shown, "Admins only", by=table.admin)
    await table.refused("crew register", "Only a server admin", by=holder, name="More")
