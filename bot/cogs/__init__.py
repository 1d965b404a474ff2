"""Slash commands and taps, a file for each family. A handler reads its options, calls once and replies."""

from bot.cogs import (
    answers,
    checks,
    contractors,
    crew,
    history,
    house,
    jobs,
    leave,
    manual,
    penalties,
    players,
    roster,
    server,
    standing,
    taps,
)

__all__ = ["COGS", "answers"]  # `answers` has only taps, which register as it is imported

COGS = (
    manual.Manual,
    crew.Crews,
    players.Players,
    checks.Checks,
    standing.Debt,
    standing.Outlaw,
    history.History,
    jobs.Jobs,
    jobs.Paydays,
    jobs.Rewards,
    leave.ShoreLeave,
    penalties.Fines,
    penalties.Conditions,
    roster.Characters,
    roster.Purse,
    contractors.Contractors,
    house.HouseRules,
    house.Tables,
    server.Server,
    taps.Taps,
)
