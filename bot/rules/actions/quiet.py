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
    """An action that is logged but not announced, and that undo passes over."""

    quiet = True
    copies_a_sheet = True
    bookkeeping = True


def _own_character(game: Game) -> Character:
    """Return the character that the action targets. Only the Warden may target one that they do not play."""
    character = game.target(game.crew.characters, "character")
    if character.id not in game.actor.own:
        game.need_warden("edit a character you do not play")
    return character


@request("step_stress", "Stress")
class StepStress(Quiet):
    for_players = True

    by: Literal[-1, 1]

    def apply(self, game: Game) -> None:
        character = _own_character(game)
        stress = character.stress + self.by
        if stress > MAX_STRESS:
            raise Refusal(
                f"Stress stops at {MAX_STRESS}. **{{}} loses 1 from a relevant Stat or Save** instead.", character.name
            )
        if stress < character.min_stress:
            raise Refusal(
                f"Stress is never below Minimum Stress, which is {character.min_stress} for **{{}}**.", character.name
            )
        game.put(replace(character, stress=stress))


@request("set_away", "Attendance")
class SetAway(Quiet):
    for_players = True

    away: bool

    def apply(self, game: Game) -> None:
        game.put(replace(_own_character(game), away=self.away))


@request("set_sheet_away", "Attendance")
class SetSheetAway(Quiet):
    """A player who has no character marks themselves as away, or as back."""

    for_players = True

    away: bool

    def apply(self, game: Game) -> None:
        person = game.actor.person
        if person and game.actor.player and not game.actor.own:
            game.decide([person], "away" if self.away else "back")
