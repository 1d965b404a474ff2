"""Everything a crew can do or suffer, a file for each family."""

# Importing an action registers its key, which logs and waiting buttons refer to.
from bot.rules.actions import (  # noqa: F401
    checks,
    contractors,
    debt,
    house,
    income,
    jobs,
    lasting,
    law,
    leave,
    outlaw,
    purse,
    quiet,
    rewards,
    roster,
    warden,
)
