"""The bot's account at Discord."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.client import PERMISSIONS
from bot.settings import TOKEN_HELP, Settings
from bot.trouble import Trouble

# The bot has no use for voice, so discord.py need not warn that it is missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


@contextmanager
def discord_trouble() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise Trouble(f"Discord rejected DISCORD_TOKEN. {TOKEN_HELP}") from None
    except discord.ConnectionClosed as closed:
        fix = TOKEN_HELP if closed.code == 4004 else "Check SHARD_COUNT and SHARD_IDS."
        raise Trouble(f"Discord closed the connection with code {closed.code}. {fix}") from None
    except (aiohttp.ClientConnectionError, discord.DiscordServerError, TimeoutError) as error:
        raise Trouble(f"Discord is out of reach ({type(error).__name__}). Check the network and try again.") from None


async def application(settings: Settings) -> discord.AppInfo:
    """Logs in without opening the gateway, so a running bot is not disturbed."""
    with discord_trouble():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(settings.token)
            return client.application or await client.application_info()


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))
