"""Each tap's first use after a start, on a crew with a long log."""

import asyncio
from collections import defaultdict
from statistics import median

from tests.benchmark.checks import ADMIN, ENTRIES, ask, running

STARTS = 7
BEHEST_FACE = 8  # the row opens a job with no name, so its result has Suggest
CONSOLE = ("crew status", {})
RESULT = ("debtcheck", {"dice": BEHEST_FACE})
# The command that leads to the tap, the card that it is on, and how many checks it may take.
TAPS = {
    "Recap": (CONSOLE, None, 5),
    "Odds": (CONSOLE, "Crew", 5),
    "Crew": (CONSOLE, None, 5),
    "Log": (CONSOLE, "Crew", 5),
    "Payday": (CONSOLE, "Warden", 5),
    "Suggest": (RESULT, None, 5),
    "Another": (RESULT, "Suggest", 5),
}
MOST_CHARTS = 1.5  # that a statement may take


async def message_with_the_tap(bot, request, card):
    command, options = request
    reply = await ask(bot, 0, command, **options)
    if card:
        return await bot.discord.click(ADMIN, reply, card)
    return reply


async def restart(bot):
    await bot.stop()
    await bot.start()
    await asyncio.sleep(3)  # until discord.py has its servers


async def just_after_a_start():
    """The taps that the bot answers itself, beside a check on the same process."""
    times, checks, idle = defaultdict(list), [], []
    async with running(2, ENTRIES) as bot:
        for _ in range(STARTS):
            messages = {}
            for label, (request, card, _) in TAPS.items():
                messages[label] = await message_with_the_tap(bot, request, card)
            await restart(bot)
            idle.append(bot.resident_mb())
            await ask(bot, 1, dice=20)
            for label, message in messages.items():
                checks.append((await ask(bot, 1, dice=20)).took)
                times[label].append((await bot.discord.click(ADMIN, message, label)).took)
    print(f"idle: {median(idle):.0f} MB resident")
    ratios = {label: median(took) / median(checks) for label, took in times.items()}
    for label, took in times.items():
        print(f"{label}, cold: {1000 * median(took):.1f} ms, ratio {ratios[label]:.1f}")
    return all(ratios[label] <= most for label, (_, _, most) in TAPS.items())


async def time_to_draw(bot, label):
    card = await message_with_the_tap(bot, CONSOLE, "Crew")
    reply = await bot.discord.click(ADMIN, card, label)
    assert reply.files, reply.text
    return reply.took


async def a_statement_beside_the_chart():
    """Each has its own starts, since whichever came second would find the worker running."""
    cold, again = defaultdict(list), defaultdict(list)
    async with running(1, ENTRIES) as bot:
        for _ in range(STARTS):
            for label in ("Chart", "Statement"):
                await restart(bot)
                cold[label].append(await time_to_draw(bot, label))
                again[label].append(await time_to_draw(bot, label))
    ratios = []
    for use, times in {"cold": cold, "again": again}.items():
        statement, chart = median(times["Statement"]), median(times["Chart"])
        ratios.append(statement / chart)
        print(f"Statement, {use}: {statement:.2f} s, the chart {chart:.2f} s, ratio {ratios[-1]:.2f}")
    return max(ratios) <= MOST_CHARTS
