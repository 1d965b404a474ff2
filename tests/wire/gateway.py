"""A loopback Discord: gateway and REST on 127.0.0.1.

It enforces the 3 s deadline, single acknowledgement and the size limits, and models no channel permissions.
"""

import itertools
import json
import time
from collections import defaultdict

from aiohttp import WSMsgType, web

from tests.wire.limits import command_size, over_limit
from tests.wire.payloads import ADMIN_ROLE, APP_ID, BOT, EPHEMERAL, EVERYDAY, MANAGE_GUILD, STAMP, Channel, snowflake

TOKEN = "loopback-token"


def answer(data, status=200):
    # discord.py compares the content type exactly, so it carries no charset.
    return web.Response(body=json.dumps(data).encode(), status=status, content_type="application/json")


class Loopback:
    def __init__(self, guilds=1):
        self.channels = [Channel(snowflake() + (number << 22)) for number in range(guilds)]
        self.known = {channel.id: channel for channel in self.channels}  # announced to the bot
        self.commands, self.replies, self.messages = [], {}, {}
        self.faults = []  # what Discord would have rejected
        self.drop_callbacks = 0  # answer this many acknowledgements with 10062
        self.syncs = self.identifies = 0
        self.uploads = {}
        self.interfere = None  # given a request and its handler, it returns the response
        self.sockets, self.shard_count = {}, 1
        self.installs = {"0": {}}  # the kinds that the application allows
        self.code_grant = False
        self.down = set()  # servers in an outage
        self._sequence = itertools.count(1)

    async def __aenter__(self):
        app = web.Application(client_max_size=11 << 20, middlewares=[self._interfering])
        app.router.add_get("/files/{id}", self._file)
        app.router.add_get("/gateway{rest:/?}", self._gateway)
        app.router.add_post("/api/interactions/{id}/{token}/callback", self._callback)
        app.router.add_route("*", "/api/webhooks/{app}/{token}{rest:.*}", self._webhook)
        app.router.add_route("*", r"/api/channels/{id:\d+}{rest:.*}", self._channel)
        app.router.add_route("*", "/api/{rest:.*}", self._account)
        self.runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self.runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self.runner.cleanup()

    @web.middleware
    async def _interfering(self, request, handler):
        return await (self.interfere(request, handler) if self.interfere else handler(request))

    async def _file(self, request):
        return web.Response(body=self.uploads[request.match_info["id"]])

    def shard(self, guild):
        return (guild >> 22) % self.shard_count

    async def dispatch(self, shard, name, data):
        await self._send(self.sockets[shard], name, data)

    async def _send(self, socket, name, data):
        await socket.send_str(json.dumps({"op": 0, "s": next(self._sequence), "t": name, "d": data}))

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            sent = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] == 2:
                self.identifies += 1
                shard, self.shard_count = sent["d"].get("shard", (0, 1))
                await self._welcome(socket, shard)
                self.sockets[shard] = socket
            elif sent["op"] == 6:
                await self._send(socket, "RESUMED", {})
                self.sockets[int(sent["d"]["session_id"])] = socket
        return socket

    async def _welcome(self, socket, shard):
        mine = [channel for channel in self.channels if self.shard(channel.guild) == shard]
        guilds = [{"id": str(channel.guild), "unavailable": True} for channel in mine]
        await self._send(socket, "READY", {
            "v": 10, "user": BOT.payload(), "guilds": guilds,
            "session_id": str(shard), "shard": [shard, self.shard_count],
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
            "application": {"id": str(APP_ID), "flags": 0},
        })  # fmt: skip
        rooms = defaultdict(list)
        for room in self.known.values():
            if not room.parent:
                rooms[room.guild].append(room.payload())
        for channel in (channel for channel in mine if channel.guild not in self.down):
            everyone = {"id": str(channel.guild), "name": "@everyone", "permissions": str(EVERYDAY)}
            admins = {"id": str(ADMIN_ROLE), "name": "admins", "permissions": str(MANAGE_GUILD)}
            await self._send(socket, "GUILD_CREATE", {
                "id": str(channel.guild), "name": "guild", "owner_id": "1", "unavailable": False,
                "roles": [everyone, admins], "channels": rooms[channel.guild],
                "members": [BOT.member()], "member_count": 1,
            })  # fmt: skip

    async def _account(self, request):
        path = request.match_info["rest"]
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return answer({"code": 0, "message": "401: Unauthorized"}, 401)
        if path.endswith("/commands"):
            if request.method == "PUT":
                self.syncs += 1
                if any(command_size(command) > 8000 for command in await request.json()):
                    return self._reject(400, 50035, "command over a size limit")
                identity = {"application_id": str(APP_ID), "version": "1"}
                self.commands = [c | identity | {"id": str(snowflake())} for c in await request.json()]
            return answer(self.commands)
        if path == "users/@me":
            return answer(BOT.payload())
        if path.endswith("applications/@me"):
            about = {"id": str(APP_ID), "name": "bot", "description": "", "icon": None, "verify_key": ""}
            about["integration_types_config"] = self.installs
            return answer(
                about | {"bot_public": True, "bot_require_code_grant": self.code_grant, "owner": BOT.payload()}
            )
        if path.startswith("gateway"):
            limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            return answer({"url": f"ws://127.0.0.1:{self.port}/gateway", "shards": 1, "session_start_limit": limit})
        return self._reject(404, 0, f"route not modelled: {request.method} {path}")

    def _reject(self, status, code, why):
        self.faults.append(why)
        return answer({"code": code, "message": why}, status)

    @staticmethod
    async def _body(request, files):
        if request.content_type != "multipart/form-data":
            return await request.json() if request.can_read_body else {}
        form = await request.post()
        files |= {part.filename: part.file.read() for part in form.values() if hasattr(part, "file")}
        return json.loads(form["payload_json"])

    def _store(self, body, channel_id, old=None):
        blank = {
            "id": str(snowflake()), "channel_id": str(channel_id), "author": BOT.payload(), "type": 0,
            "content": "", "embeds": [], "components": [], "attachments": [], "flags": 0, "mentions": [],
            "mention_roles": [], "mention_everyone": False, "pinned": False, "tts": False,
            "timestamp": STAMP, "edited_timestamp": None,
        }  # fmt: skip
        kept = ("content", "embeds", "components", "allowed_mentions", *(() if old else ("flags",)))
        message = (old or blank) | {key: body[key] for key in kept if body.get(key) is not None}
        self.messages[message["id"]] = message
        return message

    async def _callback(self, request):
        reply = self.replies[request.match_info["token"]]
        body = await self._body(request, reply.files)
        kind, data = body["type"], body.get("data") or {}
        if self.drop_callbacks and not reply.dead:
            self.drop_callbacks -= 1
            reply.dead = True
        if reply.dead:
            reply.settle()
            return answer({"code": 10062, "message": "Unknown interaction"}, 404)
        if reply.latency is not None:
            return self._reject(400, 40060, "acknowledged twice")
        reply.latency = time.perf_counter() - reply.sent
        reply.dead = reply.latency > 3
        if kind not in (5, 6) or reply.dead:
            reply.settle(final=kind != 7)
        if reply.dead:
            return self._reject(404, 10062, "missed the 3 s deadline")
        if over_limit(data):
            return self._reject(400, 50035, "message over a size limit")
        resource = {"type": kind}
        if kind in (4, 7):
            resource["message"] = self._store(data, reply.channel.id, reply.source if kind == 7 else None)
            reply.messages.append(resource["message"])
        elif kind == 5:
            reply.deferred_flags = data.get("flags", 0)
        reply.choices, reply.modal = data.get("choices"), data if kind == 9 else None
        about = {
            "id": request.match_info["id"],
            "type": 2,
            "response_message_id": resource.get("message", {}).get("id"),
        }
        return answer({"interaction": about, "resource": resource})

    async def _webhook(self, request):
        reply = self.replies[request.match_info["token"]]
        body = await self._body(request, reply.files)
        if reply.dead or reply.latency is None:
            return answer({"code": 10015, "message": "Unknown Webhook"}, 404)
        if over_limit(body):
            reply.settle()
            return self._reject(400, 50035, "message over a size limit")
        target = self.messages.get(request.match_info["rest"].rpartition("/")[2])
        if request.method != "POST" and target is None and reply.deferred_flags is None:
            target = reply.messages[0] if reply.messages else reply.source
        if request.method == "DELETE":
            reply.deferred_flags = None
            reply.messages = [m for m in reply.messages if not target or m["id"] != target["id"]]
            return web.Response(status=204)
        if request.method == "GET":
            return answer(target or self._store({}, reply.channel.id))
        if (
            target is None and reply.deferred_flags is not None
        ):  # the first message after a defer inherits its visibility
            body, reply.deferred_flags = (
                body | {"flags": reply.deferred_flags | body.get("flags", 0) & ~EPHEMERAL},
                None,
            )
        message = self._store(body, reply.channel.id, target)
        reply.messages.append(message)
        reply.settle(final=target is None and bool(message["embeds"]) and not message["flags"] & EPHEMERAL)
        return answer(message)

    async def _channel(self, request):
        rest, body = request.match_info["rest"], await self._body(request, {})
        if not rest:
            return answer(self.known[int(request.match_info["id"])].payload())
        if over_limit(body):
            return self._reject(400, 50035, "message over a size limit")
        if request.method in ("PUT", "DELETE"):
            return web.Response(status=204)
        old = self.messages.get(rest.rpartition("/")[2])
        if old is None and request.method != "POST":
            return answer({"code": 10008, "message": "Unknown Message"}, 404)
        message = self._store(body, request.match_info["id"], old)
        if old is None and message["embeds"]:
            self._give_to_its_tap(message)
        return answer(message)

    def _give_to_its_tap(self, result):
        """The result of a private message's button is posted in the channel, with nothing to say whose it is."""
        for reply in reversed(self.replies.values()):
            tapped_in_private = reply.source and reply.source["flags"] & EPHEMERAL
            is_waiting = not reply.done.is_set() and (reply.private or not reply.messages)
            if tapped_in_private and is_waiting and str(reply.channel.id) == result["channel_id"]:
                reply.messages.append(result)
                return reply.settle(final=reply.latency is not None)
        return None
