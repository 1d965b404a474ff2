"""The least that any bot must do for a check: one durable SQLite write, then one reply."""

import asyncio
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import discord

thread = ThreadPoolExecutor(max_workers=1)
database = sqlite3.connect("floor.db", isolation_level=None, check_same_thread=False)
for statement in ("PRAGMA journal_mode=WAL", "PRAGMA synchronous=FULL", "CREATE TABLE checks (interaction)"):
    database.execute(statement)


class Floor(discord.Client):
    async def setup_hook(self):
        commands = discord.app_commands.CommandTree(self)
        commands.add_command(debtcheck)
        await commands.sync()


@discord.app_commands.command()
async def debtcheck(interaction: discord.Interaction):
    """One write and one reply"""
    write = "INSERT INTO checks VALUES (?)", [interaction.id]
    await asyncio.get_running_loop().run_in_executor(thread, database.execute, *write)
    await interaction.response.send_message(embed=discord.Embed(title="Debt Check", description="result " * 30))


Floor(intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"])
