"""What is known of a server's channels: who can read one, and whether it is a crew's."""

import discord
from discord import app_commands

from bot.errors import Unavailable
from bot.records import CrewRecord, Home
from bot.service.private_channels import Readers, is_crews_channel, is_public

HIDDEN = "___hidden___"  # the name of a channel that the bot cannot view. Discord hides its true permissions too


class CachedChannels:
    """Says who can read a channel, from discord.py's cache alone. It makes no request to Discord."""

    def __init__(self, guild: discord.Guild | None, caller: discord.Member | None = None) -> None:
        self._guild = guild
        self._caller = caller

    def caller_sees(self, home: Home) -> bool:
        channel = self._deciding_channel(home)
        if channel is None or self._caller is None:
            return False
        return _can_read(self._caller, channel)

    def readers(self, home: Home) -> Readers:
        channel = self._deciding_channel(home)
        if channel is None or self._guild is None:
            return "unknown"
        everyone = self._guild.get_role(self._guild.id)  # the @everyone role has the server's id
        if everyone is None:
            return "unknown"
        return "everyone" if _can_read(everyone, channel) else "some"

    def _deciding_channel(self, home: Home) -> discord.abc.GuildChannel | None:
        """Returns the channel whose permissions say who can read the place, or None if the bot does not know them."""
        if self._guild is None:
            return None
        channel: discord.abc.GuildChannel | None
        thread = self._guild.get_thread(home.channel_id)
        if thread is None:
            channel = self._guild.get_channel(home.parent_id or home.channel_id)
        elif thread.is_private():
            return None  # a private thread's members are not known
        else:
            channel = thread.parent
        if channel is None or channel.name == HIDDEN:
            return None
        return channel


def is_for_voice(channel: object) -> bool:
    return isinstance(channel, discord.VoiceChannel | discord.StageChannel)


def _can_read(reader: discord.Member | discord.Role, channel: discord.abc.GuildChannel) -> bool:
    permissions = channel.permissions_for(reader)
    if is_for_voice(channel):
        return permissions.view_channel and permissions.connect  # a voice channel's chat needs Connect
    return permissions.view_channel


def home_of(channel: discord.abc.Snowflake) -> Home:
    """Returns the channel as a `Home`. Only a public thread gets a parent, since it shares that channel's readers."""
    if not isinstance(channel, discord.Thread | app_commands.AppCommandThread):
        return Home(channel.id)
    if channel.type is discord.ChannelType.private_thread:
        return Home(channel.id)
    return Home(channel.id, channel.parent_id)


async def crew_plays_in(client: discord.Client, record: CrewRecord, channel_id: int) -> bool:
    """Whether the channel is one that the crew plays in, or a thread under one."""
    if channel_id == record.home.channel_id:
        return True
    await client.wait_until_ready()  # until then, the channels' permissions are not cached
    guild = client.get_guild(record.guild_id)
    if guild is None or guild.unavailable:
        raise Unavailable("the server is in an outage, so who can read its channels is not known")
    channel = client.get_channel(channel_id)
    if channel is None:  # an archived thread is not cached
        channel = await client.fetch_channel(channel_id)
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    return is_crews_channel(CachedChannels(guild), record, home_of(channel), parent_id)


async def may_show_in(client: discord.Client, record: CrewRecord, channel_id: int) -> bool:
    """Whether the crew's books may be shown in the channel: a public crew's anywhere, a private one's in its own."""
    channels = CachedChannels(client.get_guild(record.guild_id))
    return is_public(channels, record) or await crew_plays_in(client, record, channel_id)
