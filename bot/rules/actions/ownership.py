"""Who may act for a character."""

from dataclasses import replace

from bot.rules.engine.game import Action, Game
from bot.rules.engine.request import Offer, Question
from bot.rules.refusal import WardenOnly
from bot.rules.state.model import model
from bot.rules.state.things import Character


@model
class Claiming(Action):
    """An action on a character, which can also give that character a player."""

    claim: bool = False


def need_own(game: Game, character: Character, attempt: str) -> None:
    """A player who does not play the character is offered it, if nobody else does."""
    action = game.action
    assert isinstance(action, Claiming)
    if character.id in game.actor.others and not game.actor.warden:
        raise WardenOnly(attempt)
    if action.claim:
        game.claimed = character.id
    elif character.id not in game.actor.own and not game.actor.warden:
        raise Question(
            "Nobody plays **{}**.",
            character.name,
            advice="If that is your character, claim them and this goes ahead.",
            offers=[Offer("Claim", replace(action, claim=True))],
        )
