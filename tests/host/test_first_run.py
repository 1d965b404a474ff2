import errno
import logging
import os
import sys
from pathlib import Path

import pytest
import typer

from bot.client import DebtBot
from bot.errors import HostError
from bot.host import first_run, logs
from bot.settings import load_settings
from bot.store.files import make_database_private


@pytest.fixture
def new_host(tmp_path, monkeypatch):
    async def application(settings):
        return type("App", (), {"name": "Ledger"})

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setattr(first_run, "log_in_for_app_info", application)
    typed = []
    monkeypatch.setattr(typer, "prompt", lambda _, hide_input: typed.pop(0))
    return typed


@pytest.mark.parametrize(
    ("before", "opening", "after"),
    [
        (None, "There is no token in", "DISCORD_TOKEN=right.token\n"),
        ("BACKUPS=off", "There is no token in", "BACKUPS=off\nDISCORD_TOKEN=right.token\n"),
        (
            "export discord_token=old\nBACKUPS=off\n",
            "does not accept the token in .env",
            "DISCORD_TOKEN=right.token\nBACKUPS=off\n",
        ),
    ],
)
def test_a_token_is_asked_for_until_it_works_and_only_its_line_is_saved(pasted, capsys, before, opening, after):
    if before:
        Path(".env").write_text(before, encoding="utf-8")
        Path(".env.txt").touch()
    pasted += "wrong", "right.token"
    assert first_run.with_a_working_token(load_settings()).token == "right.token"
    said = capsys.readouterr().out
    assert opening in said and "does not accept that" in said and "the token of Ledger" in said
    assert Path(".env").read_text(encoding="utf-8") == after
    assert sys.platform == "win32" or Path(".env").stat().st_mode & 0o777 == 0o600


def test_nothing_is_asked_if_the_token_works_or_is_in_the_environment(pasted, monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=right.token", encoding="utf-8")
    assert first_run.with_a_working_token(load_settings()).token == "right.token"
    monkeypatch.setenv("DISCORD_TOKEN", "wrong")
    assert first_run.with_a_working_token(load_settings()).token == "wrong"


@pytest.mark.parametrize(
    ("make", "cause"),
    [(Path(".env.txt").touch, "Notepad"), (Path(".env").mkdir, "is not set, and it could not be saved")],
)
def test_nothing_is_asked_while_env_is_misnamed_or_a_folder(pasted, make, cause):
    make()
    with pytest.raises(HostError, match=cause):
        first_run.with_a_working_token(load_settings())


def test_a_token_that_cannot_be_written_after_all_is_said_to_be_right(pasted, monkeypatch):
    def disk_is_full(*_, **__):
        raise OSError(28, "No space left on device")

    pasted.append("right.token")
    with monkeypatch.context() as patch, pytest.raises(HostError, match=r"The token is right, but .* No space left"):
        patch.setattr(Path, "write_text", disk_is_full)
        first_run.with_a_working_token(load_settings())


@pytest.mark.parametrize(
    ("shards", "guilds", "portal_has", "lines"),
    [
        ({}, [], {}, ["client_id=7"]),
        ({}, [], {"bot_public": True}, ["client_id=7", "Public Bot is on"]),
        ({}, [], {"bot_require_code_grant": True}, ["client_id=7", "Code Grant"]),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "0,1"}, [], {}, ["client_id=7"]),
        ({"SHARD_COUNT": "2"}, [], {}, ["client_id=7"]),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "1"}, [], {}, []),
        ({}, ["a server"], {}, []),
    ],
)
async def test_a_bot_that_is_in_no_server_says_what_is_next(
    gateway, portal, monkeypatch, caplog, shards, guilds, portal_has, lines
):
    async def session(bot):
        bot.shard_count = bot.shard_count or 1  # as Discord would have said
        await bot.on_ready()
        gateway.stop.set()

    for name, value in shards.items():
        monkeypatch.setenv(name, value)
    vars(portal).update(portal_has)
    monkeypatch.setattr(DebtBot, "guilds", guilds)
    caplog.set_level(logging.INFO)
    gateway.sessions.append(session)
    await gateway.run()
    said = [record.message for record in caplog.records if record.name == logs.announcements.name]
    assert len(said) == len(lines) and all(words in line for words, line in zip(lines, said, strict=True))
    assert f"in {len(guilds)} servers" in caplog.text


def test_ctrl_v_is_told_how_to_paste_and_does_not_spoil_the_next_try(new_host, capsys):
    new_host += "\x16", "\x16DISCORD_TOKEN=right.token\u200b"
    assert first_run.with_a_working_token(load_settings()).token == "right.token"
    said = capsys.readouterr().out
    assert "right-click" in said and "does not accept" not in said


@pytest.mark.parametrize("code", [errno.EPERM, errno.EOPNOTSUPP])
def test_a_disk_with_no_file_modes_stops_nothing(new_host, monkeypatch, code):
    def refuse(*_, **__):
        raise OSError(code, os.strerror(code))

    new_host.append("right.token")
    with monkeypatch.context() as patch:
        patch.setattr(os, "chmod", refuse)
        first_run.with_a_working_token(load_settings())
        make_database_private(Path("books.db"))
    assert load_settings().token == "right.token" and Path("books.db").exists()


@pytest.mark.parametrize(
    ("where", "advice"), [("container", "beside docker-compose.yml"), ("read-only", "of your own")]
)
def test_a_token_that_could_not_be_saved_is_not_asked_for(new_host, monkeypatch, where, advice):
    if where == "container":
        monkeypatch.setenv("DEBTBOT_CONTAINER", "1")
    else:
        monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(HostError, match=advice):
        first_run.with_a_working_token(load_settings())
