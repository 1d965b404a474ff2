import asyncio
import gc
import os
import secrets
import shutil
from contextlib import aclosing, asynccontextmanager
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import URL, make_url

from bot.decks import suggestions
from bot.service.workers import Workers
from bot.store.database import Database
from bot.store.migrate import migrate
from tests.helpers import quick_sqlite
from tests.helpers.needs import need

POSTGRES = os.environ.get("TEST_POSTGRES_URL")
SLOW_FOLDERS = ("wire", "browser")


def pytest_configure():
    suggestions.HOSTS_FOLDER = Path(__file__).parent / "no-decks"  # the tests may be run in a host's own folder


def pytest_addoption(parser):
    parser.addoption(
        "--slow", action="store_true", help="run the PostgreSQL, process, browser and install tests, and more seeds"
    )
    parser.addoption("--rewrite", action="store_true", help="write tests/transcript.txt anew")


def pytest_collection_modifyitems(config, items):
    def is_slow(item):
        on_postgres = getattr(item, "callspec", None) and item.callspec.params.get("empty_url") == "postgres"
        if on_postgres or "postgres_url" in item.fixturenames:
            return True
        return item.path.parent.name in SLOW_FOLDERS or item.get_closest_marker("slow") is not None

    gc.freeze()  # what is imported is never garbage, so collections can skip it
    gc.set_threshold(50_000)  # objects between collections. The default is 700
    items[:] = [item for item in items if is_slow(item) == config.getoption("--slow")]
    items.sort(key=lambda item: item.path.name != "test_machine.py")  # the longest starts first, or it would end alone


def pytest_terminal_summary(terminalreporter, config):
    if not config.getoption("--slow"):
        terminalreporter.write_line("The PostgreSQL, process, browser and install tests run with: pytest --slow")


@asynccontextmanager
async def postgres_database():
    need(POSTGRES, "set TEST_POSTGRES_URL to a PostgreSQL server that the tests may create databases on")
    name, server = (
        f"debtbot_test_{secrets.token_hex(6)}",
        await psycopg.AsyncConnection.connect(POSTGRES, autocommit=True),
    )
    await server.execute(f"CREATE DATABASE {name}")
    try:
        yield make_url(POSTGRES).set(drivername="postgresql", database=name)
    finally:
        await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await server.close()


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


@pytest.fixture(params=["sqlite", "postgres"])
def empty_url(request):
    return request.getfixturevalue(f"{request.param}_url")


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
