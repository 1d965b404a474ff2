"""House rules and a crew's own tables."""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.cogs.base import act, reply
from bot.cogs.options import CrewName, Read, Reason, Score, describe
from bot.cogs.taps import Tap, on_tap
from bot.rules.house import EditRow, ResetRows, SetHouseRules, read_floors
from bot.rules.model import Track
from bot.service import play
from bot.service.seats import Level, active_seat, find_seat
from bot.ui import manual, results
from bot.ui.clerk import Interaction, call_of
from bot.ui.forms import NO_EFFECT, row_form
from bot.ui.message import Reply

_FLOORS = Read(read_floors)
Roll = Range[int, 1, 20]


class HouseRules(commands.Cog):
    @app_commands.command()
    @describe(
        leave_cost="The Debt that Shore Leave costs",
        leave_checks_twice="Also make a Debt Check when leave starts",
        stress_floors="Stress after leave at classes S, A, B, C and X, like 2 3 4 5 6",
        track_credits="False keeps all credits on the character sheets",
        players_enter_dice="Let players enter dice rolled at the table",
        borrowing="Whether the crew may borrow",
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
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Show the crew's house rules, or as the Warden change them"""
        change = SetHouseRules(
            leave_cost=leave_cost,
            leave_checks_twice=leave_checks_twice,
            stress_floors=stress_floors,
            track_credits=track_credits,
            players_enter_dice=players_enter_dice,
            borrowing=borrowing,
        )
        if change == SetHouseRules():
            await reply(i, lambda: find_seat(call_of(i, crew)), manual.house_page)
        else:
            await act(i, change, crew, reason)


class Tables(commands.GroupCog, group_name="table", group_description="The crew's own Debt and Outlaw tables"):
    @app_commands.command()
    @describe(table="Which table", roll="Any face of the row")
    async def edit(
        self, i: Interaction, table: Track, roll: Roll, reason: Reason = None, crew: CrewName = None
    ) -> None:
        """Warden: rewrite a row's name, text and effect"""
        call = call_of(i, crew)
        await reply(
            i,
            lambda: active_seat(call, Level.WARDEN),
            lambda seat: row_form(seat.account, table, roll, reason),
            private=True,
        )

    @app_commands.command()
    @describe(table="Which table", roll="Any face of the row. The whole table if left out")
    async def reset(
        self, i: Interaction, table: Track, roll: Roll | None = None, reason: Reason = None, crew: CrewName = None
    ) -> None:
        """Warden: put a row or a table back as the rules have it"""
        await act(i, ResetRows(table=table, roll=roll), crew, reason)


@on_tap("row")
async def edit_row(tap: Tap) -> Reply:
    (table, roll), fields = tap.arguments, tap.fields
    effect = None if fields.get("effect", NO_EFFECT) == NO_EFFECT else fields["effect"]
    edit = {"table": table, "roll": int(roll), "name": fields["name"], "text": fields["text"], "effect": effect}
    return results.result(await play.act(tap.call, EditRow.model_validate(edit)))
