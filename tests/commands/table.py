"""A table to play at: the unmodified bot on a simulated Discord, with scripted dice and a clock to wind."""

import json
import random
from dataclasses import dataclass, field

import discord

from bot.client import DebtBot


@dataclass
class Loaded:
    faces: list = field(default_factory=list)
    fair: random.Random = field(default_factory=lambda: random.Random(0))

    def randint(self, low, high):
        return self.faces.pop(0) if self.faces and high <= 100 else self.fair.randint(low, high)


@dataclass
class Clock:
    now: float = 1_800_000_000

    def __call__(self):
        return self.now


def text_of(message):
    parts = []
    for embed in message.embeds:
        fields = [part for each in embed.fields for part in (each.name, each.value)]
        parts += [embed.author.name, embed.title, embed.description, *fields, embed.footer.text]
    return "\n".join(filter(None, parts))


class Seen:
    """The bot's answer to one interaction."""

    def __init__(self, result):
        self.result, self.modal, self.message = result, result.modal, result.response
        assert self.message or self.modal, "the bot did not answer"
        self.text = text_of(self.message) if self.message else ""
        self.private = bool(self.message and self.message.ephemeral)

    @property
    def controls(self):
        return [control for row in self.message.components for control in row["components"]]

    @property
    def labels(self):
        return [control["label"] for control in self.controls if "label" in control]

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return repr(self.text)


class Table:
    def __init__(self, env, books):
        self.env, self.books, self.guild = env, books, env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        admins = self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        self.admin = self.member("Admin", admins)
        self.warden, self.player, self.stranger = map(self.member, ("Warden", "Player", "Stranger"))

    def member(self, name, *roles):
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    def will_roll(self, *faces):
        self.books.chance.faces += faces

    async def restart(self):
        await self.env.restart_bot(DebtBot(self.books, 1))

    async def open(self, name="Tin Widow", **options):
        await self.do("crew register", by=self.admin, name=name, warden=self.warden, **options)
        await self.do("player add", user=self.player, crew=name)

    async def say(self, command, /, by=None, where=None, **options):
        return Seen(await (by or self.warden).slash(where or self.channel, command, **options))

    async def do(self, command, /, **options):
        seen = await self.say(command, **options)
        assert not seen.private, seen.text
        return seen

    async def refused(self, command, /, **options):
        before = await self.export()
        seen = await self.say(command, **options)
        assert seen.private, seen.text
        assert await self.export() == before
        return seen

    async def press(self, seen, label, by=None):
        (control, *_) = (control for control in seen.controls if control.get("label", "").startswith(label))
        return Seen(await (by or self.warden).click(seen.message, custom_id=control["custom_id"]))

    async def choose(self, seen, label, by=None):
        for control in seen.controls:
            for option in control.get("options", []):
                if label in option["label"]:
                    chooser = by or self.warden
                    return Seen(await chooser.select(seen.message, [option["value"]], custom_id=control["custom_id"]))
        raise AssertionError(f"no option {label!r}")

    async def submit(self, seen, by=None, **fields):
        return Seen(await (by or self.warden).submit_modal(seen.result, fields))

    async def pages(self, seen, label="Next"):
        pages = [seen]
        while label in pages[-1].labels:
            pages.append(await self.press(pages[-1], label))
        return pages

    async def suggestions(self, command, option, typed="", by=None, **filled):
        choices = await (by or self.warden).autocomplete(self.channel, command, option, typed, **filled)
        return {choice["name"]: choice["value"] for choice in choices}

    async def file(self, **options):
        return await (await self.say("crew export", by=self.admin, **options)).message.attachments[0].read()

    async def export(self, crew="Tin Widow"):
        return json.loads(await self.file(crew=crew))

    async def crew(self, name="Tin Widow"):
        return (await self.export(name))["crew"]
