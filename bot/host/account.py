"""The bot's account at Discord."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.client import PERMISSIONS
from bot.errors import BadToken, HostError
from bot.settings import TOKEN_HELP, Settings

# The bot has no use for voice, so discord.py need not warn that it is missing.
discord.VoiceClient.warn_nacl = False
discord.VoiceClient.warn_dave = False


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
            "Discord's certificate could not be verified. This machine may lack its certificate store: install "
            "ca-certificates, or on macOS run Python's Install Certificates.command. Check its clock too."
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


async def log_in_for_app_info(settings: Settings) -> discord.AppInfo:
    """Returns the bot's application. It opens no gateway, so a running bot is not disturbed."""
    with login_explained():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(settings.token)
            return client.application or await client.application_info()


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))


def invitations(app: discord.AppInfo) -> str:
    """Returns the invite link for a server, and the one for a person too if the portal allows personal installs."""
    if app.user_integration_config is None:
        return invite_link(app.id)
    personal = discord.utils.oauth_url(app.id, scopes=("applications.commands",)) + "&integration_type=1"
    return f"To keep books in a server:\n{invite_link(app.id)}\n\nTo roll one-off checks anywhere:\n{personal}"
