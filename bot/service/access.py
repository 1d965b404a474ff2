"""A crew as the caller meets it: what they are to it, and to the people in it."""

from dataclasses import dataclass
from enum import IntEnum

from bot.records import CrewRecord, Member, Person
from bot.rules.engine.game import Actor
from bot.rules.state.entry import Seat
from bot.rules.state.things import Sheet
from bot.rules.text import name_key


class Level(IntEnum):
    ANYONE = 0
    PLAYER = 1
    WARDEN = 2


@dataclass(frozen=True)
class Access:
    record: CrewRecord
    person: Person | None
    level: Level
    plays: bool = False  # true of an admin who is seated as a player, though their level is Warden
    by_role: bool = False  # they play, but only for as long as they hold the crew's role

    @property
    def seat(self) -> Seat:
        return "player" if self.level is not Level.WARDEN else "both" if self.plays else "warden"

    def actor(self, members: list[Member]) -> Actor:
        # `played_by` can name a character who has been removed, or a person who has been erased.
        known = {member.id for member in members}
        players = {one.id: self.record.played_by.get(one.id) for one in self.record.crew.characters}
        played = frozenset(character for character, player in players.items() if player in known)
        own = frozenset(character for character in played if self.person and players[character] == self.person.id)
        taken = {name_key(one.name) for one in self.record.crew.characters}
        return Actor(
            warden=self.level is Level.WARDEN,
            player=self.plays,
            own=own,
            others=played - own,
            person=self.person.id if self.person else None,
            has_role=self.record.role_id is not None,
            sheets=tuple(
                Sheet(
                    id=member.id,
                    name=member.name + " (player)" * (name_key(member.name) in taken),
                    share=self.record.shares.get(member.id, "undecided"),
                )
                for member in players_among(members, self.record)
                if member.id not in players.values()
            ),
        )


def players_among(members: list[Member], record: CrewRecord) -> list[Member]:
    """The crew's list: those who were added as players, and those who have played by its role."""
    return [one for one in members if one.warden is False or (one.warden is None and one.id in record.shares)]
