"""What a person does on the loopback Discord."""

import asyncio
import time

from bot.taps.double_taps import WINDOW
from tests.wire.gateway import Loopback
from tests.wire.limits import components
from tests.wire.payloads import (
    APP_ID,
    EVERYDAY,
    Reply,
    User,
    snowflake,
)


class Discord(Loopback):
    patience = 25  # seconds for an answer

    def __init__(self, guilds=1):
        super().__init__(guilds)
        self.last_taps = {}

    async def slash(self, user, channel, command, /, *, interaction_id=None, focus=None, **values):
        """Run a command, or with `focus` ask for that option's suggestions.

        A choice is given by its value, a user as a User, and a file as bytes.
        """
        first, *rest = command.split()
        node = root = self._named(self.commands, first)
        data = holder = {"id": root["id"], "name": first, "type": 1, "resolved": {}}
        for word in rest:
            node = self._named(node["options"], word)
            holder["options"] = [{"name": word, "type": node["type"]}]
            holder = holder["options"][0]
        specs = node.get("options", [])
        missing = [s["name"] for s in specs if s.get("required") and s["name"] not in values]
        if missing and not focus:
            raise LookupError(f"/{command} requires {missing}")
        holder["options"] = [
            self._option(self._named(specs, name), value, data["resolved"]) | {"focused": name == focus}
            for name, value in values.items()
        ]
        return await self._interact(4 if focus else 2, user, Reply(channel), data, interaction_id)

    async def click(self, user, reply, label):
        """Press the button whose label starts with `label`, as it stood when first posted."""
        for message in reply.messages:
            for item in components(message):
                if item.get("label", "").casefold().startswith(label.casefold()):
                    return await self.tap(user, reply.channel, message, item)
        raise LookupError(f"no button {label!r} under: {reply.text[:200]}")

    async def tap(self, user, channel, message, control, picked=None):
        """Press a button, or in a menu pick that user or else its first option."""
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if picked:
            data |= {"values": [str(picked.id)], "resolved": {"users": {str(picked.id): picked.payload()}}}
        elif "options" in control:
            data["values"] = [control["options"][0]["value"]]
        return await self._interact(3, user, Reply(channel, message), data, self._next_tap(user))

    def _next_tap(self, user):
        """An id by whose clock this is no double tap, however soon it arrives. So taps can still race each other."""
        self.last_taps[user.id] = max(time.time(), self.last_taps.get(user.id, 0) + 1.5 * WINDOW)
        return snowflake(self.last_taps[user.id])

    async def submit(self, user, reply, **values):
        """Fill in the form that `reply` opened. Text is given as a string, and a choice as a list of values."""
        fields = [
            {"type": 3, "custom_id": name, "values": value}
            if isinstance(value, list)
            else {"type": 4, "custom_id": name, "value": value}
            for name, value in values.items()
        ]
        data = {"custom_id": reply.modal["custom_id"], "components": [{"type": 18, "component": one} for one in fields]}
        return await self._interact(5, user, Reply(reply.channel, reply.source), data, self._next_tap(user))

    @staticmethod
    def _named(items, name):
        for item in items:
            if item["name"] == name:
                return item
        raise LookupError(f"no command or option {name!r}")

    def _option(self, spec, value, resolved):
        if "choices" in spec and value not in [choice["value"] for choice in spec["choices"]]:
            raise LookupError(f"{spec['name']} has no choice {value!r}")
        if isinstance(value, User):
            resolved.setdefault("users", {})[str(value.id)] = value.payload()
            resolved.setdefault("members", {})[str(value.id)] = value.member()
            value = str(value.id)
        elif isinstance(value, bytes):
            content, value = value, str(snowflake())
            self.uploads[value], url = content, f"http://127.0.0.1:{self.port}/files/{value}"
            file = {"id": value, "filename": "crew.json", "size": len(content), "url": url, "proxy_url": url}
            resolved.setdefault("attachments", {})[value] = file
        return {"name": spec["name"], "type": spec["type"], "value": str(value) if spec["type"] == 3 else value}

    async def _interact(self, kind, user, reply, data, interaction_id=None):
        if reply.channel.id not in self.known:
            self.known[reply.channel.id] = reply.channel
            if reply.channel.parent is None:  # threads stay out of the cache, as archived ones do
                await self.dispatch(self.shard(reply.channel.guild), "CHANNEL_CREATE", reply.channel.payload())
        token = str(snowflake())
        self.replies[token] = reply
        event = {
            "id": str(interaction_id or token), "token": token, "type": kind, "version": 1, "data": data,
            "application_id": str(APP_ID), "guild_id": str(reply.channel.guild), "member": user.member(),
            "channel_id": str(reply.channel.id), "channel": reply.channel.payload(), "context": 0,
            "app_permissions": str(EVERYDAY), "locale": "en-US", "attachment_size_limit": 10 << 20,
            "entitlements": [], "authorizing_integration_owners": {"0": str(reply.channel.guild)},
        }  # fmt: skip
        await self.dispatch(
            self.shard(reply.channel.guild),
            "INTERACTION_CREATE",
            event | ({"message": reply.source} if reply.source else {}),
        )
        await asyncio.wait_for(reply.done.wait(), self.patience)
        return reply
