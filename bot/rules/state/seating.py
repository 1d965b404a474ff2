"""The people of a crew: who plays which character, who is here, and who has a share.

None of this is part of the crew, so undo leaves it alone and an export leaves it out.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.rules.state.crew import Crew
from bot.rules.state.events import Decision
from bot.rules.state.things import Character

# Whether a player with no character gets a part of income, and pays a part of bills, on their own sheet.
Share = Literal["undecided", "yes", "no"]


@dataclass(frozen=True)
class Player:
    """Whether a player is away, and whether they have a share. Both count only while they have no character."""

    away: bool = False
    share: Share = "undecided"  # "no" suits a player whose character is on the roster, unclaimed

    def after(self, decision: Decision) -> "Player":
        """Return the player as they stand once the table has decided that about them."""
        match decision:
            case "here":
                return Player(away=False, share="yes")
            case "back":
                return replace(self, away=False)
            case "away":
                return replace(self, away=True)
            case "none":
                return replace(self, share="no")


@dataclass(frozen=True)
class Seating:
    """A crew's players, and which character each of them plays."""

    players: Mapping[str, Player] = field(default_factory=dict)  # by person id, in the order that they joined
    played_by: Mapping[str, str] = field(default_factory=dict)  # character id to person id, kept after a death for undo
    has_role: bool = False  # a role lets people in, so there may be players whom the bot has never seen
    # Person id to name, for the players with no character. It is filled in only when a rule needs it.
    names: Mapping[str, str] = field(default_factory=dict)

    def characters_of(self, person: str, crew: Crew) -> list[Character]:
        return [character for character in crew.characters if self.played_by.get(character.id) == person]

    def unclaimed(self, crew: Crew) -> list[Character]:
        """Return the characters that nobody is known to play."""
        return [character for character in crew.characters if character.id not in self.played_by]

    def without_a_character(self, crew: Crew) -> dict[str, Player]:
        """Return the players who have no character on the roster, by person id."""
        with_a_character = {self.played_by.get(character.id) for character in crew.characters}
        return {person: player for person, player in self.players.items() if person not in with_a_character}

    def players_away(self, crew: Crew) -> list[str]:
        """The players with no character who are away."""
        return [person for person, player in self.without_a_character(crew).items() if player.away]

    def undecided_and_away(self, crew: Crew) -> list[str]:
        return [person for person in self.players_away(crew) if self.players[person].share == "undecided"]

    def players_here(self, crew: Crew, share: Share) -> list[str]:
        """The players with no character who are here, and whose share is as given."""
        players = self.without_a_character(crew)
        return [person for person, player in players.items() if not player.away and player.share == share]

    def sharing(self, crew: Crew) -> list[str]:
        """The players who get a share on their own sheet, as far as that has been decided."""
        may_be_more_players = self.has_role or self.players_here(crew, "undecided")
        if not crew.characters and may_be_more_players:
            return []  # with no roster and no sure list, the table splits its own credits
        return self.players_here(crew, "yes")

    def ways(self, crew: Crew) -> int:
        """How many ways money splits, before any undecided player is counted."""
        return len(crew.present) + len(self.sharing(crew))

    def is_here(self, person: str, crew: Crew) -> bool:
        """Whether the player is at the table. One who has characters is here if any of them is."""
        characters = self.characters_of(person, crew)
        if characters:
            return any(not character.away for character in characters)
        player = self.players[person]
        if player.away:
            return False
        unclaimed = self.unclaimed(crew)
        if player.share == "no" and unclaimed:
            # The player has one of the unclaimed characters, and the bot does not know which.
            return any(not character.away for character in unclaimed)
        return True

    def with_player(self, person: str, player: Player) -> "Seating":
        return replace(self, players={**self.players, person: player})

    def joined_by(self, person: str) -> "Seating":
        """Return the seating with the person among its players. One who was there already keeps their answers."""
        return self.with_player(person, self.players.get(person, Player()))

    def without_players(self, people: Iterable[str]) -> "Seating":
        """Return the seating without those players. Their characters stay theirs, in case they come back."""
        gone = set(people)
        return replace(self, players={person: player for person, player in self.players.items() if person not in gone})

    def with_claim(self, character_id: str, person: str) -> "Seating":
        return replace(self, played_by={**self.played_by, character_id: person})

    def without_claims(self, character_ids: Iterable[str]) -> "Seating":
        released = set(character_ids)
        kept = {character: person for character, person in self.played_by.items() if character not in released}
        return replace(self, played_by=kept)

    def left_by(self, person: str) -> "Seating":
        """Return the seating without the person, and with their characters free for anyone to claim."""
        theirs = [character for character, player in self.played_by.items() if player == person]
        return self.without_players([person]).without_claims(theirs)


def brought_up_to_date(seating: Seating, crew: Crew, old_seating: Seating, old_crew: Crew) -> Seating:
    """Return the seating after a change, without the answers that the change has put out of date.

    For example, "Sam has a share" is forgotten when an unclaimed character is added, since it could be Sam's.

    Every change passes through here, undo and take back included. Only the two states are compared, so it does not
    matter by what route a character came or went.
    """
    unclaimed = _ids(seating.unclaimed(crew))
    old_unclaimed = _ids(old_seating.unclaimed(old_crew))
    updated = seating
    for person, player in seating.players.items():
        characters = seating.characters_of(person, crew)
        old_characters = old_seating.characters_of(person, old_crew)
        if old_characters and not characters:
            # A player who loses their last character is still away if that character was.
            was_away = all(character.away for character in old_characters)
            updated = updated.with_player(person, Player(away=was_away))
        elif _ids(characters) != _ids(old_characters):
            # A player whose characters changed in any other way starts afresh: not away, and with an undecided share.
            updated = updated.with_player(person, Player())
        elif _has_lapsed(player.share, unclaimed, old_unclaimed):
            updated = updated.with_player(person, replace(player, share="undecided"))
    return updated


def _has_lapsed(share: Share, unclaimed: set[str], old_unclaimed: set[str]) -> bool:
    """Whether an answer about a player's share must be asked for again, now that the unclaimed characters are these."""
    if share == "yes":
        # A new unclaimed character could be this player's, who would then share twice.
        return bool(unclaimed - old_unclaimed)
    if share == "no":
        # An unclaimed character that has gone could have been this player's, who would then get nothing.
        return bool(old_unclaimed - unclaimed)
    return False


def _ids(characters: Iterable[Character]) -> set[str]:
    return {character.id for character in characters}
