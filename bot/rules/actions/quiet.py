"""Taps on Stress and attendance. They are logged but not announced, and undo passes over them."""

import zlib
from dataclasses import replace
from typing import Literal

from bot.rules.engine.game import Action, Actor, Game
from bot.rules.engine.naming import ById, Ref, matches
from bot.rules.engine.request import request
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.crew import Crew
from bot.rules.state.model import MAX_STRESS, model
from bot.rules.state.things import Character, Sheet
from bot.rules.text import loose_key


@model
class _Quiet(Action):
    quiet = True
    copies_a_sheet = True
    bookkeeping = True


def _own(game: Game) -> Character:
    one = game.target(game.crew.characters, "character")
    if one.id not in game.actor.own:
        game.need_warden("edit a character you do not play")
    return one


@request("step_stress", "Stress")
class StepStress(_Quiet):
    for_players = True

    by: Literal[-1, 1]

    def apply(self, game: Game) -> None:
        one = _own(game)
        stress = one.stress + self.by
        if stress > MAX_STRESS:
            raise Refusal(
                f"Stress stops at {MAX_STRESS}. **{{}} loses 1 from a relevant Stat or Save** instead.", one.name
            )
        if stress < one.min_stress:
            raise Refusal(f"Stress is never below Minimum Stress, which is {one.min_stress} for **{{}}**.", one.name)
        game.put(replace(one, stress=stress))


@request("set_away", "Attendance")
class SetAway(_Quiet):
    for_players = True

    away: bool

    def apply(self, game: Game) -> None:
        game.put(replace(_own(game), away=self.away))


@request("set_sheet_away", "Attendance")
class SetSheetAway(_Quiet):
    """For a player with no character."""

    for_players = True

    away: bool

    def apply(self, game: Game) -> None:
        own = [sheet for sheet in game.actor.sheets if sheet.id == game.actor.person]
        game.decide(own, "away" if self.away else "here")


def attendees(crew: Crew, actor: Actor) -> list[Character | Sheet]:
    return [*crew.characters, *actor.sheets]


def is_here(one: Character | Sheet) -> bool:
    return not one.away if isinstance(one, Character) else one.share == "here"


def _is_undecided(one: Character | Sheet) -> bool:
    return isinstance(one, Sheet) and one.share == "undecided"


def ticks(listed: list[Character | Sheet]) -> int:
    return sum(is_here(one) << place for place, one in enumerate(listed))


def fingerprint(listed: list[Character | Sheet], *more: int) -> str:
    return f"{zlib.crc32(' '.join([*(one.id for one in listed), *map(str, more)]).encode()):x}"


@request("take_attendance", "Attendance")
class TakeAttendance(_Quiet):
    here: tuple[Ref, ...]
    listed: str | None = None  # the fingerprint of those on the form. Without one, it had the characters alone
    ticked: int | None = None  # a bit for each of them, as the form opened. What it left alone stays as it is by now
    away: tuple[ById, ...] | None = None  # as it is logged, so that a replay leaves any other character be

    def apply(self, game: Game) -> None:
        listed = attendees(game.crew, game.actor if self.listed else Actor())
        if self.listed not in (None, fingerprint(listed), fingerprint(listed, ticks(listed))):
            raise Stale("The roster or the players have changed since, so nothing was done.")
        here = {_id_of(part, listed) for ref in self.here for part in _parted(ref, listed)}
        away = {one.id for one in listed} - here if self.away is None else {ref.id for ref in self.away}
        if self.ticked is not None:
            untouched = {
                one.id
                for place, one in enumerate(listed)
                if (one.id in here) == bool(self.ticked >> place & 1) and not _is_undecided(one)
            }
            here, away = here - untouched, away - untouched
        characters = [one for one in game.crew.characters if one.id in here | away]
        for one in characters:
            game.put(replace(one, away=one.id in away))
        sheets = [one for one in listed if isinstance(one, Sheet)]
        game.decide((sheet for sheet in sheets if sheet.id in here), "here")
        game.decide((sheet for sheet in sheets if sheet.id in away and sheet.share == "here"), "away")
        game.decide((sheet for sheet in sheets if sheet.id in away and sheet.share == "undecided"), "none")
        # What was typed can hold players' names, which are never logged.
        game.action = TakeAttendance(
            here=tuple(ById(id=one.id) for one in characters if one.id in here),
            away=tuple(ById(id=one.id) for one in characters if one.id in away),
        )


def _parted(ref: Ref, listed: list[Character | Sheet]) -> list[Ref]:
    """Commas part names, unless the whole line is one name."""
    if isinstance(ref, ById) or any(loose_key(one.name) == loose_key(ref) for one in listed):
        return [ref]
    return [name.strip() for name in ref.split(",") if name.strip()]


def _id_of(ref: Ref, listed: list[Character | Sheet]) -> str:
    if isinstance(ref, ById):
        return ref.id
    first, *others = matches(listed, ref, "character or player")
    if others:
        raise Refusal("That could be **{}** or **{}**. Write the name exactly.", first.name, others[0].name)
    return first.id
