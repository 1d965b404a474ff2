"""Raising and lowering Debt and Outlaw."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.options import AtLeastOne, CrewName, Faces, Reason, Score, describe
from bot.delivery.bot_base import Interaction
from bot.dispatch import submit
from bot.rules.actions.debt import AddDebt, Borrow, Loan, ReduceDebt, SetDebt
from bot.rules.actions.outlaw import AddOutlaw, Favor, ReduceOutlaw, SetOutlaw, TakeOutlaw


class Debt(commands.GroupCog, group_name="debt", group_description="What the crew owes"):
    @app_commands.command()
    @describe(amount="How much Debt the crew takes on")
    async def add(
        self,
        i: Interaction,
        amount: AtLeastOne,
        reason: Reason = None,
        dice: Faces = (),
        force: bool = False,
        crew: CrewName = None,
    ) -> None:
        """Warden: add Debt, and roll the check that comes with it"""
        await submit(i, AddDebt(amount=amount, force=force), crew, reason, dice)

    @app_commands.command()
    @describe(amount="How much Debt is written off")
    async def reduce(self, i: Interaction, amount: AtLeastOne, reason: Reason = None, crew: CrewName = None) -> None:
        """Warden: lower Debt, ending the conditions that wait for it"""
        await submit(i, ReduceDebt(amount=amount), crew, reason)

    @app_commands.command()
    @describe(value="What Debt should be")
    async def set(self, i: Interaction, value: Score, reason: Reason = None, crew: CrewName = None) -> None:
        """Warden: correct Debt, with no check"""
        await submit(i, SetDebt(value=value), crew, reason)

    @app_commands.command()
    @app_commands.rename(loan="for")
    @describe(loan="2d10 × 1,000cr in cash, a ship upgrade, a major repair or cybermods")
    async def borrow(
        self, i: Interaction, loan: Loan, reason: Reason = None, dice: Faces = (), crew: CrewName = None
    ) -> None:
        """Take 1 Debt for something the crew needs, and roll the check"""
        await submit(i, Borrow(loan=loan), crew, reason, dice)


class Outlaw(commands.GroupCog, group_name="outlaw", group_description="How hard the crew is hunted"):
    @app_commands.command()
    @describe(amount="Usually 1, and more for an egregious crime")
    async def add(
        self, i: Interaction, amount: AtLeastOne, reason: Reason = None, dice: Faces = (), crew: CrewName = None
    ) -> None:
        """Warden: add Outlaw for a crime that could be traced to the crew"""
        await submit(i, AddOutlaw(amount=amount), crew, reason, dice)

    @app_commands.command()
    @describe(amount="How much the heat dies down")
    async def reduce(self, i: Interaction, amount: AtLeastOne, reason: Reason = None, crew: CrewName = None) -> None:
        """Warden: lower Outlaw"""
        await submit(i, ReduceOutlaw(amount=amount), crew, reason)

    @app_commands.command()
    @describe(value="What Outlaw should be")
    async def set(self, i: Interaction, value: Score, reason: Reason = None, crew: CrewName = None) -> None:
        """Warden: correct Outlaw, with no check"""
        await submit(i, SetOutlaw(value=value), crew, reason)

    @app_commands.command()
    @app_commands.rename(favor="for")
    @describe(favor="An underworld job or contact, or a jump's fuel or warp cores")
    async def take(
        self, i: Interaction, favor: Favor, reason: Reason = None, dice: Faces = (), crew: CrewName = None
    ) -> None:
        """Take 1 Outlaw for a lead or for fuel"""
        await submit(i, TakeOutlaw(favor=favor), crew, reason, dice)
