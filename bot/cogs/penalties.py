"""Fines and conditions."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.base import act
from bot.cogs.options import Amount, CrewName, Faces, Reason, Text, describe, things
from bot.rules.law import PayAtOffice
from bot.rules.things import ConditionKind
from bot.rules.warden import AddCondition, AddFine, LiftCondition
from bot.ui.clerk import Interaction

_FINES, _CONDITIONS = things(lambda crew: crew.fines), things(lambda crew: crew.conditions)


class Fines(commands.GroupCog, group_name="fine", group_description="What the law says the crew owes"):
    @app_commands.command()
    @describe(fine="Which fine, the oldest if left out")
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
        await act(i, PayAtOffice(fine=fine, force=force), crew, reason, dice)

    @app_commands.command()
    @describe(amount="In credits, like 3500 or 3.5k")
    async def add(self, i: Interaction, amount: Amount, reason: Reason = None, crew: CrewName = None) -> None:
        """Warden: add an unpaid ticket"""
        await act(i, AddFine(amount=amount), crew, reason)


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
        await act(i, AddCondition(kind=kind, note=note), crew, reason)

    @app_commands.command()
    @describe(condition="Which condition")
    async def lift(
        self, i: Interaction, condition: Transform[str, _CONDITIONS], reason: Reason = None, crew: CrewName = None
    ) -> None:
        """Warden: end a condition early"""
        await act(i, LiftCondition(condition=condition), crew, reason)
