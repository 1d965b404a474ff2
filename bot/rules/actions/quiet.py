"""Taps on Stress and attendance. They are logged but not announced, and undo passes over them."""

from dataclasses import replace
from typing import Literal

from bot.rules.engine.game import Action, Game
from bot.rules.engine.request import request
from bot.rules.refusal import Refusal
from bot.rules.state.model import MAX_STRESS, model
from bot.rules.state.things import Character


@model
class Quiet(Action):
    quiet = True
    copies_a_sheet = True
    bookkeeping = True


def _own(game: Game) -> Character:
    one = game.target(game.crew.characters, "character")
    if one.id not in game.actor.own:
        game.need_warden("edit a character you do not play")
    return one


@request("step_stress", "Stress")
class StepStress(Quiet):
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
class SetAway(Quiet):
    for_players = True

    away: bool

    def apply(self, game: Game) -> None:
        game.put(replace(_own(game), away=self.away))


@request("set_sheet_away", "Attendance")
class SetSheetAway(Quiet):
    """For a player with no character."""

    for_players = True

    away: bool

    def apply(self, game: Game) -> None:
        person = game.actor.person
        if person and game.actor.player and not game.actor.own:
            game.decide([person], "away" if self.away else "back")
