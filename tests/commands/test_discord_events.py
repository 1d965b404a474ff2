"""What the bot does as servers come and go, commands are registered, and mentions arrive."""

import asyncio
from types import SimpleNamespace

import discord
import pytest

from bot.client import DebtBot
from bot.cogs.upkeep import Upkeep
from bot.delivery import command_sync
from bot.delivery.channels import CachedChannels
from bot.delivery.context import context_of
from bot.errors import Unavailable
from bot.records import Home
from bot.rules.refusal import Refusal
from bot.service.use_cases import upkeep
from bot.store import servers
from tests.helpers.table import Seen

pytestmark = pytest.mark.sqlite_only

DAY = 86400


async def presence(table):
    return (await servers.presences(table.services.db))[table.guild.id]


async def test_a_removal_starts_the_count_and_the_hourly_sweep_carries_it_on_until_the_bot_is_added_again(table):
    guild = table.env.bot.get_guild(table.guild.id)
    await guild.leave()
    await table.env.settle()
    assert (await presence(table)).counted_day == upkeep.today(table.services)
    table.services.clock.now += DAY
    await table.env.advance_time(3601)
    assert (await presence(table)).absent_days == 1
    await table.env.bot.get_cog("Upkeep").on_guild_join(guild)
    await asyncio.gather(*table.env.bot.background._tasks)
    assert await presence(table) == servers.Presence(table.env.bot.application_id)


async def test_no_day_is_counted_while_a_shard_is_down_or_the_database_is_busy(table, monkeypatch, warned):
    async def busy(*_):
        raise Unavailable("locked")

    await table.env.bot.get_guild(table.guild.id).leave()
    await table.env.settle()
    table.services.clock.now += DAY
    with monkeypatch.context() as patch:
        shards = {number: SimpleNamespace(is_closed=lambda number=number: number == 1) for number in (0, 1)}
        patch.setattr(DebtBot, "shards", shards)
        await table.env.bot.get_cog("Upkeep").sweep()
    with monkeypatch.context() as patch:
        patch.setattr(upkeep, "sweep", busy)
        await table.env.advance_time(3601)
    assert (await presence(table)).absent_days == 0 and "try again in an hour" in warned()
    await table.env.advance_time(3601)
    assert (await presence(table)).absent_days == 1


async def test_the_sweep_outlives_a_reconnection_and_ends_with_its_cog(table):
    cog = table.env.bot.get_cog("Upkeep")
    await cog.on_ready()
    assert cog.sweep.is_running()
    await table.env.bot.remove_cog(Upkeep.__name__)
    await table.env.settle()
    assert not cog.sweep.is_running()


async def test_a_server_that_plays_without_the_bots_user_is_noted_once_a_day(table, monkeypatch):
    note, days = upkeep.used_without_the_bot, []

    async def counted(services, *ids):
        days.append(upkeep.today(services))
        await note(services, *ids)

    monkeypatch.setattr(upkeep, "used_without_the_bot", counted)
    await table.say("privacy")
    guild, today = table.env.bot.get_guild(table.guild.id), upkeep.today(table.services)
    monkeypatch.setattr(table.env.bot, "get_guild", lambda _: None)
    for wait in (0, 0, DAY):
        table.services.clock.now += wait
        await table.say("privacy")
    assert days == [today, today + 1] and (await presence(table)).commands_only
    await table.env.bot.get_cog("Upkeep").on_guild_remove(guild)
    await table.say("privacy")
    assert len(days) == 3, "or the removal would count down thirty days, though they still play"


def syncs(table):
    return sum(request.method == "PUT" and request.path.endswith("/commands") for request in table.env.http_requests)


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


async def test_in_a_direct_message_a_check_is_a_one_off_and_nobody_else_has_a_name(table, monkeypatch):
    monkeypatch.setattr(discord.AppInfo, "user_integration_config", object())
    await table.restart()
    user = table.env.create_user("Oda")
    reason = f"{user.mention} {table.warden.mention} <@&5> <#{user.dm_channel.id}> {table.channel.mention}"
    rolled = Seen(await user.slash("debtcheck", score=0, reason=reason))
    assert "@Oda @someone @a role #this-channel #a-channel" in rolled.text.replace("\u200b", "")
    assert "need a server" in Seen(await user.slash("debtcheck", score=0, crew="Tin Widow"))


