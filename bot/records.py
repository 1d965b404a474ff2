"""The plain data that the store keeps around a crew, and that the service hands to cogs and views."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from bot.rules.engine.request import Guard
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import LoggedAction
from bot.rules.state.model import Track
from bot.rules.state.seating import Player, Seating, brought_up_to_date

# How someone was added to a crew. Whoever holds its role plays without having been added.
Membership = Literal["warden", "player", "not_added"]


class Home(NamedTuple):
    """Where a crew plays."""

    channel_id: int
    parent_id: int | None = None  # for a public thread, the channel whose readers can read it


@dataclass(frozen=True)
class CrewRecord:
    """A crew, with where it lives on Discord and how far its ledger has come."""

    id: str
    guild_id: int
    home: Home
    crew: Crew
    role_id: int | None = None
    retired: bool = False
    revision: int = 0  # the number of the last entry in its ledger
    undo_at: int | None = None  # the entry on top of the undo stack
    redo_at: int | None = None  # the entry on top of the redo stack
    checked_at: Mapping[Track, float | None] = field(default_factory=dict)  # when each check was last rolled
    played_by: Mapping[str, str] = field(default_factory=dict)  # character id to person id
    # Which of each row's letters was last sent. This is kept outside the crew, so that an undo does not repeat one.
    letters: Mapping[str, int] = field(default_factory=dict)
    players: Mapping[str, Player] = field(default_factory=dict)  # those who were added, or have played by its role
    channels: tuple[int, ...] = ()  # where it plays besides its home
    played_at: float | None = None

    @property
    def seating(self) -> Seating:
        return Seating(self.players, self.played_by, has_role=self.role_id is not None)

    def with_seating(self, seating: Seating) -> "CrewRecord":
        return replace(self, players=seating.players, played_by=seating.played_by)

    def without_lapsed_answers(self, old: "CrewRecord") -> "CrewRecord":
        """Return this record as it should be saved over `old`: without the answers about shares that have lapsed."""
        return self.with_seating(brought_up_to_date(self.seating, self.crew, old.seating, old.crew))


class Listing(NamedTuple):
    """What is known of a crew without reading its document, and how whoever asked for the list belongs to it."""

    id: str
    name: str
    debt: int
    outlaw: int
    home: Home
    role_id: int | None
    retired: bool
    revision: int
    membership: Membership
    channels: tuple[int, ...] = ()
    played_at: float | None = None


def plays_in(crew: CrewRecord | Listing, *channel_ids: int | None) -> bool:
    """Whether any of those channels is the crew's home, or another channel that it plays in."""
    its_channels = {crew.home.channel_id, *crew.channels}
    return any(channel_id in its_channels for channel_id in channel_ids)


class StoredPerson(NamedTuple):
    """Someone whom the bot knows in a server. Crews and logs refer to them by this random id."""

    id: str
    name: str


class CrewMember(NamedTuple):
    """A stored person, with how they belong to one crew."""

    id: str
    name: str
    user_id: int
    membership: Membership


class Logged(NamedTuple):
    """An entry as the ledger has it: with its number, who made it, and whether it still stands."""

    number: int
    entry: Entry
    author: str | None = None
    undone: bool = False
    undoable: bool = False  # the entry is an action that undo covers, and is not itself an undo


class StoredOffer(NamedTuple):
    """A request that waits for a tap."""

    id: str
    crew_id: str
    idempotency_key: str  # shared by the answers to one question, of which only one may act
    person_id: str | None  # who may press it, or None for anyone who may make the request
    request: LoggedAction  # with all of its arguments
    label: str = ""
    guards: tuple[Guard, ...] = ()
    reason: str | None = None
    entered: tuple[int, ...] = ()  # faces that were rolled at the table
    replayed: tuple[int, ...] = ()  # faces that the bot has already rolled, as for a secret check


class Board(NamedTuple):
    """A crew's pinned console."""

    crew_id: str
    channel_id: int
    message_id: int
    revision: int  # the revision of the crew that the message shows


class PostedMessage(NamedTuple):
    """A public message with buttons that must go once they are answered."""

    crew_id: str
    channel_id: int
    message_id: int
    # A button is (custom id, label, style), and a menu is (custom id, its values, 0).
    controls: tuple[tuple[str, str, int], ...]
    console: bool = False  # the message is a console, which is drawn again as a whole
