"""What is known of a server's channels: who can read one, and whether it is a crew's."""

import discord

from bot.records import CrewRecord, Home, plays_in


class CachedChannels:
    """Going by what the gateway has told the bot."""

    def __init__(self, member: discord.Member) -> None:
        self._member = member

    def caller_sees(self, home: Home) -> bool:
        channel = _deciding(self._member.guild, home)
        return channel is not None and channel.permissions_for(self._member).view_channel

    def everyone_sees(self, home: Home) -> bool:
        return _everyone_sees(self._member.guild, home)


async def is_the_crews(client: discord.Client, record: CrewRecord, channel_id: int) -> bool:
    """A thread counts as its channel. An archived one is not cached, and has to be asked about."""
    if plays_in(record, channel_id):
        return True
    channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
    return isinstance(channel, discord.Thread) and plays_in(record, channel.parent_id)


async def may_show_in(client: discord.Client, record: CrewRecord, channel_id: int) -> bool:
    guild = client.get_guild(record.guild_id)
    return (guild is not None and _everyone_sees(guild, record.home)) or await is_the_crews(client, record, channel_id)


def _everyone_sees(guild: discord.Guild, home: Home) -> bool:
    channel, everyone = _deciding(guild, home), guild.get_role(guild.id)
    return channel is not None and everyone is not None and channel.permissions_for(everyone).view_channel


def _deciding(guild: discord.Guild, home: Home) -> discord.abc.GuildChannel | None:
    """The channel whose permissions decide. A private thread has none, since its members are not known."""
    if thread := guild.get_thread(home.channel_id):
        return None if thread.is_private() else thread.parent
    return guild.get_channel(home.parent_id or home.channel_id)
