"""Stand-ins for what discord.py hands the bot, for the tests that watch each call."""

import asyncio
from types import SimpleNamespace

import discord

from bot.client import PERMISSIONS
from bot.delivery import respond
from bot.delivery.background import Background
from bot.delivery.render import Renderer
from bot.service.context import Trail
from bot.views.message import Reply

SERVER, PERSON = 0, 1  # who has installed the bot
HERE, HOME = 5, 6
RESULT, SECRET = Reply("Payday"), Reply("Hush", private=True)


def interaction(data=None, installs=(SERVER,)):
    return SimpleNamespace(
        data=data,
        user=SimpleNamespace(id=1),
        guild_id=2,
        guild=SimpleNamespace(id=2),
        client=SimpleNamespace(background=Background(), services=None),
        _integration_owners=dict.fromkeys(installs),
    )


def http_error(code):
    return discord.HTTPException(SimpleNamespace(status=403, reason=""), {"code": code})


async def a_moment():
    for _ in range(10):
        await asyncio.sleep(0)


class Asked:
    """An interaction. `calls` names what Discord has taken, and `errors` has what it fails each call with, once."""

    id, channel_id, channel, guild = 1, HERE, None, None

    def __init__(self, tapped=None, **permissions):
        self.calls, self.sent, self.watched, self.errors = [], [], [], {}
        self.created_at = discord.utils.utcnow()
        self.trail = Trail(access=SimpleNamespace(record=None))
        self.extras = {"trail": self.trail}
        self.message = tapped and SimpleNamespace(flags=SimpleNamespace(ephemeral=tapped == "private"))
        self.app_permissions = discord.Permissions(PERMISSIONS.value, **permissions)
        self.response = SimpleNamespace(
            defer=self._call("defer"), send_message=self._call("answer"), edit_message=self._call("redraw")
        )
        self.followup = SimpleNamespace(send=self._call("follow up"))
        self.edit_original_response = self._call("edit")
        self.delete_original_response = self._call("delete")
        self.client = SimpleNamespace(
            answering={},
            shutting_down=False,
            renderer=Renderer(),
            background=Background(),
            stale_buttons=SimpleNamespace(
                watch=lambda _, __, channel_id, *___, **____: self.watched.append(channel_id)
            ),
            get_partial_messageable=lambda channel_id: SimpleNamespace(send=self._call(f"post in {channel_id}")),
        )

    def _call(self, name):
        async def call(**message):
            if name == "defer":
                await a_moment()
                await a_moment()
            if name in self.errors:
                raise discord.HTTPException(SimpleNamespace(status=400, reason=""), {"code": self.errors.pop(name)})
            self.calls.append(f"{name} in private" if message.get("ephemeral") else name)
            self.sent.append(message.get("content"))
            return SimpleNamespace(id=9, message_id=9)

        return call

    async def answered_with(self, response):
        async def work():
            await a_moment()
            return response

        await respond.respond(self, work)
        await a_moment()
        return self.calls
