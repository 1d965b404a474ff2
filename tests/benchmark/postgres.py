"""/debtcheck on PostgreSQL beside SQLite, with the server next door and at the distance of a hosted one."""

import asyncio
from statistics import median

from tests.benchmark.checks import SERVERS, ask, pace, running
from tests.helpers.postgres import postgres_database
from tests.helpers.relay import Relay

ROUNDS = 3
DISTANCE = 0.02  # seconds for a round trip
MOST_ROUND_TRIPS = 6
AFTERMATH = 0.1  # seconds, which is ample for whatever follows a reply


async def count_trips(bot, relay):
    """The round trips before each check's reply, and the share of checks that make more than one transaction."""
    trips = []
    with_a_second = 0
    for number in range(SERVERS):
        trips_before, commits_before = relay.round_trips, relay.commits
        await ask(bot, number, dice=1 + number % 20)  # every face comes up equally often
        trips.append(relay.round_trips - trips_before)
        await asyncio.sleep(AFTERMATH)
        if relay.commits - commits_before > 1:
            with_a_second += 1
    return trips, with_a_second / SERVERS


async def on_postgres():
    async with (
        postgres_database() as near_url,
        postgres_database() as far_url,
        Relay(far_url) as relay,
        running(SERVERS) as sqlite,
        running(SERVERS, url=near_url) as near,
        running(SERVERS, url=relay.url) as far,
    ):
        await asyncio.sleep(1)  # until the upkeep that follows a start is done
        trips, share = await count_trips(far, relay)

        relay.delay = DISTANCE
        bots = {"SQLite": sqlite, "PostgreSQL": near, f"PostgreSQL {1000 * DISTANCE:.0f} ms away": far}
        paces = {name: [] for name in bots}
        for _ in range(ROUNDS):
            for name, bot in bots.items():
                paces[name].append(await pace(bot))

    for name, rounds in paces.items():
        latencies, rates = zip(*rounds, strict=True)
        print(f"a check on {name}: {1000 * median(latencies):.1f} ms, {median(rates):,.0f} a second")
    print(f"round trips before the reply: {median(trips):.0f}, at most {max(trips)}")
    print(f"checks that make a second transaction: {share:.0%}")
    return max(trips) <= MOST_ROUND_TRIPS
