import errno
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.errors import HostError
from bot.settings import load_settings
from tests.helpers.files import ROOT


@pytest.fixture
def dotenv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS", "LOG_LEVEL", "BACKUPS", "BACKUP_DIR"):
        monkeypatch.delenv(name, raising=False)

    def load(text, encoding="utf-8"):
        (tmp_path / ".env").write_bytes(text.encode(encoding))
        return load_settings()

    return load


def test_a_file_as_notepad_saves_it(dotenv):
    settings = dotenv('DISCORD_TOKEN = "Bot abc.def" \r\nSHARD_COUNT=\r\nLOG_LEVEL=debug\r\n', "utf-8-sig")
    assert (settings.token, settings.shard_count, settings.log_level) == ("abc.def", None, "DEBUG")
    assert settings.database_url.database == "data/debtbot.db" and "abc" not in repr(settings)


def test_utf_16_is_named_as_the_cause(dotenv):
    with pytest.raises(HostError, match="UTF-8"):
        dotenv("DISCORD_TOKEN=abc", "utf-16")


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg"])
def test_postgres_urls(dotenv, scheme):
    url = dotenv(f"DATABASE_URL={scheme}://me:p%40ss@host/db?sslmode=require").database_url
    assert (url.drivername, url.password, url.query["sslmode"]) == ("postgresql", "p@ss", "require")


@pytest.mark.parametrize("typed", ["0,1,2", "0-2", "[0, 1, 2]", "2 0-1"])
def test_shard_ids(dotenv, typed):
    assert dotenv(f"SHARD_COUNT=4\nSHARD_IDS={typed}").shard_ids == [0, 1, 2]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("SHARD_IDS=0", "SHARD_COUNT"),
        ("SHARD_IDS=two", "SHARD_IDS must be"),
        ("SHARD_COUNT=0", "SHARD_COUNT"),
        ("LOG_LEVEL=loud", "LOG_LEVEL is not valid: .*'DEBUG', 'INFO'"),
        ("DATABASE_URL=mysql://me:hunter2@host/db", "SQLite or PostgreSQL"),
        ("DATABASE_URL=postgres://me:hunter2@host:port/db", "not a URL"),
        ("DATABASE_URL=postgres:me:hunter2@host/db", "not a URL"),
        ("DATABASE_URL=sqlite://", "must name a file"),
        ("DATABASE_URL=sqlite:///", "must name a file"),
        ("DATABASE_URL=sqlite:///:memory:", "must name a file"),
        ("DATABASE_URL=:memory:", "not a URL"),
    ],
)
def test_a_bad_setting_is_named_and_not_echoed(dotenv, line, cause):
    with pytest.raises(HostError, match=cause) as raised:
        dotenv(line)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("typed", ["sqlite+aiosqlite:///books/a.db", "sqlite:///books/a.db", "books/a.db"])
def test_sqlite_urls(dotenv, typed):
    assert str(dotenv(f"DATABASE_URL={typed}").database_url) == "sqlite:///books/a.db"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("DATABASE_URL=sqlite://data/debtbot.db", "DATABASE_URL needs three slashes"),
        ("DATABASE_URL=sqlite:///data/", "DATABASE_URL names a folder"),
        ("DATABASE_URL=sqlite:////", "DATABASE_URL names a folder"),
        ("DATABASE_URL=sqlite:///.", "DATABASE_URL names a folder"),
        ("DATABASE_URL=sqlite:///~/debtbot.db", "DATABASE_URL would take ~"),
        ("DATABASE_URL=sqlite:///a.db?mode=memory", "DATABASE_URL takes no options"),
        ("DATABASE_URL=postgres://me:p@hunter2@host/db", "DATABASE_URL has an @"),
        ("DATABASE_URL=postgres://me:p@hunter2/x@host/db", "DATABASE_URL has an @"),
        ('\n\nDATABASE_URL="postgres://me:hunter2@host/db', "DATABASE_URL cannot be read, on line 3"),
        ('DATABASE_URL="postgres://me:hunter2@host/db\nLOG_LEVEL=INFO"', "DATABASE_URL cannot be read"),
        ("DATABASE_URL postgres://me:hunter2@host/db", "DATABASE_URL cannot be read"),
        ("DATABSE_URL=postgres://me:hunter2@host/db", "If you mean DATABASE_URL"),
        ("BACKUPS=sometimes", "BACKUPS"),
        ("DATABASE_URL=sqlite://:5432/a.db", "DATABASE_URL needs three slashes"),
        ("LOG_LEVEL=INFO\nBACKUP_DIR", "BACKUP_DIR cannot be read, on line 2"),
        (r'BACKUP_DIR="D:\new"', "BACKUP_DIR has backslashes in double quotes"),
    ],
)
def test_a_setting_that_would_not_mean_what_it_says_is_refused_by_name(dotenv, line, cause):
    with pytest.raises(HostError, match=cause) as raised:
        dotenv(line)
    assert "hunter2" not in str(raised.value)


