"""A crew on the real process, and the admin who plays it."""

import asyncio
import json
import sqlite3
from contextlib import closing, contextmanager

from tests.wire.payloads import User
from tests.wire.process import until

ADMIN = User("admin", admin=True)


class Wire:
    """A crew at Debt 20 and Outlaw 8, on a running bot."""

    def __init__(self, discord, bot=None, server=0):
        self.discord, self.bot, self.channel = discord, bot, discord.channels[server]

    async def open(self):
        await self.say("crew register", name="Tin Widow", debt=20, outlaw=8)
        return self

    async def say(self, command, **options):
        return await self.discord.slash(ADMIN, self.channel, command, **options)

    async def export(self):
        (file,) = (await self.say("crew export")).files.values()
        return json.loads(file)

    async def debt(self):
        return (await self.export())["crew"]["debt"]


@contextmanager
def locked(database):
    with closing(sqlite3.connect(database, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        yield


async def acknowledged(wire, *requests):
    """Start the requests, and wait until the bot has acknowledged them all."""
    known = len(wire.discord.replies)
    answers = asyncio.gather(*requests)
    await until(
        lambda: sum(r.latency is not None for r in list(wire.discord.replies.values())[known:]) == len(requests)
    )
    return answers


def posted(wire, words):
    return [
        message
        for message in wire.discord.messages.values()
        if words in json.dumps([message["content"], message["embeds"]])
    ]
