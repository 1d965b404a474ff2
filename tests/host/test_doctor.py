"""`debtbot doctor` and `debtbot invite`."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.host import doctor
from bot.store import engines
from bot.store.migrate import revisions
from tests.helpers.backups import daily
from tests.helpers.files import query


@pytest.fixture
def findings(debtbot):
    """Each line's verdict and text, by its subject. The command must fail exactly when a line does."""

    def examine(status=0):
        lines = debtbot("doctor", status=status).splitlines()
        assert any(line.startswith("FAIL") for line in lines) == bool(status)
        return {line[5:].partition(":")[0]: f"{line[:4].strip()}:{line.partition(':')[2]}" for line in lines}

    return examine


def http_error(status, kind=discord.HTTPException):
    return kind(SimpleNamespace(status=status, reason=""), "")


def test_a_new_host_is_told_what_will_happen_and_nothing_is_created(findings, tmp_path):
    data = tmp_path.resolve() / "data"
    assert findings() == {
        "Settings": "ok: Read from the environment. This folder has no .env.",
        "Decks": f"ok: 210 suggestions. Your own would go in {Path('data/decks')}.",
        "Database": f"ok: None yet. `debtbot run` will create {data / 'debtbot.db'}.",
        "Schema": f"ok: `debtbot run` will migrate it from nothing to {revisions()[0]}.",
        "Backups": f"ok: None yet. Once there is a crew, the bot makes one a day in {data / 'backups'}.",
        "Token": "ok: Accepted, for the application Ledger.",
        "Install": "ok: Public Bot is off, so only you can add it to a server. The portal sets no install scopes.",
    }
    assert list(tmp_path.iterdir()) == []


def test_a_bot_in_use(findings, database, monkeypatch):
    monkeypatch.setattr(doctor, "_CREWS_PER_READ", 1)
    Path(".env").touch()
    daily("data/backups", hours=5.5), daily("data/backups", days=3)
    found = findings()
    assert found["Settings"] == "ok: Read from the environment and .env."
    assert (found["Database"], found["Schema"]) == (f"ok: {database}", f"ok: Version {revisions()[0]}, current.")
    assert found["Crews"] == f"ok: {len(query(database, 'SELECT id FROM crews'))}, all readable."
    assert found["Backups"].startswith("ok: The newest is 5 hours old, of 2 in")


def test_a_hosts_decks_are_read(findings):
    mine = Path("data/decks/agents.toml")
    mine.parent.mkdir(parents=True)
    mine.write_text('[mine]\nname = "Bo"\nhabit = "Hums"', encoding="utf-8")
    assert findings()["Decks"] == f"ok: 211 suggestions, with yours from {mine}."
    mine.write_text('[mine]\nname = "Bo"', encoding="utf-8")
    assert findings(1)["Decks"] == f"FAIL: {mine}: mine.habit is missing."


def test_bad_settings_are_the_only_finding(findings):
    Path(".env.txt").touch()
    assert "Notepad" in findings(1)["Settings"]
    Path(".env").write_text("SHARD_IDS=two", encoding="utf-8")
    assert list(findings(1)) == ["Settings"]


def test_the_first_five_damaged_crews_are_named(findings, database):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("CREATE TEMP TABLE copy AS SELECT * FROM crews LIMIT 1")
        for name in "abcdef":
            connection.execute(
                "UPDATE copy SET id = :n, name = :n, name_key = :n, guild_id = 3, document = ''", {"n": name}
            )
            connection.execute("INSERT INTO crews SELECT * FROM copy")
    named = ", ".join(f"'{name}' in server 3" for name in "abcde")
    assert findings(1)["Crews"].startswith(f"FAIL: 6 damaged and unreadable: {named}. Stop the bot")


@pytest.mark.parametrize(
    ("spoil", "subject", "cause"),
    [
        (
            lambda path: path.write_text("A letter home, and no database." * 9, encoding="utf-8"),
            "Database",
            "it is damaged",
        ),
        (lambda path: daily("data/backups", days=1) and path.unlink(), "Database", "is missing or empty"),
        (lambda path: query(path, "UPDATE alembic_version SET version_num = '9999'"), "Schema", "newer release"),
        (lambda path: query(path, "ALTER TABLE crews RENAME TO cats"), "Crews", "They could not be read"),
    ],
)
def test_a_check_that_fails_is_the_last_about_the_database(findings, database, spoil, subject, cause):
    spoil(database)
    found = findings(1)
    assert found[subject].startswith("FAIL") and cause in found[subject]
    assert list(found)[-4:] == [subject, "Backups", "Token", "Install"]


