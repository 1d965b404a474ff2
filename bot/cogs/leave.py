"""Shore Leave."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.options import CrewName, Faces, Name, Reason, describe
from bot.delivery.bot_base import Interaction
from bot.dispatch import submit
from bot.rules.actions.leave import FinishLeave, StartLeave
from bot.rules.state.model import PortClass


class ShoreLeave(commands.GroupCog, group_name="shoreleave", group_description="Rest, on credit"):
    @app_commands.command()
    @app_commands.rename(port_class="class")
    @describe(
        port_class="The port's class. The better it is, the lower Stress can fall",
        port="The port's name, needed under a Lockout",
        lie_low="Spend a chance to lie low: no Debt, and Outlaw falls by 2",
    )
    async def start(
        self,
        i: Interaction,
        port_class: PortClass,
        port: Name | None = None,
        lie_low: bool = False,
        reason: Reason = None,
        force: bool = False,
        dice: Faces = (),
        crew: CrewName = None,
    ) -> None:
        """Go on leave, usually for 1 Debt"""
        request = StartLeave(port_class=port_class, port=port, lie_low=lie_low, force=force)
        await submit(i, request, crew, reason, dice)

    @app_commands.command()
    @describe()
    async def finish(self, i: Interaction, reason: Reason = None, dice: Faces = (), crew: CrewName = None) -> None:
        """End the leave: recover, then roll a Debt Check"""
        await submit(i, FinishLeave(), crew, reason, dice)
