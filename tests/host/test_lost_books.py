"""A database that is new, for a bot that may not be."""

from pathlib import Path

import aiohttp
import pytest

from bot.errors import HostError
from bot.host import backups, lost_books
from bot.settings import load_settings
from bot.store import move
from bot.store.migrate import migrate, stored_revision
from tests.helpers.backups import daily
from tests.helpers.files import query

OURS = ["help", "crew", "debtcheck", "outlawcheck"]


def files():
    return {path: path.stat().st_size for path in Path().rglob("*")}


def nothing():
    pass


def an_empty_file():
    Path("data").mkdir()
    Path("data/debtbot.db").touch()


def a_file_with_no_schema():
    an_empty_file()
    query("data/debtbot.db", "PRAGMA journal_mode=WAL")


NEW_DATABASES = pytest.mark.parametrize("make", [nothing, an_empty_file, a_file_with_no_schema])


@NEW_DATABASES
def test_a_bot_that_has_run_before_creates_nothing_and_the_doctor_says_the_same(run, debtbot, portal, make):
    portal.commands = OURS
    make()
    before = files()
    said = run(status=1).said
    assert all(words in said for words in ("old folder", "wipes its disk", "DATABASE_URL", "debtbot run --fresh"))
    assert f"FAIL Database: {' '.join(said.split())}" in " ".join(debtbot("doctor", status=1).split())
    assert files() == before


def test_in_a_container_the_books_may_be_in_another_volume(run, portal, monkeypatch):
    portal.commands = OURS
    monkeypatch.setenv("DEBTBOT_CONTAINER", "1")
    said = run(status=1).said
    assert "COMPOSE_PROJECT_NAME" in said and "old folder" not in said


@pytest.mark.parametrize("commands", [[], ["help", "crew", "debt"]])
def test_another_bots_commands_do_not_count(run, portal, commands):
    portal.commands = commands
    assert run().crews == 0


@pytest.mark.parametrize("options", [[], ["--fresh"]])
def test_nothing_is_created_while_discord_cannot_be_asked(run, debtbot, portal, options):
    portal.failure = aiohttp.ClientOSError()
    assert "out of reach" in run(*options, status=1).said
    assert "FAIL Database: Discord is out of reach" in debtbot("doctor", status=1)
    assert files() == {}


def test_fresh_is_needed_only_once(run, portal):
    portal.commands = OURS
    assert run("--fresh").crews == 0
    assert run().crews == 0


def test_fresh_leaves_books_that_exist(run, portal, database):
    portal.commands = OURS
    assert run("--fresh").crews == len(query(database, "SELECT id FROM crews")) > 0


@NEW_DATABASES
@pytest.mark.parametrize("options", [[], ["--fresh"]])
def test_backups_in_sight_come_first_and_fresh_does_not_get_past_them(run, portal, make, options):
    portal.commands = OURS
    make()
    Path("data").mkdir(exist_ok=True)
    daily("data/backups", days=1)
    before = files()
    assert "Run `debtbot restore`" in run(*options, status=1).said and files() == before


async def test_books_that_another_process_made_meanwhile_are_no_loss(monkeypatch):
    async def once_the_other_has_started(settings):
        await migrate(settings.database_url)
        return set(OURS)

    Path("data").mkdir()
    monkeypatch.setattr(lost_books, "registered_commands", once_the_other_has_started)
    settings = load_settings()
    await lost_books.need_first_run(settings)
    assert await stored_revision(settings.database_url)


async def test_an_empty_postgres_waits_for_the_move_even_after_one_has_failed(
    portal, database, postgres_url, monkeypatch
):
    async def disk_is_full(*_):
        raise OSError

    portal.commands = OURS
    monkeypatch.setenv("DATABASE_URL", postgres_url.render_as_string(hide_password=False))
    monkeypatch.setattr(move, "_copy_table", disk_is_full)
    with pytest.raises(HostError, match="Could not move"):
        await backups.move(database, postgres_url)
    with pytest.raises(HostError, match="`debtbot move` brings them over"):
        await lost_books.need_first_run(load_settings())