async def test_a_mention_is_named_only_as_far_as_its_typist_could_know(table):
    await table.open()
    lobby, den = table.guild.create_text_channel("lobby"), table.private_channel("den")
    reason = f"{lobby.mention} {den.mention} <@&5> <@&{table.guild.id}> <@{2**63}> <@5> <a:wave:5> </debt add:5>"
    await table.do("outlaw add", amount=1, reason=reason)
    stored = (await table.export())["log"][-1]["reason"]
    assert stored == "#lobby #a-channel @a role @everyone @someone @someone :wave: /debt add"


async def test_a_mention_costs_a_request_only_for_someone_whom_the_bot_does_not_know(table):
    await table.open()
    kestrel = table.member("Kestrel")
    mentions = " ".join(
        person.mention for person in (table.warden, table.player, kestrel, table.stranger, table.stranger)
    )
    await table.do("player add", user=kestrel, reason=mentions)
    assert (await table.export())["log"][-1]["reason"] == "@Warden @Player @Kestrel @Stranger @Stranger"
    asked = [request.path.rpartition("/")[2] for request in table.env.http_requests if "/members/" in request.path]
    assert asked == [str(table.stranger.id)]


async def test_a_file_that_discord_will_not_hand_over_is_asked_for_again(table, monkeypatch):
    async def read(_):
        raise TimeoutError

    monkeypatch.setattr(discord.Attachment, "read", read)
    assert "Attach it again" in await table.say("crew import", by=table.admin, file=("a.json", b"{}"))


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [("Angered the creditor", ["Angered the creditor"]), ("x" * 100, ["x" * 100]), ("x" * 101, [])],
)
async def test_what_is_typed_is_suggested_once_and_only_if_discord_can_hold_it(table, typed, suggested):
    choices = await table.warden.autocomplete(table.channel, "debtcheck", "reason", typed)
    assert [choice["value"] for choice in choices] == suggested


async def test_restoring_suggests_only_retired_crews_and_takes_a_suggestion_as_it_was_shown(table):
    await table.open()
    await table.open("Gannet")
    await table.do("crew retire", crew="Gannet")
    assert await table.suggestions("crew restore", "crew") == {"Gannet (retired)": "Gannet"}
    assert list(await table.suggestions("log", "crew")) == ["Tin Widow", "Gannet (retired)"]
    elsewhere = await table.say("crew restore", where=table.guild.create_text_channel("lobby"))
    assert elsewhere.labels == ["Gannet"]
    assert "Gannet" in await table.do("crew restore", crew="Gannet (retired)")


@pytest.mark.parametrize(("faces", "is_refused"), [(15, False), (16, True)])
async def test_a_one_off_button_carries_only_so_many_faces(table, faces, is_refused):
    said = await table.say("debtcheck", dice=" ".join(["18"] * faces))
    assert ("give the `score` too" in said, said.labels) == (is_refused, [] if is_refused else ["One-off roll"])


async def test_nothing_is_known_of_the_readers_of_a_server_that_is_not_cached_or_has_no_roles_yet(table):
    guild = table.env.bot.get_guild(table.guild.id)
    assert [CachedChannels(cached).readers(Home(table.channel.id)) for cached in (guild, None)] == [
        "everyone",
        "unknown",
    ]
    archived_thread = Home(9, parent_id=table.channel.id)
    assert CachedChannels(guild).readers(archived_thread) == "everyone"
    assert not CachedChannels(guild, caller=None).caller_sees(Home(table.channel.id))
    guild._roles.clear()
    assert CachedChannels(guild).readers(Home(table.channel.id)) == "unknown"


def test_an_interaction_with_no_channel_is_refused():
    with pytest.raises(Refusal, match="did not say which channel"):
        context_of(SimpleNamespace(channel=None))
