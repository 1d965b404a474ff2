"""The bot's account at Discord."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import aiohttp
import discord
import truststore

from bot.client import PERMISSIONS
from bot.errors import BadToken, HostError
from bot.settings import TOKEN_HELP, Settings

# The bot has no use for voice, so discord.py need not warn that it is missing.
discord.VoiceClient.warn_nacl = False
discord.VoiceClient.warn_dave = False


_LOGIN_WAIT = 30  # seconds

CODE_GRANT_HELP = "Requires OAuth2 Code Grant is on, so the invite link fails. In the portal, turn it off under Bot."

# The codes with which Discord closes the gateway for good, each with what the host can do about it.
_FATAL_CLOSES = {
    4004: TOKEN_HELP,
    4010: "Check SHARD_COUNT and SHARD_IDS.",
    4011: "Raise SHARD_COUNT, or leave it out.",
    4012: "Update the bot.",
    4013: "Update the bot.",
}


def lasting_failure(error: BaseException) -> HostError | None:
    """Returns the error as a `HostError` if trying again cannot cure it, and otherwise None."""
    if isinstance(error, discord.LoginFailure):
        return BadToken(f"Discord rejected DISCORD_TOKEN. {TOKEN_HELP}")
    if isinstance(error, discord.ConnectionClosed) and error.code in _FATAL_CLOSES:
        return HostError(f"Discord closed the connection with code {error.code}. {_FATAL_CLOSES[error.code]}")
    return None


@contextmanager
def login_explained() -> Iterator[None]:
    """Turns a failure to log in into a `HostError` that names the cause and the fix."""
    try:
        yield
    except aiohttp.ClientConnectorCertificateError:
        raise HostError(
            "Discord's certificate could not be verified. Check this computer's clock, and that no proxy or virus "
            "scanner is in the way. On Linux, install ca-certificates."
        ) from None
    except (aiohttp.ClientError, discord.DiscordServerError, TimeoutError) as error:
        raise HostError(f"Discord is out of reach ({type(error).__name__}). Check the network and try again.") from None
    except discord.HTTPException as error:
        if error.status == 429:
            raise HostError("Discord has rate limited this address (429). Wait an hour before trying again.") from None
        raise HostError(f"Discord refused the login with status {error.status}. Try again later.") from None
    except discord.DiscordException as error:
        if failure := lasting_failure(error):
            raise failure from None
        raise error from None


def connector() -> aiohttp.TCPConnector:
    """Returns a connector that uses the system's certificates. Python often lacks its own on macOS and Windows."""
    return aiohttp.TCPConnector(limit=0, ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))


@asynccontextmanager
async def _logged_in(settings: Settings) -> AsyncIterator[discord.Client]:
    """Lends a client that opens no gateway, so a running bot is not disturbed."""
    with login_explained():
        client = discord.Client(intents=discord.Intents(guilds=True), connector=connector())
        async with client, asyncio.timeout(_LOGIN_WAIT):
            await client.login(settings.token)
            yield client


async def log_in_for_app_info(settings: Settings) -> discord.AppInfo:
    async with _logged_in(settings) as client:
        return client.application or await client.application_info()


async def registered_commands(settings: Settings) -> set[str]:
    """Returns the names of the commands that Discord has for the bot's application."""
    async with _logged_in(settings) as client:
        assert client.application  # known from logging in
        return {command["name"] for command in await client.http.get_global_commands(client.application.id)}


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))


def invitations(app: discord.AppInfo) -> str:
    """Returns the invite link for a server, and the one for a person too if the portal allows personal installs."""
    if app.user_integration_config is None:
        return invite_link(app.id)
    personal = discord.utils.oauth_url(app.id, scopes=("applications.commands",)) + "&integration_type=1"
    return f"To keep books in a server:\n{invite_link(app.id)}\n\nTo roll one-off checks anywhere:\n{personal}"
