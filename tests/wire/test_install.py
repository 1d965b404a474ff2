"""What Wardens' own computers do, each simulated by its cause."""

import asyncio
import shutil
import subprocess
import sys
from urllib.request import urlopen

import pytest

from tests.browser.page import running_demo
from tests.helpers.files import ROOT
from tests.helpers.needs import need
from tests.wire.crew import Wire
from tests.wire.process import Process

UV = sys.executable, "-m", "uv"


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True)


@pytest.fixture(params=["wheel", "wheel with no pins", "git"])
def installed(request, tmp_path):
    if "wheel" in request.param:
        run(*UV, "build", "-q", "--out-dir", tmp_path / "dist", cwd=ROOT)  # by way of the sdist, so that is tried too
        source = next((tmp_path / "dist").glob("*.whl")).as_uri()
    else:
        need(shutil.which("git") and (ROOT / ".git").exists(), "needs git and a clone")
        source = f"git+{ROOT.as_uri()}"
    run(*UV, "venv", "-q", "--python", sys.executable, "clean", cwd=tmp_path)
    pins = () if "no pins" in request.param else ("-c", ROOT / "constraints.txt")
    run(*UV, "pip", "install", "-q", "--python", "clean", *pins, f"mothership-debt-bot[demo] @ {source}", cwd=tmp_path)
    return tmp_path / "clean" / "bin"


async def test_the_readmes_install_needs_no_pth_file_and_installing_again_upgrades(tmp_path):
    def shell(line, where):
        return subprocess.run(["bash", "-ec", line], cwd=where, check=True, capture_output=True, text=True).stdout

    lines = [line for line in (ROOT / "README.md").read_text(encoding="utf-8").splitlines() if "pip install" in line]
    assert not [line for line in lines if " -e " in line and "[dev]" not in line]
    install = next(line for line in lines if line.startswith("python3") and line.endswith(" ."))
    copy = shutil.copytree(ROOT, tmp_path / "José", ignore=shutil.ignore_patterns(".*", "__pycache__", "data", "tests"))
    for edition in ("first", "second"):
        (copy / "bot" / "edition.py").write_text(f"print({edition!r})", encoding="utf-8")
        await asyncio.to_thread(shell, install.replace("pip install", "pip install --no-deps"), copy)
        assert not [file for file in copy.glob(".venv/**/*.pth") if str(copy) in file.read_text(encoding="utf-8")]
        assert shell(f"'{copy}/.venv/bin/python' -m bot.edition", tmp_path).strip() == edition


async def test_run_and_demo(installed, discord, tmp_path):
    async with Process(discord, tmp_path / "home", python=installed / "python", path=None):
        wire = await Wire(discord).open()
        assert "against Debt 20" in (await wire.say("debtcheck")).text
    with running_demo(tmp_path, [installed / "debtbot"]) as url:
        assert (await asyncio.to_thread(urlopen, url)).status == 200
