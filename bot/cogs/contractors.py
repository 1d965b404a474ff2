"""Contractors."""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.cogs.options import CrewName, Faces, Name, Reason, Text, describe, suggesting_things
from bot.delivery.bot_base import Interaction
from bot.dispatch import submit
from bot.rules.actions.contractors import DismissContractor, EditContractor, Hire, LoyaltySave
from bot.service.amounts import Amounts, clarified

_CONTRACTORS = suggesting_things(lambda crew: crew.contractors)
Hired = Transform[str, _CONTRACTORS]
Loyalty = Range[int, 0, 100]

_TERMS = {"salary": "Credits a month, like 1500 or 1.5k", "loyalty": "Their Loyalty save"}


class Contractors(commands.GroupCog, group_name="contractor", group_description="Hired hands"):
    @app_commands.command()
    @describe(name="The contractor's name", bonus="A signing bonus, which the crew pays itself", **_TERMS)
    async def hire(
        self,
        i: Interaction,
        name: Name,
        salary: str,
        loyalty: Loyalty,
        bonus: str = "0",
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Warden: put a contractor on the books"""

        def build(amounts: Amounts) -> Hire:
            return Hire(name=name, salary=amounts.credits(salary), loyalty=loyalty, bonus=amounts.credits(bonus))

        await submit(i, clarified(build), crew, reason)

    @app_commands.command()
    @describe(name="Which contractor", new_name="A new name", flaw="What is wrong with them", **_TERMS)
    async def edit(
        self,
        i: Interaction,
        name: Hired,
        salary: str | None = None,
        loyalty: Loyalty | None = None,
        new_name: Name | None = None,
        flaw: Text | None = None,
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Warden: change a contractor's salary, Loyalty, name or flaw"""

        def build(amounts: Amounts) -> EditContractor:
            new_salary = None if salary is None else amounts.balance(salary)
            return EditContractor(target=name, new_name=new_name, salary=new_salary, loyalty=loyalty, flaw=flaw)

        await submit(i, clarified(build), crew, reason)

    @app_commands.command()
    @describe(name="Which contractor", died="They died, and were not let go")
    async def dismiss(
        self, i: Interaction, name: Hired, died: bool = False, reason: Reason = None, crew: CrewName = None
    ) -> None:
        """Warden: take a contractor off the books"""
        await submit(i, DismissContractor(target=name, fate="died" if died else None), crew, reason)

    @app_commands.command()
    @describe(name="Which contractor")
    async def loyalty(
        self, i: Interaction, name: Hired, reason: Reason = None, dice: Faces = (), crew: CrewName = None
    ) -> None:
        """Roll a Loyalty save. It settles an open Payroll Issue or Headhunter"""
        await submit(i, LoyaltySave(target=name), crew, reason, dice)
