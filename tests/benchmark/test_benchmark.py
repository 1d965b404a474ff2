"""The benchmark takes too long for the tests, so this only keeps it from falling behind the code that it calls."""

from tests.benchmark.__main__ import MEASURES
from tests.benchmark.checks import fill
from tests.reference import DOCS
from tests.wire.payloads import Channel


async def test_the_benchmark_can_fill_a_database(sqlite_url):
    await fill(sqlite_url, [Channel(guild=1)], entries=2)


def test_the_manual_names_every_measure():
    page = (DOCS / "speed.md").read_text(encoding="utf-8")
    assert [name for name in MEASURES if f"`{name}`" not in page] == []
