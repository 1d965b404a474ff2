"""What Wardens' own computers do, each simulated by its cause."""

import asyncio
import re
import shutil
import subprocess
import sys

import pytest

from tests.helpers.files import ROOT
from tests.wire.process import Process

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


async def test_the_readmes_install_needs_no_pth_file_and_installing_again_upgrades(tmp_path):
    def shell(line, where):
        return subprocess.run(["bash", "-ec", line], cwd=where, check=True, capture_output=True, text=True).stdout

    lines = [line for line in (ROOT / "README.md").read_text(encoding="utf-8").splitlines() if "pip install" in line]
    assert not [line for line in lines if " -e " in line and "[dev]" not in line]
    install = next(line for line in lines if line.startswith("python3") and line.endswith(" ."))
    copy = shutil.copytree(ROOT, tmp_path / "José", ignore=shutil.ignore_patterns(".*", "__pycache__", "data", "tests"))
    for edition in ("first", "second"):
        (copy / "bot" / "edition.py").write_text(f"print({edition!r})")
        await asyncio.to_thread(shell, install.replace("pip install", "pip install --no-deps"), copy)
        assert not [file for file in copy.glob(".venv/**/*.pth") if str(copy) in file.read_text(encoding="utf-8")]
        assert shell(f"'{copy}/.venv/bin/python' -m bot.edition", tmp_path).strip() == edition
