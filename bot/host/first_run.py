"""Getting a host who has never done this from nothing to a bot in their server."""

import asyncio
import os
import re
from contextlib import suppress
from pathlib import Path

import discord
import typer
from pydantic import SecretStr

from bot.errors import BadToken, HostError
from bot.host.account import CODE_GRANT_HELP, application, invite_link
from bot.host.logs import announcements
from bot.settings import NOTEPAD_HELP, Settings, in_a_container
from bot.store.files import keep_from_others

_TOKEN_LINE = re.compile(r"(?im)^[ \t]*(?:export +)?DISCORD_TOKEN[ \t]*=.*$")
_UNWRITABLE_HELP = (
    "Make it a file that you can write, in a folder of your own, or set DISCORD_TOKEN in the environment."
)
_CONTAINER_HELP = (
    "Get one at https://discord.com/developers/applications, under Bot > Reset Token, "
    "and put it in the .env beside docker-compose.yml as DISCORD_TOKEN=<token>."
)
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
    _need_somewhere_to_save(settings)
    typer.echo(_REJECTED if settings.discord_token else _PORTAL.format(folder=Path.cwd()))
    while True:
        settings = settings.model_copy(update={"discord_token": SecretStr(_ask_for_the_token())})
        try:
            name = asyncio.run(application(settings)).name
        except BadToken:
            typer.echo("Discord does not accept that. Paste only the token under Bot, and only once.")
        else:
            _save(settings.token)
            typer.echo(f"That is the token of {name}. It is saved in .env, so keep that file to yourself.\n")
            return settings


def _need_somewhere_to_save(settings: Settings) -> None:
    problem = "Discord does not accept DISCORD_TOKEN" if settings.discord_token else "DISCORD_TOKEN is not set"
    if in_a_container():
        raise HostError(f"{problem}, and a container cannot save it. {_CONTAINER_HELP}")
    file = Path(".env").resolve()
    if file.is_dir() or not os.access(file if file.exists() else file.parent, os.W_OK):
        raise HostError(f"{problem}, and it could not be saved, since {file} cannot be written. {_UNWRITABLE_HELP}")


def _ask_for_the_token() -> str:
    while True:
        typed: str = typer.prompt("Paste the token and press Enter (it stays invisible)", hide_input=True)
        visible = "".join(letter for letter in typed if letter.isprintable())  # Ctrl-V can arrive as \x16
        if token := visible.strip().removeprefix("DISCORD_TOKEN="):
            return token
        typer.echo("Nothing was pasted. Ctrl-V does not paste in this window: right-click in it instead, once.")


def _save(token: str) -> None:
    """python-dotenv's `set_key` is not used, since it fails on a disk with no file modes."""
    file, line = Path(".env").resolve(), f"DISCORD_TOKEN={token}"
    try:
        file.touch(mode=0o600)
        keep_from_others(file)
        text, replaced = _TOKEN_LINE.subn(lambda _: line, file.read_text(encoding="utf-8-sig"))
        if not replaced:
            text = "\n".join([*text.splitlines(), line, ""])
        file.write_text(text, encoding="utf-8")
    except OSError as error:
        raise HostError(
            f"The token is right, but {file} cannot be written: {error.strerror}. {_UNWRITABLE_HELP}"
        ) from None


def say_what_is_next(app: discord.AppInfo) -> None:
    announcements.info(_NEXT.format(link=invite_link(app.id)))
    if app.bot_require_code_grant:
        announcements.info(CODE_GRANT_HELP)
    if app.bot_public:
        announcements.info(_PUBLIC)
