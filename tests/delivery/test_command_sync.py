from types import SimpleNamespace

import discord
import pytest

from bot.delivery import command_sync

pytestmark = pytest.mark.sqlite_only


def syncs(table):
    return sum(request.method == "PUT" and request.path.endswith("/commands") for request in table.env.http_requests)


def syncing(monkeypatch, answers, shard_ids=None):
    """A bot whose every request for its commands gets the next of the answers, with the pauses that it makes."""
    pauses = []

    async def get_global_commands(_):
        if isinstance(answer := answers.pop(0), int):
            raise discord.HTTPException(SimpleNamespace(status=answer, reason=""), "")
        if isinstance(answer, Exception):
            raise answer
        return answer

    async def sleep(seconds):
        pauses.append(seconds)

    monkeypatch.setattr(command_sync, "asyncio", SimpleNamespace(sleep=sleep))
    http, tree = SimpleNamespace(get_global_commands=get_global_commands), SimpleNamespace(get_commands=list)
    return SimpleNamespace(http=http, tree=tree, shard_ids=shard_ids, renderer=SimpleNamespace()), pauses


async def test_commands_are_registered_again_only_when_they_have_changed(table):
    assert "</crew status:" in (await table.say("help")).message.content
    await table.restart()
    assert syncs(table) == 1 and "</crew status:" in (await table.say("help")).message.content
    table.env.bot.tree.get_command("undo").description = "As an older release had it"
    await table.env.bot.tree.sync()
    await table.restart()
    assert syncs(table) == 3


def test_what_discord_adds_or_leaves_out_is_no_change_but_a_limit_of_zero_is():
    ours = {"name": "a", "default_member_permissions": 32, "options": [{"required": False, "choices": [], "type": 4}]}
    theirs = {"name": "a", "id": "1", "default_member_permissions": "32", "options": [{"type": 4, "max_value": None}]}
    assert command_sync._by_name([ours]) == command_sync._by_name([theirs])
    theirs["options"][0]["min_value"] = 0
    assert command_sync._by_name([ours]) != command_sync._by_name([theirs])


async def test_a_sync_that_fails_waits_longer_each_time_and_longest_if_discord_objects(monkeypatch, caplog):
    bot, pauses = syncing(monkeypatch, [500, 429, TimeoutError(), 400, 500, []], shard_ids=[0, 1])
    await command_sync.sync_until_done(bot, 7)
    assert pauses == [5, 10, 20, 3600, 3600] and caplog.text.count("Could not sync") == 5


async def test_a_process_without_shard_zero_waits_for_the_commands_and_only_learns_their_ids(monkeypatch):
    bot, pauses = syncing(monkeypatch, [[], [{"name": "help", "id": "5"}]], shard_ids=[1])
    await command_sync.sync_until_done(bot, 7)
    assert (pauses, bot.renderer.command_ids) == ([5], {"help": 5})


async def test_a_command_is_named_without_a_link_until_its_id_is_known(table):
    table.env.bot.renderer.command_ids = {}
    assert "`/crew status`" in (await table.say("help")).message.content


async def test_where_the_portal_allows_personal_installs_only_commands_without_books_get_them(table, monkeypatch):
    assert table.env.bot.tree.get_command("help").to_dict(table.env.bot.tree)["integration_types"] == [0]
    monkeypatch.setattr(discord.AppInfo, "user_integration_config", object())
    await table.restart()
    payloads = [command.to_dict(table.env.bot.tree) for command in table.env.bot.tree.get_commands()]
    personal = {payload["name"]: payload["contexts"] for payload in payloads if 1 in payload["integration_types"]}
    assert personal == dict.fromkeys(("debtcheck", "outlawcheck", "rules", "help"), [0, 1, 2])  # noqa: RUF024
