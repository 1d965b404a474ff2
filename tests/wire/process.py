"""The bot as a real child process, for what simcord cannot do: overlap, deadlines, signals and kill -9."""

import asyncio
import os
import signal
import sys
from pathlib import Path

from tests.helpers.files import ROOT
from tests.wire.gateway import TOKEN

_SETTINGS = ("DATABASE_URL", "SHARD_", "BACKUP", "LOG_LEVEL", "VIRTUAL_ENV")

# Runs in the child: aims discord.py at this server and refuses every other host.
LAUNCHER = """
import runpy, socket, sys, discord, yarl
port, module = sys.argv[1:3]
lookup = socket.getaddrinfo
def loopback_only(host, *rest, **named):
    if host not in (None, "127.0.0.1", "localhost", "::1", "0.0.0.0"):
        raise OSError(f"not loopback: {host}")
    return lookup(host, *rest, **named)
socket.getaddrinfo = loopback_only
discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
sys.argv = [module, *sys.argv[3:]]
runpy.run_module(module, run_name="__main__", alter_sys=True)
"""


async def until(condition, seconds=30):
    for _ in range(seconds * 50):
        if condition():
            return
        await asyncio.sleep(0.02)
    raise TimeoutError("it never happened")


class Process:
    def __init__(self, discord, folder, *, module="bot", python=sys.executable, path=ROOT, **settings):
        self.discord, self.folder, self.module, self.python = discord, Path(folder), module, python
        self.folder.mkdir(exist_ok=True)
        self.log_file = self.folder / "output.log"
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(_SETTINGS)}
        self.env = inherited | {"DISCORD_TOKEN": TOKEN, "PYTHONPATH": str(path or "")} | settings
        self.shard = int(settings.get("SHARD_IDS", 0))
        self.child = None

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)

    @property
    def log(self):
        return self.log_file.read_text(encoding="utf-8")

    async def _spawn(self, *arguments, output):
        launch = self.python, "-c", LAUNCHER, str(self.discord.port), self.module, *map(str, arguments)
        return await asyncio.create_subprocess_exec(
            *launch, cwd=self.folder, env=self.env, stdout=output, stderr=asyncio.subprocess.STDOUT
        )

    async def command(self, *arguments):
        """Run `debtbot` to its end. Returns the exit status and what it printed."""
        child = await self._spawn(*arguments, output=asyncio.subprocess.PIPE)
        try:
            printed, _ = await asyncio.wait_for(child.communicate(), 60)
        finally:
            if child.returncode is None:
                child.kill()
        return child.returncode, printed.decode()

    async def start(self, *options):
        self.discord.sockets.pop(self.shard, None)
        with self.log_file.open("a", encoding="utf-8") as log:
            self.child = await self._spawn("run", *options, output=log)
        await until(lambda: self._is_up() or self.child.returncode is not None)
        assert self.child.returncode is None, self.log

    def _is_up(self):
        return self.shard in self.discord.sockets and bool(self.discord.commands)

    async def stop(self, how=signal.SIGTERM):
        if self.child.returncode is None:
            self.child.send_signal(how)
        return await asyncio.wait_for(self.child.wait(), 30)

    def family(self):
        """The ids of the bot's process and of its workers."""
        lists = Path(f"/proc/{self.child.pid}/task").glob("*/children")
        return [self.child.pid, *(int(pid) for path in lists for pid in path.read_text(encoding="utf-8").split())]

    def resident_mb(self):
        status = Path(f"/proc/{self.child.pid}/status").read_text(encoding="utf-8")
        return int(status.split("VmRSS:")[1].split()[0]) / 1024

    def processor_seconds(self):
        """The time that the bot's own process has spent running, in its code and in the kernel."""
        after_the_name = Path(f"/proc/{self.child.pid}/stat").read_text(encoding="utf-8").rpartition(")")[2].split()
        user_ticks, kernel_ticks = after_the_name[11:13]
        return (int(user_ticks) + int(kernel_ticks)) / os.sysconf("SC_CLK_TCK")
