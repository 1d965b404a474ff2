"""What Wardens' own computers do, each simulated by its cause."""

import asyncio
import errno
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import typer

from bot.errors import HostError
from bot.host import first_run
from bot.host.daily_backups import DailyBackups
from bot.settings import load_settings
from bot.store.files import close_to_others
from tests.wire.process import ROOT, Process

MANY_LINES = """
import logging
from bot.host.logs import announcements, start_logging
from bot.settings import Settings
start_logging(Settings(discord_token="secret"))
for number in range(5000):
    logging.getLogger("bot").info("line %d %s", number, "." * 100)
announcements.info("done")
input()
"""


@pytest.fixture
def new_host(tmp_path, monkeypatch):
    async def application(settings):
        return type("App", (), {"name": "Ledger"})

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setattr(first_run, "application", application)
    typed = []
    monkeypatch.setattr(typer, "prompt", lambda _, hide_input: typed.pop(0))
    return typed


def test_ctrl_v_is_told_how_to_paste_and_does_not_spoil_the_next_try(new_host, capsys):
    new_host += "\x16", "\x16right.token"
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
        close_to_others(Path("books.db"))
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
    assert "ENV DEBTBOT_CONTAINER" in (ROOT / "Dockerfile").read_text()


@pytest.mark.parametrize("is_read_at_last", [True, False])
def test_output_that_nobody_takes_holds_up_neither_the_bot_nor_its_exit(is_read_at_last):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", MANY_LINES], cwd=ROOT, text=True, **pipes) as child:
        assert child.stdout.readline() == "done\n"  # far more than a pipe holds has been logged by now
        if is_read_at_last:
            assert all(f"line {number} " in child.stderr.readline() for number in range(5000))
        print(file=child.stdin, flush=True)
        assert child.wait(20) == 0


async def test_a_folder_that_the_code_page_lacks(discord, tmp_path):
    async with Process(discord, tmp_path / "Łucja") as bot:
        await bot.stop()
        bot.env["PYTHONIOENCODING"] = "cp1252"
        for command in ("doctor", "backup copy.db", "restore copy.db"):
            status, output = await bot.command(*command.split())
            assert status == 0 and "\\u0141ucja" in output, output


async def test_the_invite_can_pin_and_a_code_grant_is_named(discord, tmp_path):
    bot = Process(discord, tmp_path)
    read_message_history, pin_messages = 1 << 16, 1 << 51
    asked = int(re.search(r"permissions=(\d+)", (await bot.command("invite"))[1])[1])
    assert asked & read_message_history and asked & pin_messages
    discord.code_grant = True
    for command in ("doctor", "invite"):
        assert "Requires OAuth2 Code Grant" in (await bot.command(command))[1]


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


async def test_the_readmes_install_needs_no_pth_file_and_installing_again_upgrades(tmp_path):
    def shell(line, where):
        return subprocess.run(["bash", "-ec", line], cwd=where, check=True, capture_output=True, text=True).stdout

    lines = [line for line in (ROOT / "README.md").read_text().splitlines() if "pip install" in line]
    assert not [line for line in lines if " -e " in line and "[dev]" not in line]
    install = next(line for line in lines if line.startswith("python3") and line.endswith(" ."))
    copy = shutil.copytree(ROOT, tmp_path / "José", ignore=shutil.ignore_patterns(".*", "__pycache__", "data", "tests"))
    for edition in ("first", "second"):
        (copy / "bot" / "edition.py").write_text(f"print({edition!r})")
        await asyncio.to_thread(shell, install.replace("pip install", "pip install --no-deps"), copy)
        assert not [file for file in copy.glob(".venv/**/*.pth") if str(copy) in file.read_text()]
        assert shell(f"'{copy}/.venv/bin/python' -m bot.edition", tmp_path).strip() == edition
