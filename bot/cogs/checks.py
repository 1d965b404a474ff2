"""Rolling checks."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.options import CrewName, Faces, Reason, Score, Trigger, describe
from bot.delivery.bot_base import Interaction
from bot.dispatch import submit
from bot.rules.actions.checks import CallCheck, Check
from bot.rules.engine.request import Request
from bot.rules.state.model import Edge, Track
from bot.service.requests import OneOff, SecretCheck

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
        check = Check(track="debt", edge=edge)
        await submit(i, _request(check, score, secret), crew, reason, dice)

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
        check = Check(track="outlaw", edge=edge)
        await submit(i, _request(check, score, secret), crew, reason, dice)

    @app_commands.command()
    @describe(kind="Which check")
    async def callcheck(self, i: Interaction, kind: Track, reason: Reason = None, crew: CrewName = None) -> None:
        """Warden: post a Roll button for whichever player gets to it first"""
        await submit(i, CallCheck(track=kind, reason=reason), crew, reason)


def _request(check: Check, score: int | None, secret: bool) -> Request:
    """Returns the request that a check's options ask for: a one-off if there is a score, or else the crew's check."""
    if score is not None:
        return OneOff(check=check, score=score, secret=secret)
    return SecretCheck(check=check) if secret else check
