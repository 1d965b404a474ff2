"""`debtbot demo`: the real bot on a simulated Discord, in the browser."""

import asyncio
import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import discord
import simcord
from sqlalchemy import URL

from bot.client import DebtBot
from bot.cogs.upkeep import Upkeep
from bot.errors import HostError
from bot.host.demo_campaign import seed
from bot.host.serve import stop_signal
from bot.records import Home
from bot.service.context import DiscordUser, RequestContext, Services
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.taps.double_taps import WINDOW
from bot.taps.router import Router

_WELCOME = """\
The demo is at {url}

You are a player in Tin Widow. Press Debt Check on its console.
"Viewing as" switches to the Warden, an admin or a newcomer.
If a new message is out of sight, press "jump to latest".
Nothing is kept. Ctrl-C stops it."""


@dataclass(frozen=True)
class Sandbox:
    env: simcord.Env
    channel: simcord.ChannelHandle
    people: dict[str, simcord.MemberActor]


@asynccontextmanager
async def sandbox() -> AsyncIterator[Sandbox]:
    """A server with one crew, on a database that is thrown away. It reads none of the host's settings."""
    with tempfile.TemporaryDirectory() as folder:
        url = URL.create("sqlite", database=str(Path(folder) / "demo.db"))
        await migrate(url)
        # simcord counts a mistyped option as an error, and would raise it on the way out.
        options = {"settle_timeout": 30, "check_errors": False}
        services = Services(Database(url))
        bot = DebtBot(services, 1)
        bot.boards.gap = 0  # the page waits for the bot to be idle, so a pause would hold up every tap
        async with aclosing(services.db), simcord.run(bot, **options) as env:
            # simcord's clock starts on a fixed day. Hourly upkeep would run for every hour since.
            await bot.remove_cog(Upkeep.__name__)
            router = bot.get_cog(Router.__name__)
            assert isinstance(router, Router)
            router.double_taps.memory = WINDOW  # that clock then stands still, so every tap is made at the same moment
            await env.advance_time(max((datetime.now(UTC) - env.now()).total_seconds(), 0))
            env.backend.bot_user.name = "Debt Bot"
            guild = env.create_guild("Mothership")
            channel = guild.create_text_channel("tin-widow", topic="Play from the console")
            admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
            people = {
                name: guild.add_member(env.create_user(name), roles=[admins] if name == "Admin" else [])
                for name in ("Player One", "Player Two", "Warden", "Admin", "Newcomer")
            }
            await env.settle()
            warden, one, two = (
                DiscordUser(user_id=people[name].id, name=name) for name in ("Warden", "Player One", "Player Two")
            )
            await seed(RequestContext(services, 0, guild.id, Home(channel.id), warden), one, two)
            await people["Warden"].slash(channel, "crew board")
            await _end_with_a_hint(bot.get_partial_messageable(channel.id))
            await env.settle()
            try:
                yield Sandbox(env, channel, people)
            finally:
                services.workers.abort()


async def _end_with_a_hint(channel: discord.PartialMessageable) -> None:
    """The page opens on the bot's last message, and follows new ones only if that leaves it at the very bottom."""
    async for message in channel.history():
        if message.is_system():  # the notice of the pin would push the console off a phone's screen
            await message.delete()
    await channel.send("Try **Debt Check**, or **Recap**.")


async def demo(port: int | None, open_browser: bool) -> None:
    stop = stop_signal()
    async with sandbox() as box:
        viewers = list(box.people.values())
        page = box.env.preview(box.channel, viewers=viewers, layout="channel", port=port)
        try:
            async with page as preview:
                print(_WELCOME.format(url=preview.url), flush=True)
                if open_browser:
                    threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
                endings = [asyncio.create_task(stop.wait()), asyncio.create_task(preview.wait_closed())]
                await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        except (OSError, simcord.SetupError) as error:
            raise HostError(f"The demo could not start: {error}. Try another --port, or leave it out.") from None
