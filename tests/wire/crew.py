"""A crew on the real process, and the admin who plays it."""

import json

from tests.wire.payloads import User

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
