"""Rolling checks."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.cogs.base import act
from bot.cogs.options import CrewName, Faces, Reason, Score, Trigger, describe
from bot.rules.checks import CallCheck, Check
from bot.rules.model import Edge, Track
from bot.service import play
from bot.service.call import Call
from bot.ui import results
from bot.ui.clerk import Interaction, call_of
from bot.ui.message import Reply
from bot.ui.respond import respond

_OPTIONS = {
    "edge": "Roll two dice, and keep the better or the worse",
    "secret": "Warden: see the result privately, and apply it only if you reveal it",
    "score": "Roll a one-off against this score, with no crew and nothing stored",
}


class Checks(commands.Cog):
    @app_commands.command()
    @describe(**_OPTIONS)
    async def debtcheck(
        self,
        i: Interaction,
        reason: Trigger = None,
        edge: Edge | None = None,
        secret: bool = False,
        dice: Faces = (),
        score: Score | None = None,
        crew: CrewName = None,
    ) -> None:
        """Roll a Debt Check for the crew"""
        await _roll(i, call_of(i, crew, reason), Check(track="debt", edge=edge), dice, score, secret)

    @app_commands.command()
    @describe(**_OPTIONS)
    async def outlawcheck(
        self,
        i: Interaction,
        reason: Trigger = None,
        edge: Edge | None = None,
        secret: bool = False,
        dice: Faces = (),
        score: Score | None = None,
        crew: CrewName = None,
    ) -> None:
        """Roll an Outlaw Check for the crew"""
        await _roll(i, call_of(i, crew, reason), Check(track="outlaw", edge=edge), dice, score, secret)

    @app_commands.command()
    @describe(kind="Which check")
    async def callcheck(self, i: Interaction, kind: Track, reason: Reason = None, crew: CrewName = None) -> None:
        """Warden: post a Roll button for whichever player gets to it first"""
        await act(i, CallCheck(track=kind, reason=reason), crew, reason)


async def _roll(i: Interaction, call: Call, check: Check, dice: play.Faces, score: int | None, secret: bool) -> None:
    async def work() -> Reply:
        if score is not None:
            return replace(results.one_off(play.roll_against(call, check, score, dice)), private=secret)
        if secret:
            return results.secret(await play.roll_in_secret(call, check, dice))
        return results.result(await play.roll(call, check, dice))

    await respond(i, work, private=secret)
