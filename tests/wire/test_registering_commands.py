"""Telling Discord of the commands."""

import pytest
from aiohttp import web

from tests.wire.process import Process, until


@pytest.mark.parametrize("user_installs", [False, True])
async def test_commands_and_links_follow_the_application(discord, tmp_path, user_installs):
    discord.installs = {"0": {}} | ({"1": {}} if user_installs else {})
    async with Process(discord, tmp_path) as bot:
        anywhere = {one["name"]: one["contexts"] for one in discord.commands if 1 in one["integration_types"]}
        expected = ("debtcheck", "outlawcheck", "rules", "help") if user_installs else ()
        assert anywhere == {name: [0, 1, 2] for name in expected}
        assert ("integration_type=1" in (await bot.command("invite"))[1]) == user_installs


async def test_commands_are_synced_only_when_they_changed(wire):
    for command in wire.discord.commands:  # as Discord returns them
        command |= {"name_localizations": None, "nsfw": False}
        command["default_member_permissions"] = command["default_member_permissions"] and "32"
    await wire.bot.stop()
    await wire.bot.start()
    await until(lambda: wire.bot.log.count("Ready") == 1)
    assert wire.discord.syncs == 1
    wire.discord.commands[0]["description"] = "From an older release"
    await wire.bot.stop()
    await wire.bot.start()
    await until(lambda: wire.discord.syncs == 2)
    assert [wire.bot.log.count(words) for words in ("WARNING bot.host.serve: Made a new", "existing database")] == [
        1,
        2,
    ]


async def test_a_failed_sync_is_tried_again_while_the_old_commands_work(wire):
    async def interfere(request, handler):
        return web.Response(status=503) if request.method == "PUT" else await handler(request)

    await wire.bot.stop()
    wire.discord.commands[0]["description"], wire.discord.interfere = "From an older release", interfere
    await wire.bot.start()
    await until(lambda: "Could not sync" in wire.bot.log)
    assert "Debt 20 → 19" in (await wire.say("debt reduce", amount=1)).text
    wire.discord.interfere = None
    await until(lambda: wire.discord.syncs == 2)
