"""What the service works with, and who is asking from where."""

import asyncio
import random
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot.records import CrewRecord, Home, Listing, Logged, plays_in
from bot.rules.dice import Chance, Dice
from bot.rules.engine.request import Guard
from bot.rules.refusal import Refusal
from bot.rules.state.model import model
from bot.service.access import CrewAccess
from bot.service.private_channels import Channels, UnknownChannels, is_crews_channel, is_public
from bot.service.workers import Workers
from bot.store.database import Database


class Committed(NamedTuple):
    """A crew before and after a commit."""

    before: CrewRecord
    after: CrewRecord


@dataclass
class Services:
    """What all requests share, for as long as the process runs."""

    db: Database
    chance: Chance = field(default_factory=random.SystemRandom)
    clock: Callable[[], float] = time.time
    workers: Workers = field(default_factory=Workers)
    on_commit: Callable[[Committed], None] | None = None
    import_lock: asyncio.Lock = field(default_factory=asyncio.Lock)  # lets only one imported file into memory at a time
    closed: bool = False  # the bot is stopping, so changes that are still queued are refused
    _queues: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def queue(self, guild_id: int) -> asyncio.Lock:
        """Return the lock that makes a server's changes run one at a time, in the order that they arrived."""
        return self._queues.setdefault(guild_id, asyncio.Lock())


@model
class DiscordUser:
    """Someone as Discord describes them in one interaction."""

    user_id: int
    name: str
    role_ids: tuple[int, ...] = ()
    admin: bool = False


class NoBooks(Refusal):
    """The request needs a crew, and was made in a DM or in a server that has not added the bot."""

    def __init__(self) -> None:
        super().__init__("A crew's books need a server that has added the bot.", advice="`/help` says how.")


@dataclass
class Trail:
    """What one request has read and saved so far. The service fills it in, so that no handler can forget to."""

    access: CrewAccess | None = None  # its crew, as last read or saved
    saved: bool = False  # it made a change, which must be announced even if the interaction dies
    logged: Logged | None = None  # that change, if it is an entry
    names: Mapping[str, str] = field(default_factory=dict)  # person id to name, for the people in that entry
    home_elsewhere: Home | None = None  # the crew's home, if the request was made where its table does not look
    had_a_choice_of_crews: bool = False  # the request named no crew, and its channel did not settle which
    shows_the_table: bool = False  # the reply is a page for the whole table, and so goes to its home as a change does
    must_stay_private: bool = False  # the crew may not be shown where the request was made


@dataclass(frozen=True)
class RequestContext:
    """Who is making a request, from where, and with which reason and dice."""

    services: Services
    interaction_id: int
    guild_id: int
    here: Home
    user: DiscordUser
    parent_id: int | None = None  # the channel that a thread belongs to, public or not
    channels: Channels = field(default_factory=UnknownChannels)
    can_keep_crews: bool = True  # false in a DM, and in a server that has not added the bot
    trail: Trail = field(default_factory=Trail)
    crew_name: str | None = None  # typed in a command
    crew_id: str | None = None  # carried by a button
    reason: str | None = None
    entered: tuple[int, ...] = ()  # faces rolled at the table
    replayed: tuple[int, ...] = ()  # faces that a secret check has already rolled
    idempotency_key: str | None = None  # of the requests that carry the same value, only one acts
    guards: tuple[Guard, ...] = ()
    deadline: float | None = None  # when to stop waiting for the database, on the event loop's clock

    @property
    def db(self) -> Database:
        if not self.can_keep_crews:
            raise NoBooks
        if self.deadline:
            return self.services.db.until(self.deadline)
        return self.services.db

    @property
    def in_a_private_thread(self) -> bool:
        return self.parent_id is not None and self.here.parent_id is None

    def is_in_a_channel_of(self, crew: CrewRecord | Listing) -> bool:
        return plays_in(crew, self.here.channel_id, self.parent_id)

    def may_show(self, crew: CrewRecord | Listing) -> bool:
        """Whether everyone who can read this channel may read about the crew."""
        return is_crews_channel(self.channels, crew, self.here, self.parent_id) or is_public(self.channels, crew)

    def is_at_the_table_of(self, crew: CrewRecord | Listing) -> bool:
        """Whether the crew's players read this channel. They may not be in a private thread under one of theirs."""
        if self.in_a_private_thread and not plays_in(crew, self.here.channel_id):
            return False
        return is_crews_channel(self.channels, crew, self.here, self.parent_id)

    def note_place_of(self, crew: CrewRecord | Listing) -> None:
        """Note on the trail whether a result must also go to the crew's home, and whether the reply must be private."""
        self.trail.home_elsewhere = None if self.is_at_the_table_of(crew) else crew.home
        self.trail.must_stay_private = not self.may_show(crew)

    def dice(self) -> Dice:
        return Dice(self.services.chance, self.entered, self.replayed)
