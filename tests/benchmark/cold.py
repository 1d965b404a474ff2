"""Each tap's first use after a start, on a crew with a long log, beside a check on the same process."""

import asyncio
from collections import defaultdict
from statistics import median

from tests.benchmark.checks import ADMIN, ENTRIES, ask, running

STARTS = 7
# The card that it is on, and how many checks it may take.
TAPS = {"Recap": (None, 10), "Odds": ("Crew", 10), "Crew": (None, 5), "Log": ("Crew", 5), "Payday": ("Warden", 5)}


async def just_after_a_start():
    times, checks = defaultdict(list), []
    async with running(2, ENTRIES) as bot:
        for _ in range(STARTS):
            messages = {}
            for label, (card, _) in TAPS.items():
                console = await ask(bot, 0, "crew status")
                messages[label] = await bot.discord.click(ADMIN, console, card) if card else console
            await bot.stop()
            await bot.start()
            await asyncio.sleep(3)  # until discord.py has its servers
            await ask(bot, 1, dice=20)
            for label, message in messages.items():
                checks.append((await ask(bot, 1, dice=20)).took)
                times[label].append((await bot.discord.click(ADMIN, message, label)).took)
    ratios = {label: median(took) / median(checks) for label, took in times.items()}
    for label, took in times.items():
        print(f"{label}, cold: {1000 * median(took):.1f} ms, ratio {ratios[label]:.1f}")
    return all(ratios[label] <= most for label, (_, most) in TAPS.items())
