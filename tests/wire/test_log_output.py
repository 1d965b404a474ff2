"""What the bot writes to its log."""

import subprocess
import sys

import pytest

from tests.helpers.files import ROOT
from tests.wire.gateway import TOKEN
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


async def test_no_token_reaches_the_log_at_any_level(discord, tmp_path):
    async with Process(discord, tmp_path, LOG_LEVEL="debug") as bot:
        await bot.stop()
    assert "Stopping" in bot.log and TOKEN not in bot.log
