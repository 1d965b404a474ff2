"""`debtbot demo`: the real bot on a simulated Discord, in the browser."""

import asyncio
import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import discord
import simcord
from sqlalchemy import URL

from bot.client import DebtBot
from bot.host.serve import stop_signal
from bot.service.call import Books
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.trouble import Trouble

_WELCOME = """\
The demo is at {url}

You are a player in Tin Widow. Type /debtcheck, or /help.
"Viewing as" switches to the Warden (try /debt add), an admin or a newcomer.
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
        async with aclosing(Database(url)) as db, simcord.run(DebtBot(Books(db), 1), **options) as env:
            env.backend.bot_user.name = "Debt Bot"
            guild = env.create_guild("Mothership")
            channel = guild.create_text_channel("tin-widow", topic="Type /debtcheck, or /help")
            admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
            people = {
                name: guild.add_member(env.create_user(name), roles=[admins] if name == "Admin" else [])
                for name in ("Player One", "Player Two", "Warden", "Admin", "Newcomer")
            }
            await env.settle()
            crew = {"name": "Tin Widow", "debt": 12, "outlaw": 2, "creditor": "Halcyon Mutual"}
            registered = await people["Admin"].slash(channel, "crew register", warden=people["Warden"], **crew)
            assert registered.response
            await people["Warden"].select(registered.response, [people["Player One"], people["Player Two"]])
            yield Sandbox(env, channel, people)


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
            raise Trouble(f"The demo could not start: {error}. Try another --port, or leave it out.") from None
