"""`debtbot` in this process, in an empty folder. Logging in is replaced, so nothing here reaches the network."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import discord
import pytest
from sqlalchemy import URL
from typer.testing import CliRunner

from bot import cli
from bot.settings import Settings
from bot.store.migrate import migrate

DUMP = Path(__file__).parents[1] / "stored" / "schema-0008-players.sql"


@pytest.fixture(autouse=True)
def portal(tmp_path, monkeypatch):
    """The bot's application as the developer portal has it. Logging in raises its `failure`, if it has one."""
    app = SimpleNamespace(
        id=7,
        name="Ledger",
        bot_public=False,
        bot_require_code_grant=False,
        interactions_endpoint_url=None,
        install_params=None,
        guild_integration_config=None,
        user_integration_config=None,
        failure=None,
    )

    async def login(client, token):
        if app.failure:
            raise app.failure
        if token != "right.token":
            raise discord.LoginFailure
        client._application = app

    monkeypatch.setattr(discord.Client, "login", login)
    monkeypatch.chdir(tmp_path)
    for name in (*Settings.model_fields, "debtbot_container"):
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("DISCORD_TOKEN", "right.token")
    return app


@pytest.fixture
def debtbot():
    """Runs a command, and returns what it printed. It must end with that exit status, and with no traceback."""

    def run(*arguments, status=0):
        result = CliRunner().invoke(cli.app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


def query(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("played") / "books.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(DUMP.read_text(encoding="utf-8"))
    asyncio.run(migrate(URL.create("sqlite", database=str(path))))
    query(path, "DELETE FROM servers")
    return path


@pytest.fixture
def database(played, tmp_path):
    """A database that has been played in, at the usual path."""
    (tmp_path / "data").mkdir()
    return Path(shutil.copy(played, tmp_path / "data" / "debtbot.db")).resolve()


@pytest.fixture
def no_server(tmp_path):
    """A PostgreSQL URL whose socket would be in the test's own folder, where no server listens."""
    return f"postgres://me:hunter2@/books?host={tmp_path}"
