"""What is known of a server's channels: who can read one, and whether it is a crew's."""

import discord
from discord import app_commands

from bot.errors import Unavailable
from bot.records import CrewRecord, Home
from bot.service.context import Readers, is_its_own, is_public

HIDDEN = "___hidden___"  # the name of a channel that the bot cannot view. Discord hides its true permissions too


class CachedChannels:
    """Going by what the gateway has told the bot."""

    def __init__(self, guild: discord.Guild | None, caller: discord.Member | None = None) -> None:
        self._guild, self._caller = guild, caller

    def caller_sees(self, home: Home) -> bool:
        channel = self._deciding_channel(home)
        return channel is not None and self._caller is not None and _can_read(self._caller, channel)

    def readers(self, home: Home) -> Readers:
        channel = self._deciding_channel(home)
        everyone = self._guild.get_role(self._guild.id) if self._guild else None
        if channel is None or everyone is None:
            return "unknown"
        return "everyone" if _can_read(everyone, channel) else "some"

    def _deciding_channel(self, home: Home) -> discord.abc.GuildChannel | None:
        """The channel whose permissions say who can read the place, if the bot knows them."""
        if self._guild is None:
            return None
        channel: discord.abc.GuildChannel | None = self._guild.get_channel(home.parent_id or home.channel_id)
        if thread := self._guild.get_thread(home.channel_id):
            channel = None if thread.is_private() else thread.parent  # a private thread's members are not known
        return None if channel is None or channel.name == HIDDEN else channel


def is_for_voice(channel: object) -> bool:
    return isinstance(channel, discord.VoiceChannel | discord.StageChannel)


def _can_read(who: discord.Member | discord.Role, channel: discord.abc.GuildChannel) -> bool:
    may = channel.permissions_for(who)
    return may.view_channel and (may.connect or not is_for_voice(channel))  # a voice channel's chat needs Connect


def home_of(channel: discord.abc.Snowflake) -> Home:
    if not isinstance(channel, discord.Thread | app_commands.AppCommandThread):
        return Home(channel.id)
    return Home(channel.id, None if channel.type is discord.ChannelType.private_thread else channel.parent_id)


async def is_the_crews(client: discord.Client, record: CrewRecord, channel_id: int) -> bool:
    """A thread counts as its channel. An archived one is not cached, and has to be asked about."""
    if channel_id == record.home.channel_id:
        return True
    await client.wait_until_ready()  # for the channels' permissions
    guild = client.get_guild(record.guild_id)
    if guild is None or guild.unavailable:
        raise Unavailable("the server is in an outage, so who can read its channels is not known")
    channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    return is_its_own(CachedChannels(guild), record, home_of(channel), parent_id)


async def may_show_in(client: discord.Client, record: CrewRecord, channel_id: int) -> bool:
    channels = CachedChannels(client.get_guild(record.guild_id))
    return is_public(channels, record) or await is_the_crews(client, record, channel_id)
