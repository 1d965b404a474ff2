import os

import pytest


@pytest.fixture
def empty_url(sqlite_url, quickest):
    """These are rules of the game, which do not differ between databases."""
    return sqlite_url


@pytest.fixture
def seeds():
    """Gives a property its seeds, and prints each so that a failure names it. SEEDS_TIMES=10 runs ten times as many."""

    def each(count):
        for seed in range(count * int(os.environ.get("SEEDS_TIMES", "1"))):
            print("seed", seed)
            yield seed

    return each
