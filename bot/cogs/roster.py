"""Characters and their credits."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.options import CharacterName, CrewName, Name, Reason, Score, describe
from bot.delivery.bot_base import Interaction
from bot.delivery.context import user_of
from bot.dispatch import submit
from bot.rules.actions.purse import AddCredits, SetCredits, SpendCredits
from bot.rules.actions.roster import AddCharacter, EditCharacter, RemoveCharacter
from bot.rules.engine.request import Request
from bot.service.amounts import Amounts, clarified
from bot.service.requests import AssignCharacter

_SHEET = {
    "player": "Who plays them: you, or as the Warden anyone, which also lets them into the crew",
    "stress": "Their Stress",
    "min_stress": "Their Minimum Stress",
}
_AMOUNT = "In credits, like 3500 or 3.5k"
_WHOSE = "Whose credits. The crew's purse if left out"


class Characters(commands.GroupCog, group_name="character", group_description="The optional roster"):
    @app_commands.command()
    @describe(name="The character's name", credits="Starting credits, like 3500 or 3.5k", **_SHEET)
    async def add(
        self,
        i: Interaction,
        name: Name,
        player: discord.User | None = None,
        stress: Score | None = None,
        min_stress: Score | None = None,
        credits: str | None = None,
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Add your character, or as the Warden anyone's"""

        def build(amounts: Amounts) -> Request:
            balance = None if credits is None else amounts.credits(credits)
            action = AddCharacter(name=name, stress=stress, min_stress=min_stress, credits=balance)
            return _played_by(player, action)

        await submit(i, clarified(build), crew, reason)

    @app_commands.command()
    @describe(
        name="Which character",
        new_name="A new name",
        away="Leave them out of splits and results",
        credits="Their balance, like 3500. With + or - it moves the balance instead",
        **_SHEET,
    )
    async def edit(
        self,
        i: Interaction,
        name: CharacterName,
        stress: Score | None = None,
        min_stress: Score | None = None,
        new_name: Name | None = None,
        player: discord.User | None = None,
        credits: str | None = None,
        away: bool | None = None,
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Change your character's name, Stress or attendance, or as the Warden anything"""

        def build(amounts: Amounts) -> Request:
            balance = None if credits is None else amounts.balance(credits)
            action = EditCharacter(
                target=name, new_name=new_name, stress=stress, min_stress=min_stress, credits=balance, away=away
            )
            return _played_by(player, action)

        await submit(i, clarified(build), crew, reason)

    @app_commands.command()
    @describe(name="Which character")
    async def remove(self, i: Interaction, name: CharacterName, reason: Reason = None, crew: CrewName = None) -> None:
        """Warden: a character dies or leaves. Their player stays"""
        await submit(i, RemoveCharacter(target=name), crew, reason)


class Purse(commands.GroupCog, group_name="credits", group_description="The purse and each character's credits"):
    @app_commands.command()
    @describe(amount=_AMOUNT, character=_WHOSE)
    async def add(
        self,
        i: Interaction,
        amount: str,
        character: CharacterName | None = None,
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Add credits to your own character. The Warden may add to anyone's, or the purse"""
        request = clarified(lambda amounts: AddCredits(amount=amounts.credits(amount), target=character))
        await submit(i, request, crew, reason)

    @app_commands.command()
    @describe(amount="The new balance, like 3500. With + or - it moves the balance instead", character=_WHOSE)
    async def set(
        self,
        i: Interaction,
        amount: str,
        character: CharacterName | None = None,
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Correct your own character's credits. The Warden may correct any balance"""
        request = clarified(lambda amounts: SetCredits(amount=amounts.balance(amount), target=character))
        await submit(i, request, crew, reason)

    @app_commands.command()
    @describe(amount=_AMOUNT, character="Who pays. A crew bill comes from the purse, then from everyone evenly")
    async def spend(
        self,
        i: Interaction,
        amount: str,
        character: CharacterName | None = None,
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Spend your character's credits, or pay a crew bill"""
        request = clarified(lambda amounts: SpendCredits(amount=amounts.credits(amount), target=character))
        await submit(i, request, crew, reason)


def _played_by(player: discord.User | None, action: AddCharacter | EditCharacter) -> Request:
    """Returns the action as it is, or if a player was named, a request that also gives them the character."""
    if player is None:
        return action
    return AssignCharacter(sheet=action, player=user_of(player))
