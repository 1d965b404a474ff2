"""Characters. The roster is optional, and sheets stay the truth for Stress."""

from dataclasses import replace
from typing import Literal

from bot.rules.actions.contractors import DismissContractor
from bot.rules.actions.ownership import Claiming, need_own
from bot.rules.actions.purse import set_credits
from bot.rules.credits import Adjustment, cr, new_balance
from bot.rules.engine.game import Action, Game
from bot.rules.engine.naming import ById, need_free_name
from bot.rules.engine.request import Guard, Offer, Question, request
from bot.rules.refusal import Refusal
from bot.rules.state.crew import MAX_CHARACTERS
from bot.rules.state.events import Departed, Fate, SheetField
from bot.rules.state.model import Credits, Stress, model
from bot.rules.state.things import Character, Contractor
from bot.rules.text import TypedName, loose_key


@model
class _CopyFromSheet(Claiming):
    """An action that copies figures from a character's sheet into the books. A figure that is None is left as it is."""

    for_players = True
    copies_a_sheet = True

    stress: Stress | None = None
    min_stress: Stress | None = None
    credits: Credits | Adjustment | None = None

    def fields_copied(self) -> list[SheetField]:
        fields: list[SheetField] = []
        if isinstance(self.credits, int):  # an adjustment such as +500 copies nothing
            fields.append("credits")
        if self.min_stress is not None:
            fields.append("min_stress")
        if self.stress is not None:
            fields.append("stress")
        return fields

    def with_figures(self, game: Game, character: Character) -> Character:
        """Return the character with the figures that were given, or refuse if the result is not allowed."""
        minimum = character.min_stress if self.min_stress is None else self.min_stress
        stress = max(character.stress, minimum) if self.stress is None else self.stress
        credits = character.credits if self.credits is None else new_balance(character.credits, self.credits)
        if minimum < character.min_stress:
            game.need_warden("lower Minimum Stress")
        if stress < minimum:
            raise Refusal(f"Stress is never below Minimum Stress, which is {minimum} here.")
        need_free_name(game.crew.characters, character)
        return replace(character, min_stress=minimum, stress=stress, credits=credits)


@request("add_character", "Character added")
class AddCharacter(_CopyFromSheet):
    name: TypedName

    def apply(self, game: Game) -> None:
        actor = game.actor
        if len(game.crew.characters) >= MAX_CHARACTERS:
            raise Refusal(
                f"A crew can have at most {MAX_CHARACTERS} characters.",
                advice="The Warden makes room with **Remove a character**, under **More**.",
            )
        character = self.with_figures(game, Character(id=game.new_id(), name=self.name))
        game.add(character)
        # An admin who plays adds their own character first, and other people's after that.
        is_their_first = actor.player and not actor.own
        if self.claim or not actor.warden or is_their_first:
            game.claimed = character.id


@request("edit_character", "Character edited")
class EditCharacter(_CopyFromSheet):
    bookkeeping = True
    corrects = ("new_name",)

    new_name: TypedName | None = None
    away: bool | None = None

    def apply(self, game: Game) -> None:
        character = game.target(game.crew.characters, "character")
        need_own(game, character, "edit a character you do not play")
        if self.new_name:
            character = replace(character, name=self.new_name)
        if self.away is not None:
            character = replace(character, away=self.away)
        game.put(self.with_figures(game, character))


@request("remove_character", "Character removed")
class RemoveCharacter(Action):
    """Take a character off the roster, after asking what became of them and of their credits."""

    fate: Fate | None = None
    credits: Literal["purse", "lost"] | None = None

    def apply(self, game: Game) -> None:
        character = game.target(game.crew.characters, "character")
        by_id = replace(self, target=ById(id=character.id))
        if self.fate is None:
            offers = [Offer("Died", replace(by_id, fate="died")), Offer("Left", replace(by_id, fate="left"))]
            raise Question("What became of **{}**?", character.name, offers=offers)
        if character.credits and self.credits is None:
            guards = [Guard(on="amount", thing=character.id)]
            offers = [
                Offer("To the purse", replace(by_id, credits="purse"), guards),
                Offer("Lost", replace(by_id, credits="lost"), guards),
            ]
            raise Question(f"**{{}}** has {cr(character.credits)}. Where does it go?", character.name, offers=offers)
        if self.credits == "purse":
            set_credits(game, None, Adjustment(by=character.credits))
        game.remove(character)
        game.emit(Departed(name=character.name, fate=self.fate))


@request("remove_someone", "Character removed")
class RemoveSomeone(Action):
    """Take a character or a contractor off the roster. The entry is logged as the action for their kind."""

    fate: Fate
    credits: Literal["purse", "lost"] | None = None

    def apply(self, game: Game) -> None:
        self._ask_if_two_have_the_name(game)
        roster: list[Character | Contractor] = [*game.crew.characters, *game.crew.contractors]
        target = game.target(roster, "character or contractor")
        action: Action
        if isinstance(target, Contractor):
            action = DismissContractor(target=ById(id=target.id), fate=self.fate)
        else:
            action = RemoveCharacter(target=ById(id=target.id), fate=self.fate, credits=self.credits)
        game.log_as(action)
        action.apply(game)

    def _ask_if_two_have_the_name(self, game: Game) -> None:
        if not isinstance(self.target, str):
            return
        typed = loose_key(self.target)
        characters = [character for character in game.crew.characters if loose_key(character.name) == typed]
        contractors = [contractor for contractor in game.crew.contractors if loose_key(contractor.name) == typed]
        if len(characters) == 1 and len(contractors) == 1:
            offers = [
                Offer("The character", replace(self, target=ById(id=characters[0].id))),
                Offer("The contractor", replace(self, target=ById(id=contractors[0].id))),
            ]
            raise Question("Which **{}**?", self.target, offers=offers)
