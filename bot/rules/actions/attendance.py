"""Who's here: the Warden's list of everyone, with a tick for each who is here and has a share."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.rules.actions.quiet import Quiet
from bot.rules.engine.game import Game
from bot.rules.engine.naming import ById, Ref, matches
from bot.rules.engine.request import request
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.crew import Crew
from bot.rules.state.model import model
from bot.rules.state.seating import Player, Seating
from bot.rules.state.things import Thing
from bot.rules.text import loose_key


@model
class Attendee(Thing):
    """A line of the list: a character, or a player who has none. It has their id, and is never stored."""

    shelf: Literal["attendees"] = "attendees"
    name: str
    ticked: bool
    is_player: bool = False

    @property
    def label(self) -> str:
        return self.name


def attendees(crew: Crew, seating: Seating) -> list[Attendee]:
    """Return the lines of the list: the characters in roster order, then the players who have none, by name."""
    characters = [
        Attendee(id=character.id, name=character.name, ticked=not character.away) for character in crew.characters
    ]
    any_unclaimed = bool(seating.unclaimed(crew))
    players = []
    for person, player in seating.without_a_character(crew).items():
        ticked = _starts_ticked(player, any_unclaimed)
        players.append(Attendee(id=person, name=seating.names[person], ticked=ticked, is_player=True))
    players.sort(key=lambda attendee: (attendee.name, attendee.id))
    return characters + players


def _starts_ticked(player: Player, any_unclaimed: bool) -> bool:
    if player.away:
        return False
    if player.share == "undecided":
        return not any_unclaimed  # an unclaimed character could be theirs, and a tick would then count them twice
    return player.share == "yes"


def ticks_as_bits(listed: Sequence[Attendee]) -> int:
    """Pack the ticks into a number, with the lowest bit for the first line, since a form's id has little room."""
    return sum(1 << place for place, attendee in enumerate(listed) if attendee.ticked)


def checksum(listed: Sequence[Attendee], *, with_ticks: bool = False) -> str:
    """Return a short digest of the list, which shows whether a form still lists the people that it was drawn with."""
    words = [attendee.id for attendee in listed]
    if with_ticks:
        words.append(str(ticks_as_bits(listed)))
    digest = zlib.crc32(" ".join(words).encode())
    return f"{digest:x}"


@request("take_attendance", "Attendance")
class TakeAttendance(Quiet):
    """The Warden submits the list.

    Only the ticks that they changed are applied, so a form that was left open undoes nobody's Away.
    """

    here: tuple[Ref, ...]  # those who were ticked, or whose names were typed
    listed: str | None = None  # the checksum of the form's lines
    ticked: int | None = None  # the form's ticks as it opened, as bits
    away: tuple[ById, ...] | None = None  # set only in the log, so that a replay leaves every other character alone

    def apply(self, game: Game) -> None:
        listed = self._lines_of_the_form(game)
        here = self._ids_here(listed)
        if self.away is None:  # the form was just submitted, so compare its ticks with those that it opened with
            was_ticked = self._ticked_at_first(listed)
            arrived = here - was_ticked
            gone = was_ticked - here
        else:  # a take back is replaying the entry, which lists only those who came and went
            arrived = here
            gone = {ref.id for ref in self.away}

        changed = [character for character in game.crew.characters if character.id in arrived | gone]
        for character in changed:
            game.put(replace(character, away=character.id in gone))

        # A tick that the Warden left in place also counts, since it settles the share of an undecided player.
        players = [attendee for attendee in listed if attendee.is_player]
        still_ticked = {player.id for player in players if player.ticked and player.id in here}
        # One who was away before anyone said whether they share may play an unclaimed character, so is only back.
        undecided = game.seating.undecided_and_away(game.crew) if game.seating.unclaimed(game.crew) else []
        only_back = [person for person in undecided if person in arrived]
        game.decide([player.id for player in players if player.id in (arrived | still_ticked) - {*only_back}], "here")
        game.decide(only_back, "back")
        game.decide([player.id for player in players if player.id in gone], "away")

        # What was typed can include players' names, which are never logged.
        logged = TakeAttendance(
            here=tuple(ById(id=character.id) for character in changed if character.id in arrived),
            away=tuple(ById(id=character.id) for character in changed if character.id in gone),
        )
        game.log_as(logged)

    def _ids_here(self, listed: Sequence[Attendee]) -> set[str]:
        ids = set()
        for ref in self.here:
            for name in _names_in(ref, listed):
                ids.add(_id_of(name, listed))
        return ids

    def _lines_of_the_form(self, game: Game) -> list[Attendee]:
        """Return the lines that the form showed, or refuse if the people on them have changed since."""
        # A replay has no checksum, since the log keeps only the characters who came and went. Nor has a form that was
        # opened under 2.0.0. Neither lists any player.
        if self.listed is None:
            return attendees(game.crew, Seating())
        listed = attendees(game.crew, game.seating)
        if self.listed not in (checksum(listed), checksum(listed, with_ticks=True)):
            raise Stale("The roster or the players have changed since, so nothing was done.")
        return listed

    def _ticked_at_first(self, listed: Sequence[Attendee]) -> set[str]:
        """Return the ids of those who were ticked when the form opened."""
        bits = ticks_as_bits(listed) if self.ticked is None else self.ticked
        return {attendee.id for place, attendee in enumerate(listed) if bits & (1 << place)}


def _names_in(ref: Ref, listed: Sequence[Attendee]) -> list[Ref]:
    """Split a typed line such as "Ada, Brann" at its commas, unless the whole line is someone's name."""
    if isinstance(ref, ById):
        return [ref]
    if any(loose_key(attendee.name) == loose_key(ref) for attendee in listed):
        return [ref]
    return [name.strip() for name in ref.split(",") if name.strip()]


def _id_of(ref: Ref, listed: Sequence[Attendee]) -> str:
    if isinstance(ref, ById):
        return ref.id
    first, *others = matches(listed, ref, "character or player")
    if others:
        raise Refusal("That could be **{}** or **{}**. Write the name exactly.", first.name, others[0].name)
    return first.id
