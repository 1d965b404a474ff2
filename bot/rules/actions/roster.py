"""Characters. The roster is optional, and sheets stay the truth for Stress."""

from dataclasses import replace
from typing import Literal

from bot.rules.actions.ownership import Claiming, need_own
from bot.rules.actions.purse import set_credits
from bot.rules.credits import Adjustment, cr, new_balance
from bot.rules.engine.game import Action, Game
from bot.rules.engine.naming import need_free_name
from bot.rules.engine.request import Guard, Offer, Question, request
from bot.rules.refusal import Refusal
from bot.rules.state.crew import MAX_CHARACTERS
from bot.rules.state.events import Departed, Fate, SheetField
from bot.rules.state.model import Credits, Stress, model
from bot.rules.state.things import Character
from bot.rules.text import TypedName


@model
class _Filling(Claiming):
    for_players = True
    copies_a_sheet = True

    stress: Stress | None = None
    min_stress: Stress | None = None
    credits: Credits | Adjustment | None = None

    def fields_copied(self) -> list[SheetField]:
        given: dict[SheetField, object] = {
            "credits": self.credits,
            "min_stress": self.min_stress,
            "stress": self.stress,
        }
        return [field for field, figure in given.items() if isinstance(figure, int)]

    def filled(self, game: Game, one: Character) -> Character:
        minimum = one.min_stress if self.min_stress is None else self.min_stress
        stress = max(one.stress, minimum) if self.stress is None else self.stress
        credits = one.credits if self.credits is None else new_balance(one.credits, self.credits)
        if minimum < one.min_stress:
            game.need_warden("lower Minimum Stress")
        if stress < minimum:
            raise Refusal(f"Stress is never below Minimum Stress, which is {minimum} here.")
        need_free_name(game.crew.characters, one)
        return replace(one, min_stress=minimum, stress=stress, credits=credits)


@request("add_character", "Character added")
class AddCharacter(_Filling):
    name: TypedName

    def apply(self, game: Game) -> None:
        actor = game.actor
        if len(game.crew.characters) >= MAX_CHARACTERS:
            raise Refusal(
                f"A crew can have at most {MAX_CHARACTERS} characters.",
                advice="The Warden makes room with **Remove a character**, under **More**.",
            )
        if self.credits is not None and actor.own:
            game.need_warden("give starting credits to a second character")
        one = self.filled(game, Character(id=game.new_id(), name=self.name))
        game.add(one)
        # An admin who plays adds their own character first, and other people's after that.
        if self.claim or not actor.warden or (actor.player and not actor.own):
            game.claimed = one.id


@request("edit_character", "Character edited")
class EditCharacter(_Filling):
    bookkeeping = True
    corrects = ("new_name",)

    new_name: TypedName | None = None
    away: bool | None = None

    def apply(self, game: Game) -> None:
        one = game.target(game.crew.characters, "character")
        if self.credits is not None:
            game.need_warden("set a character's credits")
        need_own(game, one, "edit a character you do not play")
        away = one.away if self.away is None else self.away
        game.put(self.filled(game, replace(one, name=self.new_name or one.name, away=away)))


@request("remove_character", "Character removed")
class RemoveCharacter(Action):
    fate: Fate | None = None
    credits: Literal["purse", "lost"] | None = None

    def apply(self, game: Game) -> None:
        one = game.target(game.crew.characters, "character")
        asked = replace(self, target=game.action.target)
        if self.fate is None:
            offers = [Offer("Died", replace(asked, fate="died")), Offer("Left", replace(asked, fate="left"))]
            raise Question("What became of **{}**?", one.name, offers=offers)
        if one.credits and self.credits is None:
            balance = [Guard(on="amount", thing=one.id)]
            offers = [
                Offer("To the purse", replace(asked, credits="purse"), balance),
                Offer("Lost", replace(asked, credits="lost"), balance),
            ]
            raise Question(f"**{{}}** has {cr(one.credits)}. Where does it go?", one.name, offers=offers)
        if self.credits == "purse":
            set_credits(game, None, Adjustment(by=one.credits))
        game.remove(one)
        game.tell(Departed(name=one.name, fate=self.fate))