def test_the_example_file_and_other_programs_settings_load(dotenv):
    example = (ROOT / ".env.example").read_text(encoding="utf-8")
    assert dotenv(example + "POSTGRES_PASSWORD=x\nDISCORD_TOKEN_OLD=y\nBACKUPS=off").backups is False


@pytest.mark.parametrize("typed", ['"a.b.c"', "'a.b.c'", ' "Bot a.b.c" '])
def test_a_token_that_keeps_its_quotes(dotenv, monkeypatch, typed):
    monkeypatch.setenv("DISCORD_TOKEN", typed)
    assert load_settings().token == "a.b.c"


@pytest.mark.skipif(os.sep != "/", reason="Windows has such paths")
def test_a_windows_path_is_not_taken_for_a_file_name(dotenv, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", r"sqlite:///D:\books\debtbot.db")
    with pytest.raises(HostError, match="DATABASE_URL has backslashes"):
        load_settings()


def test_backslashes_that_became_escapes_are_not_taken_for_a_file_name(dotenv):
    Path(".env").write_text(r'DATABASE_URL="sqlite:///D:\books\table.db"', encoding="utf-8")
    with pytest.raises(HostError, match="DATABASE_URL has backslashes in double quotes"):
        load_settings()


def test_a_backslash_in_single_quotes_is_kept_and_another_programs_setting_may_have_line_breaks(dotenv):
    lines = r"BACKUP_DIR='D:\new'", r'GREETING="one\ntwo"', 'CERTIFICATE="one\ntwo"'
    assert dotenv("\n".join(lines)).backup_dir == Path(r"D:\new")


def test_on_windows_a_database_path_may_have_backslashes(dotenv, monkeypatch):
    monkeypatch.setattr("bot.settings.os", SimpleNamespace(sep="\\", environ={}))
    assert dotenv(r"DATABASE_URL=D:\books\debtbot.db").database_url.database == r"D:\books\debtbot.db"


def test_a_bot_may_have_one_shard(dotenv):
    assert dotenv("SHARD_COUNT=1\nSHARD_IDS=0").shard_ids == [0]


def test_a_misspelt_variable_is_refused_only_in_a_container(dotenv, monkeypatch):
    monkeypatch.setenv("BACKUPDIR", "/disk")
    assert load_settings().backup_dir is None
    monkeypatch.setenv("DEBTBOT_CONTAINER", "1")
    with pytest.raises(HostError, match=r"BACKUPDIR .* BACKUP_DIR"):
        load_settings()
    assert "ENV DEBTBOT_CONTAINER" in (ROOT / "Dockerfile").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("BACKUP_PATH=/disk", "BACKUP_PATH .* BACKUP_DIR"),
        (r'BACKUP_DIR="D:\backups\new"', "BACKUP_DIR has backslashes"),
    ],
)
def test_a_setting_that_would_not_mean_what_it_says_is_named(dotenv, line, cause):
    Path(".env").write_text(line, encoding="utf-8")
    with pytest.raises(HostError, match=cause):
        load_settings()


def test_an_env_file_that_cannot_be_opened_is_one_line(dotenv, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    Path(".env").touch()
    with monkeypatch.context() as patch, pytest.raises(HostError, match="cannot be read: Permission denied"):
        patch.setattr(Path, "open", refuse)
        load_settings()


@pytest.mark.skipif(sys.platform == "win32", reason="it has no ~name")
def test_the_backup_folder_may_be_under_home(dotenv, monkeypatch):
    for typed, meant in (
        ("~/copies", Path.home() / "copies"),
        ("~nobody-at-all/copies", Path("~nobody-at-all/copies")),
    ):
        monkeypatch.setenv("BACKUP_DIR", typed)
        assert load_settings().backup_dir == meant
