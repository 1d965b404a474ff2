"""What a host's computer does to the first run and to the bot's files, each simulated by its cause."""

import errno
import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import typer

from bot.errors import HostError
from bot.host import first_run
from bot.host.daily_backups import DailyBackups
from bot.settings import load_settings
from bot.store.files import make_database_private
from tests.helpers.files import ROOT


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


def test_a_misspelt_variable_is_refused_only_in_a_container(new_host, monkeypatch):
    monkeypatch.setenv("BACKUPDIR", "/disk")
    assert load_settings().backup_dir is None
    monkeypatch.setenv("DEBTBOT_CONTAINER", "1")
    with pytest.raises(HostError, match=r"BACKUPDIR .* BACKUP_DIR"):
        load_settings()
    assert "ENV DEBTBOT_CONTAINER" in (ROOT / "Dockerfile").read_text(encoding="utf-8")


@pytest.mark.parametrize(("age", "days_run", "is_kept"), [(41, 41, True), (43, 43, False), (400, 10, True)])
def test_the_copy_from_an_upgrade_goes_after_six_weeks_of_running(tmp_path, age, days_run, is_kept):
    now, backups = datetime.now(UTC), DailyBackups(tmp_path / "debtbot.db", tmp_path / "backups")
    with closing(sqlite3.connect(backups.database)) as connection:
        connection.executescript("CREATE TABLE crews (hidden); INSERT INTO crews VALUES (0)")
    backups.folder.mkdir()
    for day in range(1, days_run):
        (backups.folder / f"debtbot-{now - timedelta(days=day, hours=1):%Y%m%dT%H%M%SZ}.db").touch()
    stamp = f"{now - timedelta(days=age):%Y%m%dT%H%M%S.%f}"
    upgrade, *others = [
        tmp_path / f"debtbot.{label}.db"
        for label in (f"schema-0007-{stamp}", f"before-restore-{stamp}", "schema-0007-mine")
    ]
    for copy in (upgrade, *others):
        copy.touch()
    backups.make_if_due()
    assert upgrade.exists() == is_kept and all(copy.exists() for copy in others)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("BACKUP_PATH=/disk", "BACKUP_PATH .* BACKUP_DIR"),
        (r'BACKUP_DIR="D:\backups\new"', "BACKUP_DIR has backslashes"),
    ],
)
def test_a_setting_that_would_not_mean_what_it_says_is_named(new_host, line, cause):
    Path(".env").write_text(line)
    with pytest.raises(HostError, match=cause):
        load_settings()


def test_an_env_file_that_cannot_be_opened_is_one_line(new_host, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    Path(".env").touch()
    with monkeypatch.context() as patch, pytest.raises(HostError, match="cannot be read: Permission denied"):
        patch.setattr(Path, "open", refuse)
        load_settings()
