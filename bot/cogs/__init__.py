"""Slash commands, a file for each family. A handler reads its options, calls once and replies."""

from bot.cogs import (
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
)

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
    house.HouseRulesCog,
    house.Tables,
    server.Server,
)
