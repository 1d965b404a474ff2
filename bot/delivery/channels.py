"""What is known of a server's channels: who can read one, and whether it is a crew's."""

import discord
from discord import app_commands

from bot.records import CrewRecord, Home
from bot.service.context import is_its_own


class CachedChannels:
    """Going by what the gateway has told the bot."""

    def __init__(self, guild: discord.Guild | None, caller: discord.Member | None = None) -> None:
        self._guild, self._caller = guild, caller

    def caller_sees(self, home: Home) -> bool:
        return self._sees(self._caller, home)

    def everyone_sees(self, home: Home) -> bool:
        return self._sees(self._guild.get_role(self._guild.id) if self._guild else None, home)

    def _sees(self, who: discord.Member | discord.Role | None, home: Home) -> bool:
        if self._guild is None or who is None:
            return False
        channel: discord.abc.GuildChannel | None = self._guild.get_channel(home.parent_id or home.channel_id)
        if thread := self._guild.get_thread(home.channel_id):
            channel = None if thread.is_private() else thread.parent  # a private thread's members are not known
        return channel is not None and channel.permissions_for(who).view_channel


def home_of(channel: discord.abc.Snowflake) -> Home:
    if not isinstance(channel, discord.Thread | app_commands.AppCommandThread):
        return Home(channel.id)
    return Home(channel.id, None if channel.type is discord.ChannelType.private_thread else channel.parent_id)


async def is_the_crews(client: discord.Client, record: CrewRecord, channel_id: int) -> bool:
    """A thread counts as its channel. An archived one is not cached, and has to be asked about."""
    if channel_id == record.home.channel_id:
        return True
    await client.wait_until_ready()  # for the channels' permissions
    channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    return is_its_own(CachedChannels(client.get_guild(record.guild_id)), record, home_of(channel), parent_id)


async def may_show_in(client: discord.Client, record: CrewRecord, channel_id: int) -> bool:
    is_public = CachedChannels(client.get_guild(record.guild_id)).everyone_sees(record.home)
    return is_public or await is_the_crews(client, record, channel_id)
