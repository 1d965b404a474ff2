import logging

import pytest
import simcord

from bot.client import DebtBot
from bot.rules.refusal import Refusal
from bot.service.context import Services
from bot.taps import double_taps
from tests.helpers.table import Clock, Loaded, Table


@pytest.fixture
async def t(quick, db, workers, caplog, monkeypatch):
    monkeypatch.setattr(double_taps, "WINDOW", 0)  # these people read faster than any thumb
    services = Services(db, Loaded(), Clock(), workers)
    env = simcord.Env(DebtBot(services, 1), settle_timeout=30)
    await env.start()
    table = Table(env, services)
    await env.settle()
    yield table
    await env.shutdown()
    assert not [error for error in env.errors if not isinstance(error.__cause__, Refusal)]
    # A crash is answered with a private apology, which would pass for a refusal.
    assert not [record.message for record in caplog.get_records("call") if record.levelno >= logging.WARNING]


@pytest.fixture
def warned(caplog):
    """Returns what has been logged, which the test then no longer fails for."""

    def take():
        text = caplog.text
        caplog.clear()
        return text

    return take
