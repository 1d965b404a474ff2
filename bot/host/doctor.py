"""`debtbot doctor`: a line for each thing that must be right. It changes nothing."""

import os
from collections.abc import AsyncIterator
from contextlib import aclosing
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

import discord
from sqlalchemy import URL

from bot.errors import HostError, Unavailable, Unreadable
from bot.host import folders
from bot.host.account import CODE_GRANT_HELP, application
from bot.host.daily_backups import DailyBackups, age
from bot.settings import NOTEPAD_HELP, Settings, load_settings
from bot.store import crews
from bot.store.database import Database
from bot.store.documents import load_crew
from bot.store.engines import RESTORE_HELP, describe, explained, sqlite_path
from bot.store.files import is_empty, need_intact
from bot.store.migrate import need_known, revisions, stored_revision

_CHUNK = 200


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    subject: str
    text: str


async def examine() -> AsyncIterator[Finding]:
    try:
        settings = load_settings()
    except HostError as error:
        yield Finding("FAIL", "Settings", str(error))
        return
    yield _settings()
    subject = "Database"
    try:
        text, revision = await _database(settings)
        yield Finding("ok", subject, text)
        subject = "Schema"
        yield Finding("ok", subject, _schema(revision))
        if revision:
            subject = "Crews"
            yield Finding("ok", subject, await _crews(settings.database_url))
    except HostError as error:
        yield Finding("FAIL", subject, str(error))
    try:
        app = await application(settings)
    except HostError as error:
        yield _backups(settings, None)
        yield Finding("FAIL", "Token", str(error))
        return
    yield _backups(settings, app.id)
    yield _token(app)
    if app.bot_require_code_grant:
        yield Finding("FAIL", "Invite", CODE_GRANT_HELP)
    yield _install(app)


def _settings() -> Finding:
    if Path(".env").exists():
        return Finding("ok", "Settings", "Read from the environment and .env.")
    if Path(".env.txt").exists():
        return Finding("FAIL", "Settings", NOTEPAD_HELP)
    return Finding("ok", "Settings", "Read from the environment. This folder has no .env.")


async def _database(settings: Settings) -> tuple[str, str | None]:
    url = settings.database_url
    with explained(f"Cannot use {describe(url)}"):
        if path := sqlite_path(url):
            folders.need_database_folder(path)
            _need_writable(path)
            DailyBackups.of(path, settings).need_no_lost_database()
            if is_empty(path):
                return f"None yet. `debtbot run` will create {path}.", None
            need_intact(path)
        return describe(url), await stored_revision(url)


def _need_writable(path: Path) -> None:
    """The file if it exists, and the nearest folder that does."""
    folder = next(parent for parent in path.parents if parent.exists())
    for needed in [path, folder] if path.exists() else [folder]:
        if not os.access(needed, os.W_OK):
            raise HostError(f"This user cannot write to {needed}. Change its owner, or the setting that names it.")


def _schema(revision: str | None) -> str:
    need_known(revision)
    head = revisions()[0]
    if revision == head:
        return f"Version {head}, current."
    return f"`debtbot run` will migrate it from {revision or 'nothing'} to {head}."


async def _crews(url: URL) -> str:
    count, damaged, after = 0, [], ""
    try:
        async with aclosing(Database(url)) as db:
            while rows := await crews.documents_after(db, after, _CHUNK):
                count, after = count + len(rows), rows[-1][0]
                damaged += [f"{name!r} in server {guild_id}" for _, name, guild_id, text in rows if not _loads(text)]
    except Unavailable as error:
        raise HostError(f"They could not be read: {error}") from None
    if damaged:
        raise HostError(
            f"{len(damaged):,} damaged and unreadable: {', '.join(damaged[:5])}. {RESTORE_HELP} "
            "Or an admin there can get what is stored, and remove it, with /crew delete."
        )
    return f"{count:,}, all readable."


def _loads(document: str) -> bool:
    try:
        load_crew(document)
    except Unreadable:
        return False
    return True


def _backups(settings: Settings, application_id: int | None) -> Finding:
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
        _need_writable(backups.folder / "a copy")
    except HostError as error:
        return Finding("FAIL", "Backups", str(error))
    if copies := backups.copies():
        return Finding("ok", "Backups", f"The newest is {age(copies[0])} old, of {len(copies)} in {backups.folder}.")
    return Finding("ok", "Backups", f"None yet. Once there is a crew, the bot makes one a day in {backups.folder}.")


def _token(app: discord.AppInfo) -> Finding:
    if app.interactions_endpoint_url:
        cause = "The application has an Interactions Endpoint URL, so commands go there. Clear it in the portal."
        return Finding("FAIL", "Token", cause)
    return Finding("ok", "Token", f"Accepted, for the application {app.name}.")


def _install(app: discord.AppInfo) -> Finding:
    config = app.guild_integration_config
    link = (config and config.oauth2_install_params) or app.install_params
    scopes = (
        f"The portal's install scopes are {', '.join(link.scopes)}." if link else "The portal sets no install scopes."
    )
    if link and "bot" not in link.scopes:
        scopes += " Without bot, a server cannot pin a console: use the link from `debtbot invite`."
    if not app.bot_public:
        return Finding("ok", "Install", f"Public Bot is off, so only you can add it to a server. {scopes}")
    fix = "In the portal, set Installation > Install Link to None, then turn Bot > Public Bot off."
    return Finding("note", "Install", f"Public Bot is on, so strangers can add it to their servers. {fix} {scopes}")
