"""Getting a host who has never done this from nothing to a bot in their server."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path

import discord
import typer
from dotenv import set_key
from pydantic import SecretStr

from bot.errors import BadToken, HostError
from bot.host.account import application, invite_link
from bot.settings import NOTEPAD_HELP, Settings

_PORTAL = """\
There is no token in {folder}.
If the bot has run before, press Ctrl-C. Start it in that folder, or move data and the hidden file .env here from it.

Otherwise it needs its own account at Discord, which is free and takes two minutes.

1. Open https://discord.com/developers/applications and press New Application. Any name will do.
2. Under Installation, set Install Link to None, and save.
3. Under Bot, turn Public Bot off, and save. Otherwise strangers can add your bot to their servers.
4. On that same page, press Reset Token, and then Copy.
"""
_REJECTED = """\
Discord does not accept the token in .env. Open your application at https://discord.com/developers/applications, and
under Bot press Reset Token, and then Copy.
"""
_NEXT = """
The bot is running, and is in no server yet. Open this link and pick your server:

{link}

then type /help in your table's channel. Leave this window open while you play.
"""
_PUBLIC = (
    "Public Bot is on, so strangers can add the bot to their servers. To stop that, in the developer portal set "
    "Installation > Install Link to None, then turn Bot > Public Bot off."
)


def with_a_working_token(settings: Settings) -> Settings:
    if os.environ.get("DISCORD_TOKEN"):  # it would win over whatever was saved
        return settings
    if settings.discord_token:
        with suppress(BadToken):
            asyncio.run(application(settings))
            return settings
    elif Path(".env.txt").exists() and not Path(".env").exists():
        raise HostError(NOTEPAD_HELP)
    typer.echo(_REJECTED if settings.discord_token else _PORTAL.format(folder=Path.cwd()))
    while True:
        pasted = typer.prompt("Paste the token and press Enter (it stays invisible)", hide_input=True)
        settings = settings.model_copy(update={"discord_token": SecretStr(pasted)})
        try:
            name = asyncio.run(application(settings)).name
        except BadToken:
            typer.echo("Discord does not accept that. Paste only the token under Bot, and only once.")
        else:
            _save(settings.token)
            typer.echo(f"That is the token of {name}. It is saved in .env, so keep that file to yourself.\n")
            return settings


def _save(token: str) -> None:
    file = Path(".env").resolve()
    try:
        file.touch(mode=0o600)
        file.chmod(0o600)
        set_key(file, "DISCORD_TOKEN", token, quote_mode="never")
    except OSError as error:
        cause = f"The token is right, but {file} cannot be written: {error.strerror}."
        raise HostError(f"{cause} Run the bot in a folder of your own, or set DISCORD_TOKEN.") from None


def say_what_is_next(app: discord.AppInfo) -> None:
    typer.echo(_NEXT.format(link=invite_link(app.id)))
    if app.bot_public:
        typer.echo(_PUBLIC)
