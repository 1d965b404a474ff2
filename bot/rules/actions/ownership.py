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

    claim: bool = False  # whoever acts becomes the character's player


def need_own(game: Game, character: Character, attempt: str) -> None:
    """Refuse a player who does not play the character. If nobody plays it, they are offered a claim on it."""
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
