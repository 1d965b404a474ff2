import os

import pytest


@pytest.fixture
def empty_url(sqlite_url, quickest):
    """These are rules of the game, which do not differ between databases."""
    return sqlite_url


@pytest.fixture(params=[pytest.param(0, id="even"), pytest.param(1, id="odd", marks=pytest.mark.slow)])
def seeds(request):
    """Gives a property its seeds, and prints each so that a failure names it.

    The usual run has the even seeds, and `--slow` the odd ones. SEEDS_TIMES=10 runs ten times as many, for which
    `--timeout=0` lifts the time limit.
    """

    def each(count):
        for index in range(count * int(os.environ.get("SEEDS_TIMES", "1"))):
            seed = 2 * index + request.param
            print("seed", seed)
            yield seed

    return each


@pytest.fixture(autouse=True)
def take_backs_need_no_worker(monkeypatch):
    """Each seed has services of its own, and would start a process of its own."""
    monkeypatch.setattr("bot.service.use_cases.take_back.SHORT", 1000)
