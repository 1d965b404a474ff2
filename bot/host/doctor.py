"""`debtbot doctor`: a line for each thing that must be right. It changes nothing."""

import os
from collections.abc import AsyncIterator
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL

from bot.host.account import application
from bot.settings import Settings, load_settings
from bot.store.engines import database_trouble, describe, sqlite_path
from bot.store.files import need_intact
from bot.store.migrate import need_known, revisions, stored_revision
from bot.trouble import Trouble


class Finding(NamedTuple):
    subject: str
    well: bool
    text: str


async def examine() -> AsyncIterator[Finding]:
    subject = "Settings"
    try:
        settings = load_settings()
    except Trouble as trouble:
        yield Finding(subject, False, str(trouble))
        return
    yield _settings()
    try:
        subject = "Database"
        text, revision = await _database(settings.database_url)
        yield Finding(subject, True, text)
        subject = "Schema"
        yield Finding(subject, True, _schema(revision))
    except Trouble as trouble:
        yield Finding(subject, False, str(trouble))
    try:
        yield Finding("Token", True, await _token(settings))
    except Trouble as trouble:
        yield Finding("Token", False, str(trouble))


def _settings() -> Finding:
    if Path(".env").exists():
        return Finding("Settings", True, "Read from the environment and .env.")
    if Path(".env.txt").exists():
        return Finding("Settings", False, "Found .env.txt, as Notepad names it. Rename it to .env.")
    return Finding("Settings", True, "Read from the environment. This folder has no .env.")


async def _database(url: URL) -> tuple[str, str | None]:
    with database_trouble(f"Cannot use {describe(url)}"):
        if (path := sqlite_path(url)) and not _exists_and_is_writable(path):
            return f"None yet. `debtbot run` will create {path}.", None
        return describe(url), await stored_revision(url)


def _exists_and_is_writable(path: Path) -> bool:
    for needed in [place for place in (path, *path.parents) if place.exists()][: 2 if path.exists() else 1]:
        if not os.access(needed, os.W_OK):
            raise Trouble(f"This user cannot write to {needed}. Change its owner, or set DATABASE_URL.")
    if path.exists():
        need_intact(path)
    return path.exists()


def _schema(revision: str | None) -> str:
    need_known(revision)
    head = revisions()[0]
    return (
        f"Version {head}, current."
        if revision == head
        else f"`debtbot run` will migrate it from {revision or 'nothing'} to {head}."
    )


async def _token(settings: Settings) -> str:
    app = await application(settings)
    if app.interactions_endpoint_url:
        raise Trouble("The application has an Interactions Endpoint URL, so commands go there. Clear it in the portal.")
    return f"Accepted, for the application {app.name}."
