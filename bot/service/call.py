"""Who is asking, from where, and the books they are asking of."""

import asyncio
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot.rules.dice import Chance
from bot.store.crews import Account
from bot.store.database import Database


@dataclass
class Books:
    db: Database
    chance: Chance = field(default_factory=random.SystemRandom)
    clock: Callable[[], float] = time.time
    on_change: Callable[[Account], None] | None = None
    importing: asyncio.Lock = field(default_factory=asyncio.Lock)  # one file in memory at a time
    closed: bool = False  # changes that have not had their turn yet are refused
    _queues: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def queue(self, guild_id: int) -> asyncio.Lock:
        """A server's changes take turns, in the order they arrived."""
        return self._queues.setdefault(guild_id, asyncio.Lock())


class User(NamedTuple):
    id: int
    name: str


@dataclass(frozen=True)
class Call:
    books: Books
    interaction_id: int
    guild_id: int
    channel_id: int
    user: User
    parent_id: int | None = None  # the channel that a thread belongs to
    role_ids: tuple[int, ...] = ()
    admin: bool = False
    crew_name: str | None = None  # typed in a command
    crew_id: str | None = None  # carried by a button
    reason: str | None = None

    @property
    def db(self) -> Database:
        return self.books.db
