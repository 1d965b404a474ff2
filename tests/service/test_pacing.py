from types import SimpleNamespace

import pytest

from bot.service import pacing
from tests.helpers.table import Clock


@pytest.mark.parametrize(("took", "rest"), [(0.01, 0.02), (5, 0.25)])
async def test_long_work_leaves_the_writer_free_for_longer_than_it_held_it_up_to_a_limit(monkeypatch, took, rest):
    clock = Clock(now=100)

    async def wait(seconds):
        clock.now += seconds

    loop = SimpleNamespace(time=clock)
    monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(get_running_loop=lambda: loop, sleep=wait))
    await pacing.paced(wait(took))
    assert clock.now == pytest.approx(100 + took + rest)
