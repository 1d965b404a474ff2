"""A simulated server with one crew in it, and the people whom a visitor can be."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import discord
import simcord
from sqlalchemy import URL

from bot.client import DebtBot
from bot.cogs.upkeep import Upkeep
from bot.host.demo import campaign, simcord_internals
from bot.host.demo.typed_values import Mentionables
from bot.records import Home
from bot.service.context import DiscordUser, RequestContext, Services
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.taps.double_taps import WINDOW
from bot.taps.router import Router

_PEOPLE = ("Player One", "Player Two", "Warden", "Admin", "Newcomer")  # a visitor starts as the first
_YEAR = 365 * 24 * 60 * 60  # seconds


@dataclass(frozen=True)
class Sandbox:
    env: simcord.Env
    channel: simcord.ChannelHandle
    people: dict[str, simcord.MemberActor]

    def user(self, name: str) -> DiscordUser:
        return DiscordUser(user_id=self.people[name].id, name=name)

    def mentionables(self) -> Mentionables:
        guild = self.env.guild
        return {
            discord.AppCommandOptionType.user: {name: person.id for name, person in self.people.items()},
            discord.AppCommandOptionType.role: {
                name: role.id for name, role in guild.roles.items() if name != "@everyone"
            },
            discord.AppCommandOptionType.channel: {name: channel.id for name, channel in guild.channels.items()},
        }


@asynccontextmanager
async def sandbox() -> AsyncIterator[Sandbox]:
    """Lends the server, on a database that is thrown away. It reads none of the host's settings."""
    with tempfile.TemporaryDirectory() as folder:
        url = URL.create("sqlite", database=str(Path(folder) / "demo.db"))
        await migrate(url)
        services = Services(Database(url))
        bot = DebtBot(services, 1)
        # The bot logs its own errors. simcord would raise them again on the way out.
        async with aclosing(services.db), simcord.run(bot, settle_timeout=30, check_errors=False) as env:
            await _fit_to_the_simulation(bot, env)
            box = await _set_up_the_server(bot, env)
            try:
                yield box
            finally:
                services.workers.abort()


async def _fit_to_the_simulation(bot: DebtBot, env: simcord.Env) -> None:
    # The page waits for the bot to be idle, so any pause or timer that is nearly due would hold up a tap.
    bot.boards.gap = 0
    bot.services.workers.reports.idle_limit = _YEAR
    bot.services.workers.files.idle_limit = _YEAR

    # simcord's clock starts on a fixed day, and hourly upkeep would run for every hour since.
    await bot.remove_cog(Upkeep.__name__)
    await simcord_internals.catch_up(env)
    router = bot.get_cog(Router.__name__)
    assert isinstance(router, Router)
    # That clock moves only when the page acts, so taps can share a moment.
    router.double_taps.seconds_remembered = WINDOW

    simcord_internals.name_the_bot(env, "Debt Bot")
    simcord_internals.leave_refusals_to_the_bot(bot.tree)


async def _set_up_the_server(bot: DebtBot, env: simcord.Env) -> Sandbox:
    """Makes the server, plays the crew's past, and leaves its console and its latest result in the channel."""
    guild = env.create_guild("Mothership")
    channel = guild.create_text_channel("tin-widow", topic="Play from the console")
    admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    people = {}
    for name in _PEOPLE:
        roles = [admins] if name == "Admin" else []
        people[name] = guild.add_member(env.create_user(name), roles=roles)
    box = Sandbox(env, channel, people)
    await env.settle()
    # With no ids, commands are plain text. The page would draw a link to one that the reader lacks as "unavailable".
    bot.renderer.command_ids = {}

    wardens_ctx = RequestContext(bot.services, 0, guild.id, Home(channel.id), box.user("Warden"))
    await campaign.play_the_past(wardens_ctx, [box.user("Player One"), box.user("Player Two")])
    await people["Warden"].slash(channel, "crew board")
    async for message in bot.get_partial_messageable(channel.id).history():
        if message.is_system():  # the notice of the pin would push the console off a phone's screen
            await message.delete()
    with campaign.at_the_last_evenings_end(bot.services):
        await people["Warden"].slash(channel, "debtcheck", dice=str(campaign.BEHEST_FACE))
    await env.settle()
    return box
