"""A crew as the caller meets it: what they are to it, and to the people in it."""

from dataclasses import dataclass
from enum import IntEnum

from bot.records import CrewRecord, StoredPerson
from bot.rules.engine.game import Actor
from bot.rules.state.entry import Seat


class Level(IntEnum):
    ANYONE = 0
    PLAYER = 1
    WARDEN = 2


@dataclass(frozen=True)
class CrewAccess:
    record: CrewRecord
    person: StoredPerson | None
    level: Level
    plays: bool = False  # true of an admin who is seated as a player, though their level is Warden
    by_role: bool = False  # they play, but only for as long as they hold the crew's role

    @property
    def seat(self) -> Seat:
        return "player" if self.level is not Level.WARDEN else "both" if self.plays else "warden"

    @property
    def actor(self) -> Actor:
        person, played_by = self.person.id if self.person else None, self.record.played_by
        claimed = frozenset(character.id for character in self.record.crew.characters if character.id in played_by)
        own = frozenset(character for character in claimed if played_by[character] == person)
        return Actor(warden=self.level is Level.WARDEN, player=self.plays, own=own, others=claimed - own, person=person)
