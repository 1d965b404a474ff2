"""`debtbot` in this process, in an empty folder. Logging in is replaced, so nothing here reaches the network."""

import asyncio
import gc
import logging
import shutil
import signal
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import discord
import pytest
import typer
from sqlalchemy import URL
from typer.testing import CliRunner

from bot import cli
from bot.client import DebtBot
from bot.decks import suggestions
from bot.errors import HostError
from bot.host import connection, daily_backups, event_loop, logs, serve
from bot.host.connection import stay_connected
from bot.host.daily_backups import DailyBackups
from bot.service.context import Services
from bot.settings import Settings, load_settings
from bot.store import crews
from bot.store.files import exclusively
from bot.store.migrate import migrate
from tests.helpers.backups import NOW
from tests.helpers.files import SAMPLES, query

DUMP = SAMPLES / "schema-0008-players.sql"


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
        commands=[],  # the names of those that are registered
        connectors=[],  # of each client that has logged in
    )

    async def login(client, token):
        if app.failure:
            raise app.failure
        if token != "right.token":
            raise discord.LoginFailure
        client._application = app
        app.connectors.append(client.http.connector)

    async def get_global_commands(http, application_id):
        return [{"name": name, "id": "1"} for name in app.commands]

    monkeypatch.setattr(discord.http.HTTPClient, "get_global_commands", get_global_commands)
    monkeypatch.setattr(discord.Client, "login", login)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(suggestions, "HOSTS_FOLDER", Path("data/decks"))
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


@pytest.fixture
def run(debtbot, monkeypatch, caplog):
    """Runs the bot with no connection. It counts the crews, and is then stopped by a signal."""
    handlers, seen = {}, SimpleNamespace(logging_started=False)

    async def connected(stop, settings, services):
        seen.crews, seen.services = len(await crews.documents_after(services.db, "", 99)), services
        with pytest.raises(HostError, match="already running"), exclusively(Path(services.db.url.database)):
            pass
        assert not stop.is_set() and set(handlers) == {signal.SIGINT, signal.SIGTERM}
        handlers[signal.SIGTERM]()
        await asyncio.wait_for(stop.wait(), 30)

    async def keep_watch(backups, *, make_copies):
        seen.makes_copies = make_copies

    monkeypatch.setattr(event_loop, "signal", SimpleNamespace(**vars(signal) | {"signal": handlers.__setitem__}))
    monkeypatch.setattr(serve, "stay_connected", connected)
    monkeypatch.setattr(serve.DailyBackups, "keep_watch", keep_watch)
    monkeypatch.setattr(logs, "start_logging", lambda _: setattr(seen, "logging_started", True))
    monkeypatch.setattr(gc, "freeze", lambda: None)
    caplog.set_level(logging.INFO, "bot")

    def run(*options, status=0):
        seen.said = debtbot("run", *options, status=status)
        return seen

    return run


@pytest.fixture
def backups(database, monkeypatch):
    class Frozen(datetime):
        @classmethod
        def now(cls, tz=None):
            return NOW

    monkeypatch.setattr(daily_backups, "datetime", Frozen)
    return DailyBackups.of(database, load_settings())


@pytest.fixture
def pasted(monkeypatch):
    """What the host will paste at the prompt, in turn."""
    tokens = []
    monkeypatch.delenv("DISCORD_TOKEN")
    monkeypatch.setattr(typer, "prompt", lambda _, hide_input: tokens.pop(0))
    return tokens


@pytest.fixture
def clock(monkeypatch):
    now = SimpleNamespace(seconds=10_000)
    monkeypatch.setattr(connection, "time", SimpleNamespace(monotonic=lambda: now.seconds))
    return now


@pytest.fixture
def gateway(monkeypatch, clock):
    """Each time the bot connects, the next of `sessions` runs in place of the gateway. Pauses take no time."""
    script = SimpleNamespace(sessions=[], pauses=[], stop=asyncio.Event(), services=Services(db=None))

    async def connect(bot, **_):
        await script.sessions.pop(0)(bot)

    async def wait_for(waiting, seconds):
        waiting.close()
        script.pauses.append(seconds)
        clock.seconds += seconds
        if not script.sessions:
            script.stop.set()
        raise TimeoutError

    async def identify(*_, **__):
        script.identifies += 1

    script.identifies = 0
    script.run = lambda: stay_connected(script.stop, load_settings(), script.services)
    monkeypatch.setattr(DebtBot, "connect", connect)
    monkeypatch.setattr(DebtBot, "before_identify_hook", identify)
    monkeypatch.setattr(connection, "asyncio", SimpleNamespace(**vars(asyncio) | {"wait_for": wait_for}))
    return script
