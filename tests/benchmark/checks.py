"""/debtcheck over the wire beside a bare bot, then the same on ten times the data."""

import asyncio
import itertools
import tempfile
import time
from contextlib import aclosing, asynccontextmanager
from pathlib import Path
from statistics import median

from sqlalchemy import URL

from bot.records import Home
from bot.rules.actions.checks import Check
from bot.service.context import DiscordUser, RequestContext, Services
from bot.service.requests import Register
from bot.service.use_cases import play, registry
from bot.store.database import Database
from bot.store.migrate import migrate
from tests.wire import payloads
from tests.wire.person import Discord
from tests.wire.process import Process, until

SERVERS, ENTRIES, ROUNDS, CLIENTS, BURST = 200, 1000, 7, 25, 1000
ADMIN = payloads.User("admin", admin=True)
STEADY = 5  # Wear and Tear does not stack, so the crew stays the same size while its log grows
REQUESTS = {
    "check": ("debtcheck", {"dice": STEADY}),
    "/crew status": ("crew status", {}),
    "/log": ("log", {}),
    "/undo": ("undo", {}),
    "Recap": ("crew status", {}),
    "autocomplete": ("debtcheck", {"crew": "cr", "focus": "crew"}),
}


async def fill(url, channels, entries):
    """A crew at Debt 12 in every server, and a long log in the first."""
    ids = itertools.count(1)
    await migrate(url)
    async with aclosing(Database(url)) as db:
        services, user = Services(db), DiscordUser(user_id=ADMIN.id, name=ADMIN.name, admin=True)
        for channel in channels:
            ctx = RequestContext(services, next(ids), channel.guild, Home(channel.id), user)
            await registry.register(ctx, Register(name="Crew", debt=12))
        for _ in range(entries):
            ctx = RequestContext(services, next(ids), channels[0].guild, Home(channels[0].id), user, entered=(STEADY,))
            await play.act(ctx, Check(track="debt"))


@asynccontextmanager
async def running(servers, entries=0, module="bot", url=None):
    """A process on a filled database, which is a new SQLite file unless there is a `url`."""
    with tempfile.TemporaryDirectory() as folder:
        url = url or URL.create("sqlite", database=str(Path(folder) / "books.db"))
        setting = url.render_as_string(hide_password=False)
        async with Discord(servers) as discord:
            await fill(url, discord.channels, entries)
            async with Process(discord, folder, module=module, DATABASE_URL=setting) as process:
                await until(lambda: module != "bot" or "Ready" in process.log)
                yield process
            assert not discord.faults, discord.faults


async def ask(process, number=0, command="debtcheck", **options):
    channels = process.discord.channels
    reply = await process.discord.slash(ADMIN, channels[number % len(channels)], command, **options)
    assert not reply.private, reply.text
    return reply


async def took(process, name):
    command, options = REQUESTS[name]
    reply = await ask(process, 0, command, **options)
    return (await process.discord.click(ADMIN, reply, name) if name == "Recap" else reply).took


async def pace(process):
    """The median seconds for one check at a time, and checks a second with many at once."""
    latency = median([(await ask(process, number)).took for number in range(SERVERS)])
    numbers, start = iter(range(2 * SERVERS)), time.perf_counter()

    async def client():
        for number in numbers:
            await ask(process, number)

    await asyncio.gather(*(client() for _ in range(CLIENTS)))
    return latency, 2 * SERVERS / (time.perf_counter() - start)


async def against_the_floor():
    async with running(SERVERS) as bot, running(SERVERS, module="tests.benchmark.floor") as floor:
        rounds = [(await pace(bot), await pace(floor)) for _ in range(ROUNDS)]
        burst = await asyncio.gather(*(ask(bot, number) for number in range(BURST)))
        memory, slowest = bot.resident_mb(), max(reply.latency for reply in burst)
    ratios = []
    for index, (name, scale, unit) in enumerate([("latency", 1000, "ms"), ("throughput", 1, "a second")]):
        ours, bare = (scale * median(pair[side][index] for pair in rounds) for side in (0, 1))
        ratios.append(median(pair[0][index] / pair[1][index] for pair in rounds))
        print(f"{name}: {ours:,.2f} {unit}, floor {bare:,.2f}, ratio {ratios[-1]:.2f}")
    print(f"{BURST:,} at once: the last acknowledged after {slowest:.2f} s; {memory:.0f} MB resident")
    return ratios[0] <= 5 and ratios[1] >= 0.2 and slowest <= 3 and memory <= 150


async def with_ten_times_the_data():
    ratios = []
    async with running(SERVERS, ENTRIES) as small, running(10 * SERVERS, 10 * ENTRIES) as large:
        for name in REQUESTS:
            pairs = [[await took(each, name) for each in (small, large)] for _ in range(300)]
            before, after = (1000 * median(times) for times in zip(*pairs, strict=True))
            ratios.append(after / before)
            print(f"{name}: {before:.2f} ms, with ten times the data {after:.2f} ms, ratio {ratios[-1]:.2f}")
        print(f"resident: {small.resident_mb():.0f} MB, with ten times the data {large.resident_mb():.0f} MB")
        size = sum(file.stat().st_size for file in large.folder.glob("books.db"))
        print(f"on disk: {size / (10 * ENTRIES + 10 * SERVERS + 600):,.0f} bytes a log entry")
    return max(ratios) <= 1.5
