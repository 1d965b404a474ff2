"""Two processes on one PostgreSQL, at their share of the load that docs/speed.md plans for 100,000 servers."""

import asyncio
import random
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from tests.benchmark.checks import ADMIN, fill
from tests.helpers.postgres import postgres_database
from tests.wire.person import Discord
from tests.wire.process import Process, until

SERVERS = 20_000  # two processes have a fifth of the plan's
AT_PLAY = SERVERS // 20
CHANGES_A_SECOND = AT_PLAY / 120
SECONDS = 120

CHANGE = ("debtcheck", {})
READS = [("crew status", {}), ("log", {}), ("odds", {}), ("debtcheck", {"crew": "cr", "focus": "crew"})]
REQUESTS = [CHANGE, *READS]


async def play(discord, tables):
    """Send requests at random moments, without waiting for the earlier ones. Returns each request with its reply."""
    chance = random.Random(0)
    loop = asyncio.get_running_loop()
    start = loop.time()
    count = round(SECONDS * CHANGES_A_SECOND * len(REQUESTS))
    moments = sorted(chance.uniform(0, SECONDS) for _ in range(count))
    asked = []
    for number, moment in enumerate(moments):
        await asyncio.sleep(start + moment - loop.time())
        request = REQUESTS[number % len(REQUESTS)]
        command, options = request
        asking = asyncio.create_task(discord.slash(ADMIN, chance.choice(tables), command, **options))
        asked.append((request, asking))
    return [(request, await asking) for request, asking in asked]


def print_times(name, replies):
    times = [1000 * reply.took for reply in replies]
    all_but_the_slowest = quantiles(times, n=100, method="inclusive")[-1]
    print(f"{name}: median {median(times):.1f} ms, 99% within {all_but_the_slowest:.0f}, slowest {max(times):.0f}")


async def as_two_of_ten_processes():
    async with postgres_database() as url, Discord(SERVERS) as discord:
        tables = discord.channels[:AT_PLAY]
        await fill(url, tables, entries=0)
        shared = {"DATABASE_URL": url.render_as_string(hide_password=False), "SHARD_COUNT": "2"}
        with tempfile.TemporaryDirectory() as folder:
            async with (
                Process(discord, Path(folder) / "first", SHARD_IDS="0", **shared) as first,
                Process(discord, Path(folder) / "second", SHARD_IDS="1", **shared) as second,
            ):
                await until(lambda: "Ready" in first.log and "Ready" in second.log)
                for channel in tables:  # the plan has every change edit a board
                    notice = await discord.slash(ADMIN, channel, "crew board")
                    assert "is pinned" in notice.text, notice.text

                used_before = first.processor_seconds() + second.processor_seconds()
                start = time.perf_counter()
                answered = await play(discord, tables)
                seconds = time.perf_counter() - start
                used = first.processor_seconds() + second.processor_seconds() - used_before
                memory = max(first.resident_mb(), second.resident_mb())
                has_crashed = "Traceback" in first.log + second.log

    changes = [reply for request, reply in answered if request is CHANGE]
    reads = [reply for request, reply in answered if request is not CHANGE]
    missed = sum(reply.dead for reply in changes + reads)
    refused = sum(reply.private for reply in changes)
    print(f"two processes: {len(changes) / seconds:.1f} changes and {len(reads) / seconds:.1f} reads a second")
    print_times("changes", changes)
    print_times("reads", reads)
    print(f"of {len(answered):,} requests, {missed} missed the deadline and {refused} were refused")
    print(f"processor: {1000 * used / len(answered):.1f} ms a request; the larger process has {memory:.0f} MB resident")
    return not (missed or refused or has_crashed or discord.faults)
