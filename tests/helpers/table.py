"""A table to play at: the unmodified bot on a simulated Discord, with scripted dice and a clock to wind."""

import json
import random
import re
from dataclasses import dataclass, field
from types import SimpleNamespace

import discord
from simcord.backend.models import Overwrite
from simcord.results import ResponseMessage
from sqlalchemy import select

from bot.client import DebtBot
from bot.service.transfer.exports import as_json
from bot.store import crews, ledger
from bot.store.schema import metadata
from bot.views.words.titles import title_of

HOUR = 3600  # seconds
DAY = 24 * HOUR
WEEK = 7 * DAY
EDIT = "PATCH", "/channels/*/messages/*"  # the request that edits a message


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


def parts(node):
    """Every component below a message's or a form's payload, at any depth."""
    for child in [*node.get("components", []), *filter(None, map(node.get, ("accessory", "component")))]:
        yield child
        yield from parts(child)


def components(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return list(parts({"components": rows}))


def text_of(message):
    """As it is read: a command's mention shows as the command."""
    texts = [message.content]
    for embed in message.embeds:
        fields = [part for each in embed.fields for part in (each.name, each.value)]
        assert "`/" not in "".join([embed.description or "", *fields]).replace("\\`", ""), (
            "an embed cannot link commands"
        )
        texts += [embed.author.name, embed.title, embed.description, *fields, embed.footer.text]
    texts += [part["content"] for part in components(message) if part["type"] == 10]
    return re.sub(r"<(/[a-z ]+):\d+>", r"\1", "\n".join(filter(None, texts)))


def labels_of(message):
    return [part["label"] for part in components(message) if part["type"] == 2 and not part.get("disabled")]


def posted_alone(result):
    """The result of a private message's button, which goes to the channel and not to the interaction."""
    env, asked = result._env, result._interaction
    messages = env.backend.messages[asked.channel_id]
    tapped, answers = messages.get(asked.source_message_id), {asked.message_id, *asked.followup_ids}
    new = [ResponseMessage(env, one) for one in messages.values() if one.id > asked.id and one.id not in answers]
    public = [one for one in new if not one.ephemeral and (one.content or "As of #" in text_of(one))]
    return public if tapped and ResponseMessage(env, tapped).ephemeral else []


class Seen:
    """The bot's answer to one interaction. If it also redrew the tapped message, that is `source`."""

    def __init__(self, result):
        self.result, self.modal = result, result.modal
        *earlier, self.message = [result.response, *result.followups, *posted_alone(result)]
        self.source = next(iter(earlier), None)
        assert self.message or self.modal, "the bot did not answer"
        self.text = text_of(self.message) if self.message else json.dumps(self.modal, ensure_ascii=False)
        self.private = bool(self.message and self.message.ephemeral)

    @property
    def controls(self):
        return [part for part in components(self.message) if "custom_id" in part]

    @property
    def labels(self):
        return labels_of(self.message)

    @property
    def answers(self):
        return [label for label in self.labels if label != "Console"]

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return repr(self.text)


class Table:
    def __init__(self, env, services):
        self.env, self.services, self.guild = env, services, env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        admins = self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        self.admin = self.member("Admin", admins)
        self.warden, self.player, self.stranger = map(self.member, ("Warden", "Player", "Stranger"))

    def member(self, name, *roles):
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    def will_roll(self, *faces):
        self.services.chance.faces += faces

    async def restart(self):
        await self.env.restart_bot(DebtBot(self.services, 1))

    async def open(self, name="Tin Widow", **options):
        for seen in (
            await self.say("crew register", by=self.admin, name=name, warden=self.warden, **options),
            await self.say("player add", user=self.player, crew=name),
        ):
            assert seen.message.embeds, seen.text

    async def say(self, command, /, by=None, where=None, **options):
        return Seen(await (by or self.warden).slash(where or self.channel, command, **options))

    async def do(self, command, /, **options):
        seen = await self.say(command, **options)
        assert not seen.private, seen.text
        return seen

    async def refused(self, command, words, /, **options):
        before = await self.export()
        seen = await self.say(command, **options)
        assert seen.private and words in seen, seen.text
        assert await self.export() == before
        return seen

    async def press(self, seen, label, by=None):
        message = seen.message if isinstance(seen, Seen) else seen
        buttons = [part for part in components(message) if part["type"] == 2 and part["label"].startswith(label)]
        assert buttons, f"no {label!r} among {labels_of(message)}: {text_of(message)}"
        button = min(buttons, key=lambda part: len(part["label"]))
        return Seen(await (by or self.warden).click(message, custom_id=button["custom_id"]))

    async def tap(self, *steps, by=None):
        """From a fresh console: a string presses a button, and a dict fills in the form that has opened."""
        seen = await self.say("crew status", by=by)
        for step in steps:
            seen = await (self.submit(seen, by, **step) if isinstance(step, dict) else self.press(seen, step, by))
        return seen

    async def choose(self, seen, label, by=None):
        for control in seen.controls:
            for option in control.get("options", []):
                if label in option["label"]:
                    chooser = by or self.warden
                    return Seen(await chooser.select(seen.message, [option["value"]], custom_id=control["custom_id"]))
        raise AssertionError(f"no option {label!r}")

    async def submit(self, seen, by=None, **fields):
        """A choice is given by the start of its label, and whatever is left out stays as the form has it."""
        assert seen.modal, seen.text
        values = {}
        for item in (part for part in parts(seen.modal) if "custom_id" in part):
            name, options = item["custom_id"], item.get("options")
            given = fields.pop(name, None)
            if options is None:
                values[name] = item.get("value", item.get("default")) if given is None else given
                continue
            wanted = [given] if isinstance(given, str) else given
            chosen = [
                option["value"]
                for option in options
                if (option.get("default") if given is None else option["label"].startswith(tuple(wanted)))
            ]
            values[name] = chosen if item["type"] == 3 else chosen[0]
        assert not fields, f"the form has no {list(fields)}"
        given = {name: value for name, value in values.items() if value is not None}
        return Seen(await (by or self.warden).submit_modal(seen.result, given))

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
        """What `file` would hold. It is read straight from the database, since a command and a worker cost far more."""
        db = self.services.db
        found = await crews.by_name(db, self.guild.id, self.admin.id, crew)
        assert found, f"no crew is called {crew!r}"
        record = found.record()
        log = await ledger.between(db, record.id, 1, record.revision)
        return json.loads("".join(as_json(record.crew, SimpleNamespace(oldest_first=lambda: log), title_of)))

    async def crew(self, name="Tin Widow"):
        return (await self.export(name))["crew"]

    async def each(self, field):
        return [one[field] for one in (await self.crew())["characters"]]

    async def entries(self):
        return len((await self.export())["log"])

    async def aboard(self, credits="0", **standing):
        """Two players, whose characters are Ada and Brann."""
        await self.open(**standing)
        self.second = self.member("Second")
        for name, player in (("Ada", self.player), ("Brann", self.second)):
            await self.do("character add", name=name, player=player, credits=credits)

    def public(self):
        return [message.id for message in self.channel.history()]

    def private_channel(self, name, *readers):
        hidden = {self.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
        allowed = {reader: discord.PermissionOverwrite(view_channel=True) for reader in readers}
        return self.guild.create_text_channel(name, overwrites=hidden | allowed)


def channel_requests(table, method):
    return sum(request.method == method and "/channels/" in request.path for request in table.env.http_requests)


def board(table):
    (message,) = (message for message in table.channel.history() if "Live, as of" in text_of(message))
    return message


def edits(table, message=None):
    """How often the bot has edited that message, or any."""
    ending = str(message.id) if message else ""
    return sum(request.method == "PATCH" and request.path.endswith(ending) for request in table.env.http_requests)


def deny(table, **permissions):
    """Takes those permissions from the bot, in the table's channel."""
    denied = discord.Permissions(**permissions).value
    table.env.backend.get_channel(table.channel.id).overwrites.append(Overwrite(table.env.bot.user.id, 1, 0, denied))


def bold(seen):
    return re.findall(r"\*\*(.+?\.)\*\*", seen.text.partition("\n")[2])


async def old_button(table, custom_id):
    view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    view.stop()
    return await table.env.bot.get_channel(table.channel.id).send(view=view)


def stored_message(table, seen):
    """The message as the simulated Discord keeps it."""
    return table.env.backend.get_message(table.channel.id, seen.message.id)


async def everything_stored(table):
    return str([await table.services.db.read(select(each)) for each in metadata.sorted_tables])
