"""Installed into a clean environment outside the checkout, the bot runs and so does the demo."""

import asyncio
import shutil
import subprocess
import sys
from urllib.request import urlopen

import pytest
from uv import find_uv_bin

from tests.browser.page import running_demo
from tests.helpers.files import ROOT
from tests.helpers.needs import need
from tests.wire.crew import Wire
from tests.wire.process import Process

UV = find_uv_bin()


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True)


@pytest.fixture(params=["wheel", "wheel with no pins", "git"])
def installed(request, tmp_path):
    if "wheel" in request.param:
        run(UV, "build", "-q", "--out-dir", tmp_path / "dist", cwd=ROOT)  # by way of the sdist, so that is tried too
        source = next((tmp_path / "dist").glob("*.whl")).as_uri()
    else:
        need(shutil.which("git") and (ROOT / ".git").exists(), "needs git and a clone")
        source = f"git+{ROOT.as_uri()}"
    run(UV, "venv", "-q", "--python", sys.executable, "clean", cwd=tmp_path)
    pins = () if "no pins" in request.param else ("-c", ROOT / "constraints.txt")
    run(UV, "pip", "install", "-q", "--python", "clean", *pins, f"mothership-debt-bot[demo] @ {source}", cwd=tmp_path)
    return tmp_path / "clean" / "bin"


async def test_run_and_demo(installed, discord, tmp_path):
    async with Process(discord, tmp_path / "home", python=installed / "python", path=None):
        wire = await Wire(discord).open()
        assert "against Debt 20" in (await wire.say("debtcheck")).text
    with running_demo(tmp_path, [installed / "debtbot"]) as url:
        assert (await asyncio.to_thread(urlopen, url)).status == 200
