"""House rules and a crew's own tables."""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.cogs.options import CrewName, Parsed, Reason, Score, describe
from bot.delivery.bot_base import Interaction
from bot.dispatch import submit
from bot.rules.actions.house import ResetRows, SetHouseRules, read_floors
from bot.rules.state.house_rules import HouseRules
from bot.rules.state.model import Track
from bot.service.requests import OpenRowForm, Show

_FLOORS = Parsed(read_floors)
Roll = Range[int, 1, 20]


class HouseRulesCog(commands.Cog):
    @app_commands.command()
    @describe(
        leave_cost="The Debt that Shore Leave costs",
        leave_checks_twice="Also make a Debt Check when leave starts",
        stress_floors="Stress after leave at classes S, A, B, C and X, like 2 3 4 5 6",
        track_credits="False keeps all credits on the character sheets",
        players_enter_dice="Let players enter dice rolled at the table",
        borrowing="Whether the crew may borrow",
        pings="For play by post: ping whoever is waiting, and hold a second check for a day",
    )
    async def houserules(
        self,
        i: Interaction,
        leave_cost: Score | None = None,
        leave_checks_twice: bool | None = None,
        stress_floors: Transform[tuple[int, ...] | None, _FLOORS] = None,
        track_credits: bool | None = None,
        players_enter_dice: bool | None = None,
        borrowing: bool | None = None,
        pings: bool | None = None,
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Show the crew's house rules, or as the Warden change them"""
        options = locals()  # each field of HouseRules has a parameter of the same name above
        rule_names = vars(HouseRules())
        changes = {name: options[name] for name in rule_names if options[name] is not None}
        request = SetHouseRules(changes=changes) if changes else Show(page="house_rules")
        await submit(i, request, crew, reason)


class Tables(commands.GroupCog, group_name="table", group_description="The crew's own Debt and Outlaw tables"):
    @app_commands.command()
    @describe(table="Which table", roll="Any face of the row")
    async def edit(
        self, i: Interaction, table: Track, roll: Roll, reason: Reason = None, crew: CrewName = None
    ) -> None:
        """Warden: rewrite a row's name, text and effect"""
        await submit(i, OpenRowForm(table=table, roll=roll), crew, reason)

    @app_commands.command()
    @describe(table="Which table", roll="Any face of the row. The whole table if left out")
    async def reset(
        self, i: Interaction, table: Track, roll: Roll | None = None, reason: Reason = None, crew: CrewName = None
    ) -> None:
        """Warden: put a row or a table back as the rules have it"""
        await submit(i, ResetRows(table=table, roll=roll), crew, reason)
