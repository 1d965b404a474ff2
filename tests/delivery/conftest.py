import asyncio

import pytest

from bot.delivery import exchange, respond


@pytest.fixture
def deferred_at_once(monkeypatch):
    monkeypatch.setattr(exchange, "_DEFER_AFTER", 0)


@pytest.fixture
def slow(monkeypatch):
    """From then on, all work starts only after the time to defer it has come."""
    outcome = respond._outcome

    async def late(interaction, work):
        await asyncio.sleep(0.001)
        return await outcome(interaction, work)

    def from_now_on():
        monkeypatch.setattr(exchange, "_DEFER_AFTER", 0)
        monkeypatch.setattr(respond, "_outcome", late)

    return from_now_on
