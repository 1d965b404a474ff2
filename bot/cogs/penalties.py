"""Fines and conditions."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.options import CrewName, Faces, Reason, Text, describe, suggesting_things
from bot.delivery.bot_base import Interaction
from bot.dispatch import submit
from bot.rules.actions.law import PayAtOffice
from bot.rules.actions.warden import AddCondition, AddFine, LiftCondition
from bot.rules.state.things import ConditionKind
from bot.service.amounts import clarified

_FINES = suggesting_things(lambda crew: crew.fines)
_CONDITIONS = suggesting_things(lambda crew: crew.conditions)


class Fines(commands.GroupCog, group_name="fine", group_description="What the law says the crew owes"):
    @app_commands.command()
    @describe(fine="Which fine. If left out, the bot asks when they differ")
    async def pay(
        self,
        i: Interaction,
        fine: Transform[str | None, _FINES] = None,
        reason: Reason = None,
        force: bool = False,
        dice: Faces = (),
        crew: CrewName = None,
    ) -> None:
        """Pay a fine at an office: an Outlaw Check, then Outlaw falls by 1"""
        await submit(i, PayAtOffice(target=fine, force=force), crew, reason, dice)

    @app_commands.command()
    @describe(amount="In credits, like 3500 or 3.5k")
    async def add(self, i: Interaction, amount: str, reason: Reason = None, crew: CrewName = None) -> None:
        """Warden: add an unpaid ticket"""
        request = clarified(lambda amounts: AddFine(amount=amounts.credits(amount)))
        await submit(i, request, crew, reason)


class Conditions(commands.GroupCog, group_name="condition", group_description="The creditor's restrictions"):
    @app_commands.command()
    @describe(kind="Which condition", note="A reminder. For a Lockout, the port")
    async def add(
        self,
        i: Interaction,
        kind: ConditionKind,
        note: Text | None = None,
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Warden: add a condition, and nothing else"""
        await submit(i, AddCondition(kind=kind, note=note), crew, reason)

    @app_commands.command()
    @describe(condition="Which condition")
    async def lift(
        self, i: Interaction, condition: Transform[str, _CONDITIONS], reason: Reason = None, crew: CrewName = None
    ) -> None:
        """Warden: end a condition early"""
        await submit(i, LiftCondition(target=condition), crew, reason)
