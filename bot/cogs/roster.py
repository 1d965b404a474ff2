"""Characters and their credits."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.base import act, reply
from bot.cogs.options import Amount, CharacterName, CrewName, Name, Reason, Score, describe
from bot.cogs.taps import Tap, on_tap
from bot.rules.purse import AddCredits, SetCredits, SpendCredits
from bot.rules.roster import AddCharacter, EditCharacter, RemoveCharacter
from bot.service.players import enrol
from bot.service.seats import Level, active_seat
from bot.ui import results
from bot.ui.clerk import Interaction, call_of, user_of
from bot.ui.forms import form, read_number, text_field
from bot.ui.message import custom_id
from bot.ui.respond import Answer

_SHEET = {
    "player": "Warden: who plays them. This also lets them into the crew",
    "stress": "Their Stress",
    "min_stress": "Their Minimum Stress",
    "credits": "Warden: their credits, like 3500 or 3.5k",
}
_STRESS = {"stress": "Stress", "min_stress": "Minimum Stress"}
_AMOUNT = "In credits, like 3500 or 3.5k"
_WHOSE = "Whose credits. The crew's purse if left out"


class Characters(commands.GroupCog, group_name="character", group_description="The optional roster"):
    @app_commands.command()
    @describe(name="The character's name", **_SHEET)
    async def add(
        self,
        i: Interaction,
        name: Name,
        player: discord.User | None = None,
        stress: Score | None = None,
        min_stress: Score | None = None,
        credits: Amount | None = None,
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Add your character, or as the Warden anyone's"""
        sheet = AddCharacter(name=name, stress=stress, min_stress=min_stress, credits=credits)
        await reply(
            i, lambda: enrol(call_of(i, crew, reason), sheet, user_of(player) if player else None), results.result
        )

    @app_commands.command()
    @describe(
        name="Which character", new_name="A new name", away="Warden: leave them out of splits and results", **_SHEET
    )
    async def edit(
        self,
        i: Interaction,
        name: CharacterName,
        stress: Score | None = None,
        min_stress: Score | None = None,
        new_name: Name | None = None,
        player: discord.User | None = None,
        credits: Amount | None = None,
        away: bool | None = None,
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Change your character's name or Stress, or as the Warden anything"""
        sheet = EditCharacter(
            character=name, name=new_name, stress=stress, min_stress=min_stress, credits=credits, away=away
        )
        await reply(
            i, lambda: enrol(call_of(i, crew, reason), sheet, user_of(player) if player else None), results.result
        )

    @app_commands.command()
    @describe(name="Which character")
    async def remove(self, i: Interaction, name: CharacterName, reason: Reason = None, crew: CrewName = None) -> None:
        """Warden: take a character off the roster. Their player stays"""
        await act(i, RemoveCharacter(character=name), crew, reason)


class Purse(commands.GroupCog, group_name="credits", group_description="The purse and each character's credits"):
    @app_commands.command()
    @describe(amount=_AMOUNT, character=_WHOSE)
    async def add(
        self,
        i: Interaction,
        amount: Amount,
        character: CharacterName | None = None,
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Warden: give credits to the purse or a character"""
        await act(i, AddCredits(amount=amount, character=character), crew, reason)

    @app_commands.command()
    @describe(amount=_AMOUNT, character=_WHOSE)
    async def set(
        self,
        i: Interaction,
        amount: Amount,
        character: CharacterName | None = None,
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Warden: correct a balance"""
        await act(i, SetCredits(amount=amount, character=character), crew, reason)

    @app_commands.command()
    @describe(amount=_AMOUNT, character="Your character. If left out, the purse pays, then everyone evenly")
    async def spend(
        self,
        i: Interaction,
        amount: Amount,
        character: CharacterName | None = None,
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Spend your character's credits, or pay a crew bill"""
        await act(i, SpendCredits(amount=amount, character=character), crew, reason)


@on_tap("character")
async def add_my_character(tap: Tap) -> Answer:
    if not tap.fields:
        seat = await active_seat(tap.call, Level.PLAYER)
        numbers = (text_field(name, label, hint="2", required=False) for name, label in _STRESS.items())
        return form("Add my character", custom_id(tap.verb, seat.account.id), text_field("name", "Name"), *numbers)
    stress = {name: read_number(tap.fields[name], label) for name, label in _STRESS.items() if tap.fields.get(name)}
    return results.result(await enrol(tap.call, AddCharacter(name=tap.fields["name"], **stress), tap.call.user))
