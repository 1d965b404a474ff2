"""Noticing that the bot has been removed from a server."""

from tests.helpers.files import query
from tests.wire.process import until


async def test_a_removal_while_offline_is_noticed_and_an_outage_is_not_one(wire, database):
    await until(lambda: len(query(database, "SELECT * FROM servers")) == 4)
    await wire.bot.stop()
    wire.discord.down.add(wire.channel.guild)
    removed = wire.discord.channels.pop()
    await wire.bot.start()
    await until(lambda: query(database, "SELECT * FROM servers WHERE counted_day IS NOT NULL"))
    assert query(database, "SELECT guild_id FROM servers WHERE counted_day IS NOT NULL") == [(removed.guild,)]
    for guild, outage in (
        (wire.discord.channels[1].guild, {"unavailable": True}),
        (wire.discord.channels[2].guild, {}),
    ):
        await wire.discord.dispatch(0, "GUILD_DELETE", {"id": str(guild), **outage})
    await until(lambda: query(database, f"SELECT * FROM servers WHERE counted_day IS NOT NULL AND guild_id = {guild}"))
    assert len(query(database, "SELECT * FROM servers WHERE counted_day IS NOT NULL")) == 2


async def test_a_server_that_plays_on_after_removing_the_bot_is_seen_to(wire, database):
    await until(lambda: len(query(database, "SELECT * FROM servers")) == 4)
    await wire.discord.dispatch(0, "GUILD_DELETE", {"id": str(wire.channel.guild)})
    await until(lambda: query(database, "SELECT * FROM servers WHERE counted_day IS NOT NULL"))
    await wire.say("crew status")
    await until(lambda: query(database, "SELECT guild_id FROM servers WHERE commands_only") == [(wire.channel.guild,)])
