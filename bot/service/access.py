"""What the caller may do in one crew."""

from dataclasses import dataclass
from enum import IntEnum

from bot.records import CrewRecord, StoredPerson
from bot.rules.engine.game import Actor
from bot.rules.state.entry import ActingAs


class Level(IntEnum):
    """How much someone may do in a crew. Each level may do all that the lower ones may."""

    ANYONE = 0
    PLAYER = 1
    WARDEN = 2


@dataclass(frozen=True)
class CrewAccess:
    """A crew, with the caller's place in it."""

    record: CrewRecord
    person: StoredPerson | None  # the caller, or None if the bot has not stored them in this server
    level: Level
    plays: bool = False  # they are a player. An admin can be one too, though their level is Warden
    by_role: bool = False  # they play, but only for as long as they hold the crew's role

    @property
    def acting_as(self) -> ActingAs:
        """Whether the log records the caller as a player, a Warden or both."""
        if self.level is not Level.WARDEN:
            return "player"
        return "both" if self.plays else "warden"

    @property
    def actor(self) -> Actor:
        """The caller as the rules see them, with the characters that are theirs and those that are someone else's."""
        person_id = self.person.id if self.person else None
        played_by = self.record.played_by
        claimed = frozenset(character.id for character in self.record.crew.characters if character.id in played_by)
        own = frozenset(character_id for character_id in claimed if played_by[character_id] == person_id)
        return Actor(
            warden=self.level is Level.WARDEN, player=self.plays, own=own, others=claimed - own, person=person_id
        )