@pytest.mark.parametrize(
    ("locked", "subject"), [("data", "Database"), ("data/debtbot.db", "Database"), ("data/backups", "Backups")]
)
def test_what_the_bot_cannot_write_to_is_named(findings, database, monkeypatch, locked, subject):
    Path("data/backups").mkdir()
    locked = Path(locked).resolve()
    monkeypatch.setattr(os, "access", lambda path, mode: (path, mode) != (locked, os.W_OK))
    assert findings(1)[subject].startswith(f"FAIL: This user cannot write to {locked}.")


def test_folders_that_the_host_chose_must_exist_and_be_this_bots(findings, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "books/a.db")
    monkeypatch.setenv("BACKUP_DIR", "disk")
    found = findings(1)
    assert "DATABASE_URL leads to the folder" in found["Database"] and "BACKUP_DIR leads to" in found["Backups"]
    Path("disk").mkdir()
    Path("disk/debtbot-application.txt").write_text("8", encoding="utf-8")
    assert "another Discord application" in findings(1)["Backups"]
    monkeypatch.setenv("BACKUPS", "off")
    assert findings(1)["Backups"] == "note: Turned off by BACKUPS."


def test_postgres_without_its_driver_is_named_and_is_not_backed_up(findings, monkeypatch, no_server):
    monkeypatch.setattr(engines, "find_spec", lambda _: None)
    monkeypatch.setenv("DATABASE_URL", no_server)
    found = findings(1)
    assert "needs the postgres extra" in found["Database"] and "Use pg_dump" in found["Backups"]


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (discord.LoginFailure(), "Discord rejected DISCORD_TOKEN"),
        (aiohttp.ClientConnectorCertificateError(None, OSError()), "certificate could not be verified"),
        (aiohttp.ClientOSError(), "out of reach (ClientOSError)"),
        (http_error(503, discord.DiscordServerError), "out of reach (DiscordServerError)"),
        (http_error(429), "rate limited this address"),
        (http_error(403), "refused the login with status 403"),
    ],
)
def test_a_login_that_fails_is_explained_after_the_backups(findings, portal, failure, cause):
    portal.failure = failure
    found = findings(1)
    assert list(found)[-2:] == ["Backups", "Token"] and cause in found["Token"]


@pytest.mark.parametrize(("token", "cause"), [("", "is not set"), ("two words", "holds spaces")])
def test_a_token_that_cannot_be_one_is_not_tried(debtbot, monkeypatch, token, cause):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    assert cause in debtbot("invite", status=1)


def test_what_is_wrong_in_the_portal(findings, portal):
    portal.bot_public = portal.bot_require_code_grant = True
    portal.interactions_endpoint_url = "set"
    found = findings(1)
    assert found["Token"].startswith("FAIL: The application has an Interactions Endpoint URL")
    assert found["Invite"].startswith("FAIL: Requires OAuth2 Code Grant")
    assert found["Install"].startswith("note: Public Bot is on")


@pytest.mark.parametrize(("for_servers", "ending"), [(None, "are bot."), (["identify"], "from `debtbot invite`.")])
def test_the_scopes_for_servers_come_first_and_need_bot(findings, portal, for_servers, ending):
    portal.install_params = SimpleNamespace(scopes=["bot"])
    link = SimpleNamespace(scopes=for_servers) if for_servers else None
    portal.guild_integration_config = SimpleNamespace(oauth2_install_params=link)
    assert findings()["Install"].endswith(ending)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such sockets")
def test_postgres_out_of_reach_is_named_without_its_password(findings, monkeypatch, no_server):
    monkeypatch.setenv("DATABASE_URL", f"{no_server}&password=hunter2")
    said = findings(1)["Database"]
    assert said.startswith("FAIL: Cannot use postgresql://me:***@/books") and "hunter2" not in said
