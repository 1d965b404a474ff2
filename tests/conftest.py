import asyncio
import gc
import logging
import shutil
from contextlib import aclosing
from pathlib import Path

import pytest
import simcord
from sqlalchemy import URL

from bot.client import DebtBot
from bot.decks import suggestions
from bot.rules.refusal import Refusal
from bot.service.context import Services
from bot.service.workers import Workers
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.taps import double_taps
from tests.helpers import quick_sqlite
from tests.helpers.postgres import postgres_database
from tests.helpers.table import Clock, Loaded, Table
from tests.helpers.without_discord import Books

SLOW_FOLDERS = ("wire", "browser")


def pytest_configure():
    suggestions.HOSTS_FOLDER = Path(__file__).parent / "no-decks"  # the tests may be run in a host's own folder


def pytest_addoption(parser):
    parser.addoption(
        "--slow", action="store_true", help="run the PostgreSQL, process, browser and install tests, and more seeds"
    )
    parser.addoption("--rewrite", action="store_true", help="write tests/transcript.txt anew")


def pytest_generate_tests(metafunc):
    """A test that uses a database is run on each kind, unless it is marked `sqlite_only` or uses `quickest`."""
    is_sqlite_only = "quickest" in metafunc.fixturenames or metafunc.definition.get_closest_marker("sqlite_only")
    if "empty_url" in metafunc.fixturenames and not is_sqlite_only:
        metafunc.parametrize("empty_url", ["sqlite", "postgres"], indirect=True)


def pytest_collection_modifyitems(config, items):
    def is_slow(item):
        on_postgres = getattr(item, "callspec", None) and item.callspec.params.get("empty_url") == "postgres"
        if on_postgres or "postgres_url" in item.fixturenames:
            return True
        return item.path.parent.name in SLOW_FOLDERS or item.get_closest_marker("slow") is not None

    gc.freeze()  # what is imported is never garbage, so collections can skip it
    gc.set_threshold(50_000)  # objects between collections. The default is 700
    items[:] = [item for item in items if is_slow(item) == config.getoption("--slow")]
    # The longest starts first, or it would end alone.
    items.sort(key=lambda item: item.path.name != "test_state_machine.py")


def pytest_terminal_summary(terminalreporter, config):
    if not config.getoption("--slow"):
        terminalreporter.write_line("The PostgreSQL, process, browser and install tests run with: pytest --slow")


@pytest.fixture
async def postgres_url():
    async with postgres_database() as url:
        yield url


@pytest.fixture
def quick(monkeypatch):
    quick_sqlite.be_quick(monkeypatch)


@pytest.fixture
def quickest(quick, monkeypatch):
    """For a test that makes one request at a time."""
    quick_sqlite.stay_on_this_thread(monkeypatch)


@pytest.fixture
def sqlite_url(tmp_path):
    return URL.create("sqlite", database=str(tmp_path / "books.db"))


@pytest.fixture
def empty_url(request):
    """An empty database of the kind that `pytest_generate_tests` chose, or else SQLite."""
    kind = getattr(request, "param", "sqlite")
    return request.getfixturevalue(f"{kind}_url")


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    """A migrated SQLite file, which is far quicker to copy than to make."""
    path = tmp_path_factory.mktemp("template") / "books.db"
    asyncio.run(migrate(URL.create("sqlite", database=str(path))))
    return path


@pytest.fixture
async def url(empty_url, template):
    if empty_url.get_backend_name() == "sqlite":
        shutil.copy(template, empty_url.database)
    else:
        await migrate(empty_url)
    return empty_url


@pytest.fixture
async def db(url):
    async with aclosing(Database(url)) as database:
        yield database


@pytest.fixture(scope="session")
def workers():
    """Shared, since starting a worker process takes a second."""
    shared = Workers()
    shared.files = shared.reports  # or each would stop the other whenever it is idle
    yield shared
    shared.abort()


@pytest.fixture
def books(quickest, db):
    """A crew played through the service and the views, with no Discord. It is on SQLite alone."""
    return Books(db)


@pytest.fixture
async def table(quick, db, workers, caplog, monkeypatch):
    """The whole bot on a simulated Discord, with people to play it. The test fails if it logs a warning."""
    monkeypatch.setattr(double_taps, "WINDOW", 0)  # these people read faster than any thumb
    services = Services(db, Loaded(), Clock(), workers)
    env = simcord.Env(DebtBot(services, 1), settle_timeout=30)
    await env.start()
    table = Table(env, services)
    await env.settle()
    yield table
    await env.shutdown()
    assert not [error for error in env.errors if not isinstance(error.__cause__, Refusal)]
    # A crash is answered with a private apology, which would pass for a refusal.
    assert not [record.message for record in caplog.get_records("call") if record.levelno >= logging.WARNING]


@pytest.fixture
def warned(caplog):
    """Returns what has been logged, which the test then no longer fails for."""

    def take():
        text = caplog.text
        caplog.clear()
        return text

    return take
