"""People, channels and replies, in the shapes that Discord sends."""

import asyncio
import itertools
import time
from dataclasses import dataclass, field

from tests.wire.limits import embed_texts, layout_texts

APP_ID = 900_000_000_000_000_001
MANAGE_GUILD = 1 << 5
ADMIN_ROLE = 900_000_000_000_000_002
EVERYDAY = sum(1 << bit for bit in (10, 11, 14, 15, 16, 31, 38, 51))
EPHEMERAL = 1 << 6
STAMP = "2026-01-01T00:00:00+00:00"
GRACE = 0.3  # seconds that a follow-up may trail an edit

_serial = itertools.count(1)


def snowflake(at=None):
    return (int((at or time.time()) * 1000) - 1420070400000) << 22 | next(_serial) % (1 << 22)


@dataclass
class User:
    name: str
    admin: bool = False
    roles: tuple[int, ...] = ()
    id: int = field(default_factory=snowflake)

    def payload(self):
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}

    def member(self):
        return {
            "user": self.payload(),
            "roles": [str(role) for role in self.roles + (ADMIN_ROLE,) * self.admin],
            "joined_at": STAMP,
            "flags": 0,
            "permissions": str(EVERYDAY | MANAGE_GUILD * self.admin),
        }


BOT = User("bot", id=APP_ID)


@dataclass
class Channel:
    """A text channel, or a thread when it has a parent."""

    guild: int
    parent: int | None = None
    id: int = field(default_factory=snowflake)

    def payload(self):
        base = {"id": str(self.id), "guild_id": str(self.guild), "name": "table", "type": 0}
        base |= {"position": 0, "permission_overwrites": [], "permissions": str(EVERYDAY)}
        if self.parent is None:
            return base
        meta = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": STAMP}
        thread = {"type": 11, "parent_id": str(self.parent), "owner_id": str(APP_ID)}
        return base | thread | {"thread_metadata": meta, "message_count": 0, "member_count": 1}


@dataclass
class Reply:
    """Everything the bot said in answer to one interaction."""

    channel: Channel
    source: dict | None = None
    sent: float = field(default_factory=time.perf_counter)
    done: asyncio.Event = field(default_factory=asyncio.Event)
    latency: float | None = None  # to the acknowledgement
    took: float | None = None  # to the last message
    dead: bool = False
    deferred_flags: int | None = None
    messages: list[dict] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    choices: list[dict] | None = None
    modal: dict | None = None

    def settle(self, final=True):
        """An edit may be the whole answer or only precede it, so it is given a moment."""
        self.took = time.perf_counter() - self.sent
        if final:
            self.done.set()
        else:
            asyncio.get_running_loop().call_later(GRACE, self.done.set)

    @property
    def private(self):
        return bool(self.messages) and all(m["flags"] & EPHEMERAL for m in self.messages)

    @property
    def text(self):
        return "\n".join(t for m in self.messages for t in [m["content"], *embed_texts(m), *layout_texts(m)])
