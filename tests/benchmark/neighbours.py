"""One server's checks, while another asks for heavy work without pause."""

import asyncio
import gzip
import json
import mmap
from contextlib import suppress
from pathlib import Path
from statistics import median

from bot.service.take_back_plan import REACH
from tests.benchmark.checks import ADMIN, ENTRIES, ask, running

SECONDS, CHECKS_A_SECOND, HEAVY_A_SECOND = 8, 10, 4
LARGEST = 200_000
BUSY, IMPORTING, NEIGHBOUR = 0, 1, 2  # the first server has the long log


def largest_import():
    entry = {"title": "Debt Check", "dice": [20], "sides": [20], "debt": 12, "outlaw": 0}
    entry["events"] = [{"type": "checked", "track": "debt", "score": 12, "faces": [20], "kept": 20}]
    return gzip.compress(json.dumps({"name": "Long", "log": [entry] * LARGEST}).encode())


def resident_mb(process):
    """Of the bot and its workers together."""
    pages = 0
    for pid in process.family():
        with suppress(OSError):
            pages += int(Path(f"/proc/{pid}/statm").read_text(encoding="utf-8").split()[1])
    return pages * mmap.PAGESIZE / 2**20


async def checks_until(process, done):
    """The seconds that each check took, and the peak memory meanwhile."""
    times, peak = [], 0
    while not done():
        times.append((await ask(process, NEIGHBOUR, dice=20)).took)
        peak = max(peak, resident_mb(process))
        await asyncio.sleep(1 / CHECKS_A_SECOND)
    return times, peak


async def flood(process, server, command, count, **options):
    asked = []
    for _ in range(count):
        channel = process.discord.channels[server]
        asked.append(asyncio.create_task(process.discord.slash(ADMIN, channel, command, **options)))
        await asyncio.sleep(1 / HEAVY_A_SECOND)
    return await asyncio.gather(*asked)


async def quiet_median(process):
    times, _ = await checks_until(process, asyncio.create_task(asyncio.sleep(SECONDS / 2)).done)
    return median(times)


async def take_backs(process, count):
    """Each reaches as far back as one can, and is undone before the next."""
    replies = []
    for made in range(count):
        newest = 1 + 10 * ENTRIES + 2 * made
        replies.append(await ask(process, BUSY, "undo", entry=newest - REACH))
        await ask(process, BUSY, "undo")
    return replies


async def beside_long_take_backs(bot):
    quiet = await quiet_median(bot)
    load = asyncio.create_task(take_backs(bot, SECONDS))
    times, peak = await checks_until(bot, load.done)
    took = [reply.took for reply in load.result()]
    print(
        f"take backs over {REACH:,} entries: median {median(took):.2f} s, the slowest in {max(took):.1f} s; "
        f"next door ratio {median(times) / quiet:.2f}, the slowest check {1000 * max(times):.0f} ms; {peak:.0f} MB"
    )
    return median(times) / quiet <= 3 and max(times) <= 0.1 and peak <= 350


async def beside_a_busy_server():
    slowdowns, peaks, many = [], [], SECONDS * HEAVY_A_SECOND
    loads = [(BUSY, command, many, {}) for command in ("crew chart", "crew export")]
    async with running(3, 10 * ENTRIES) as bot:  # which also fails on any missed deadline
        bot.discord.patience = 120
        take_backs_hold = await beside_long_take_backs(bot)
        for server, command, count, options in [*loads, (IMPORTING, "crew import", 1, {"file": largest_import()})]:
            quiet = await quiet_median(bot)
            load = asyncio.create_task(flood(bot, server, command, count, **options))
            times, peak = await checks_until(bot, load.done)
            loaded = median(times)
            served = [reply for reply in load.result() if reply.files or not reply.private]
            slowdowns.append(loaded / quiet)
            peaks.append(peak)
            print(
                f"/{command}: {len(served)} of {count} served, the slowest in {max(r.took for r in served):.1f} s; "
                f"next door {1000 * loaded:.1f} ms, quiet {1000 * quiet:.1f}, ratio {slowdowns[-1]:.2f}; {peak:.0f} MB"
            )
    return take_backs_hold and max(slowdowns) <= 3 and max(peaks) <= 350
