"""Getting a host who has never done this from nothing to a bot in their server."""

import asyncio
import os
import re
from pathlib import Path

import discord
import typer
from pydantic import SecretStr

from bot.errors import BadToken, HostError
from bot.host.account import CODE_GRANT_HELP, invite_link, log_in_for_app_info
from bot.host.logs import announcements
from bot.settings import NOTEPAD_HELP, Settings, in_a_container
from bot.store.files import make_private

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
    """Returns the settings, after asking for a token and saving it if .env has none that Discord accepts."""
    if os.environ.get("DISCORD_TOKEN"):  # a token in the environment would win over any that was saved
        return settings
    if settings.discord_token:
        if _is_accepted(settings):
            return settings
        instructions = _REJECTED
    else:
        if Path(".env.txt").exists() and not Path(".env").exists():
            raise HostError(NOTEPAD_HELP)
        instructions = _PORTAL.format(folder=Path.cwd())
    _need_somewhere_to_save(settings)
    typer.echo(instructions)
    return _ask_until_accepted(settings)


def _is_accepted(settings: Settings) -> bool:
    """Whether Discord accepts the token. Any other failure, such as having no network, is raised."""
    try:
        asyncio.run(log_in_for_app_info(settings))
    except BadToken:
        return False
    return True


def _ask_until_accepted(settings: Settings) -> Settings:
    """Asks for tokens until Discord accepts one, saves that one, and returns the settings with it."""
    while True:
        token = SecretStr(_ask_for_the_token())
        settings = settings.model_copy(update={"discord_token": token})
        try:
            app = asyncio.run(log_in_for_app_info(settings))
        except BadToken:
            typer.echo("Discord does not accept that. Paste only the token under Bot, and only once.")
        else:
            _save(settings.token)
            typer.echo(f"That is the token of {app.name}. It is saved in .env, so keep that file to yourself.\n")
            return settings


def _need_somewhere_to_save(settings: Settings) -> None:
    """Refuses before the host is asked for a token that could not be saved."""
    problem = "Discord does not accept DISCORD_TOKEN" if settings.discord_token else "DISCORD_TOKEN is not set"
    if in_a_container():
        raise HostError(f"{problem}, and a container cannot save it. {_CONTAINER_HELP}")
    file = Path(".env").resolve()
    must_be_writable = file if file.exists() else file.parent
    if file.is_dir() or not os.access(must_be_writable, os.W_OK):
        raise HostError(f"{problem}, and it could not be saved, since {file} cannot be written. {_UNWRITABLE_HELP}")


def _ask_for_the_token() -> str:
    while True:
        typed: str = typer.prompt("Paste the token and press Enter (it stays invisible)", hide_input=True)
        visible = "".join(letter for letter in typed if letter.isprintable())  # Ctrl-V can arrive as \x16
        token = visible.strip().removeprefix("DISCORD_TOKEN=")
        if token:
            return token
        typer.echo("Nothing was pasted. Ctrl-V does not paste in this window: right-click in it instead, once.")


def _save(token: str) -> None:
    """Writes the token into .env, and leaves its other lines as they are.

    python-dotenv's `set_key` is not used, since it fails on a disk with no file modes.
    """
    file = Path(".env").resolve()
    try:
        file.touch(mode=0o600)
        make_private(file)
        old_text = file.read_text(encoding="utf-8-sig")
        file.write_text(_with_token_line(old_text, token), encoding="utf-8")
    except OSError as error:
        raise HostError(
            f"The token is right, but {file} cannot be written: {error.strerror}. {_UNWRITABLE_HELP}"
        ) from None


def _with_token_line(env_text: str, token: str) -> str:
    """Returns the text of .env with its DISCORD_TOKEN line replaced, or with one added at the end."""
    token_line = f"DISCORD_TOKEN={token}"
    if _TOKEN_LINE.search(env_text):
        return _TOKEN_LINE.sub(lambda _: token_line, env_text)  # given a string, `sub` would read its backslashes
    lines = [*env_text.splitlines(), token_line]
    return "\n".join(lines) + "\n"


def say_what_is_next(app: discord.AppInfo) -> None:
    """Prints the invite link for a bot that is in no server yet, and what should be changed in the portal."""
    announcements.info(_NEXT.format(link=invite_link(app.id)))
    if app.bot_require_code_grant:
        announcements.info(CODE_GRANT_HELP)
    if app.bot_public:
        announcements.info(_PUBLIC)
