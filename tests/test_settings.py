import logging

import pytest

from bot.host.logs import _Redacting
from bot.settings import load_settings
from bot.trouble import Trouble


@pytest.fixture
def dotenv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS", "LOG_LEVEL"):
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
    with pytest.raises(Trouble, match="UTF-8"):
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
        ("LOG_LEVEL=loud", "LOG_LEVEL"),
        ("DATABASE_URL=mysql://me:hunter2@host/db", "SQLite or PostgreSQL"),
        ("DATABASE_URL=postgres://me:hunter2@host:port/db", "not a URL"),
        ("DATABASE_URL=postgres:me:hunter2@host/db", "not a URL"),
        ("DATABASE_URL=sqlite://", "must name a file"),
        ("DATABASE_URL=:memory:", "not a URL"),
    ],
)
def test_a_bad_setting_is_named_and_not_echoed(dotenv, line, cause):
    with pytest.raises(Trouble, match=cause) as raised:
        dotenv(line)
    assert "hunter2" not in str(raised.value)


def test_the_token_is_struck_from_tracebacks_too():
    error = ValueError("bad header Bot s3cret")
    record = logging.makeLogRecord({"msg": "with s3cret", "exc_info": (ValueError, error, None)})
    assert "s3cret" not in _Redacting(["s3cret"]).format(record)


@pytest.mark.parametrize("typed", ["sqlite+aiosqlite:///books/a.db", "sqlite:///books/a.db", "books/a.db"])
def test_sqlite_urls(dotenv, typed):
    assert str(dotenv(f"DATABASE_URL={typed}").database_url) == "sqlite:///books/a.db"
