"""`debtbot doctor`: a line for each thing that must be right. It changes nothing."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import aclosing
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

import discord
from sqlalchemy import URL

from bot.decks import suggestions
from bot.errors import BadToken, HostError, Unavailable, Unreadable
from bot.host import folders
from bot.host.account import CODE_GRANT_HELP, log_in_for_app_info
from bot.host.daily_backups import DailyBackups, age_in_words
from bot.host.event_loop import run_with_database
from bot.host.lost_books import need_first_run
from bot.settings import NOTEPAD_HELP, Settings, load_settings
from bot.store import crews
from bot.store.database import Database
from bot.store.documents import load_crew
from bot.store.engines import RESTORE_HELP, describe, errors_explained, sqlite_path
from bot.store.files import is_empty, need_intact
from bot.store.migrate import need_known, revisions, stored_revision

_CREWS_PER_READ = 200


class Finding(NamedTuple):
    """One line of the report."""

    verdict: Literal["ok", "note", "FAIL"]
    subject: str
    text: str


def examine() -> Iterator[Finding]:
    """Yields each finding as it is made. A check that depends on one that failed is left out."""
    try:
        settings = load_settings()
    except HostError as error:
        yield Finding("FAIL", "Settings", str(error))
        return
    yield _check_env_file()
    yield _check_decks()

    yield from _check_database(settings)

    try:
        app = asyncio.run(log_in_for_app_info(settings))
    except HostError as error:
        yield _check_backups(settings, application_id=None)
        yield Finding("FAIL", "Token", str(error))
        return
    yield _check_backups(settings, app.id)
    yield _check_that_commands_arrive(app)
    if app.bot_require_code_grant:
        yield Finding("FAIL", "Invite", CODE_GRANT_HELP)
    yield _check_install(app)


def _check_env_file() -> Finding:
    if Path(".env").exists():
        return Finding("ok", "Settings", "Read from the environment and .env.")
    if Path(".env.txt").exists():
        return Finding("FAIL", "Settings", NOTEPAD_HELP)
    return Finding("ok", "Settings", "Read from the environment. This folder has no .env.")


def _check_decks() -> Finding:
    try:
        count = len(suggestions.read_decks(suggestions.HOSTS_FOLDER))
    except HostError as error:
        return Finding("FAIL", "Decks", str(error))
    if files := suggestions.hosts_files(suggestions.HOSTS_FOLDER):
        return Finding("ok", "Decks", f"{count} suggestions, with yours from {', '.join(map(str, files))}.")
    return Finding("ok", "Decks", f"{count} suggestions. Your own would go in {suggestions.HOSTS_FOLDER}.")


def _check_database(settings: Settings) -> Iterator[Finding]:
    """Checks the database, then its schema, then its crews, and stops at the first that fails."""
    url = settings.database_url
    try:
        database = run_with_database(url, _open_database(settings))
    except HostError as error:
        yield Finding("FAIL", "Database", str(error))
        return
    yield Finding("ok", "Database", database.description)

    try:
        need_known(database.revision)
    except HostError as error:
        yield Finding("FAIL", "Schema", str(error))
        return
    yield Finding("ok", "Schema", _describe_schema(database.revision))

    if database.revision:
        yield run_with_database(url, _check_crews(url))


class _FoundDatabase(NamedTuple):
    description: str
    revision: str | None  # of its schema, or None if it has no tables yet


async def _open_database(settings: Settings) -> _FoundDatabase:
    """Raises a `HostError` if `debtbot run` could not use the database."""
    url = settings.database_url
    with errors_explained(f"Cannot use {describe(url)}"):
        if path := sqlite_path(url):
            folders.need_database_folder(path)
            _need_writable(path)
            if not is_empty(path):
                need_intact(path)
        if revision := await stored_revision(url):
            return _FoundDatabase(describe(url), revision)
        if path:
            DailyBackups.of(path, settings).need_no_sign_of_lost_books()
        return _FoundDatabase(await _describe_new_database(settings), revision=None)


async def _describe_new_database(settings: Settings) -> str:
    """Raises a `HostError` if the bot has run before, or if Discord cannot say."""
    try:
        await need_first_run(settings)
    except BadToken:  # the finding about the token says so
        return f"None yet at {describe(settings.database_url)}. Discord could not be asked if the bot has run before."
    return f"None yet. `debtbot run` will create {describe(settings.database_url)}."


def _need_writable(path: Path) -> None:
    """Refuses unless this user can write to the file, if it exists, and to the nearest folder above it that exists."""
    nearest_folder = next(parent for parent in path.parents if parent.exists())
    for needed in (path, nearest_folder):
        if needed.exists() and not os.access(needed, os.W_OK):
            raise HostError(f"This user cannot write to {needed}. Change its owner, or the setting that names it.")


def _describe_schema(revision: str | None) -> str:
    head = revisions()[0]
    if revision == head:
        return f"Version {head}, current."
    return f"`debtbot run` will migrate it from {revision or 'nothing'} to {head}."


async def _check_crews(url: URL) -> Finding:
    """Tries to load every crew, and names the first few that are damaged."""
    count = 0
    damaged = []
    last_id = ""
    try:
        async with aclosing(Database(url)) as db:
            while rows := await crews.documents_after(db, last_id, _CREWS_PER_READ):
                for crew_id, name, guild_id, document in rows:
                    count += 1
                    last_id = crew_id
                    if not _is_readable(document):
                        damaged.append(f"{name!r} in server {guild_id}")
    except Unavailable as error:
        return Finding("FAIL", "Crews", f"They could not be read: {error}")

    if not damaged:
        return Finding("ok", "Crews", f"{count:,}, all readable.")
    first_few = ", ".join(damaged[:5])
    text = (
        f"{len(damaged):,} damaged and unreadable: {first_few}. {RESTORE_HELP} "
        "Or an admin there can get what is stored, and remove it, with /crew delete."
    )
    return Finding("FAIL", "Crews", text)


def _is_readable(document: str) -> bool:
    try:
        load_crew(document)
    except Unreadable:
        return False
    return True


def _check_backups(settings: Settings, application_id: int | None) -> Finding:
    path = sqlite_path(settings.database_url)
    if path is None:
        return Finding("note", "Backups", "The bot does not back PostgreSQL up. Use pg_dump.")
    if not settings.backups:
        return Finding("note", "Backups", "Turned off by BACKUPS.")
    backups = DailyBackups.of(path, settings)
    if backups.may_be_shared:
        backups = replace(backups, application_id=application_id)
    try:
        folders.need_backup_folder(backups.folder, path)
        backups.need_own_folder()
        _need_writable(backups.folder / "a copy")  # any name will do, since it is the folder that is tested
    except HostError as error:
        return Finding("FAIL", "Backups", str(error))
    if copies := backups.copies():
        age = age_in_words(copies[0])
        return Finding("ok", "Backups", f"The newest is {age} old, of {len(copies)} in {backups.folder}.")
    return Finding("ok", "Backups", f"None yet. Once there is a crew, the bot makes one a day in {backups.folder}.")


def _check_that_commands_arrive(app: discord.AppInfo) -> Finding:
    if app.interactions_endpoint_url:
        cause = "The application has an Interactions Endpoint URL, so commands go there. Clear it in the portal."
        return Finding("FAIL", "Token", cause)
    return Finding("ok", "Token", f"Accepted, for the application {app.name}.")


def _check_install(app: discord.AppInfo) -> Finding:
    """Says who can add the bot to a server, and with which scopes."""
    scopes = _describe_install_scopes(app)
    if not app.bot_public:
        return Finding("ok", "Install", f"Public Bot is off, so only you can add it to a server. {scopes}")
    fix = "In the portal, set Installation > Install Link to None, then turn Bot > Public Bot off."
    return Finding("note", "Install", f"Public Bot is on, so strangers can add it to their servers. {fix} {scopes}")


def _describe_install_scopes(app: discord.AppInfo) -> str:
    # Discord keeps the install link's settings in two places, and those that are for servers come first.
    link = app.install_params
    for_servers = app.guild_integration_config
    if for_servers and for_servers.oauth2_install_params:
        link = for_servers.oauth2_install_params
    if not link:
        return "The portal sets no install scopes."
    text = f"The portal's install scopes are {', '.join(link.scopes)}."
    if "bot" not in link.scopes:
        text += " Without bot, a server cannot pin a console: use the link from `debtbot invite`."
    return text
