"""The event loop that a command runs on."""

import asyncio
import signal
import threading
from types import SimpleNamespace

import pytest
from sqlalchemy import make_url

from bot.host import event_loop
from bot.store import engines

POSTGRES = make_url("postgresql://me@/books")


@pytest.mark.parametrize(
    ("platform", "url", "is_chosen"),
    [("win32", POSTGRES, True), ("win32", make_url("sqlite:///books.db"), False), ("linux", POSTGRES, False)],
)
def test_postgres_on_windows_gets_a_loop_that_its_driver_can_use(monkeypatch, platform, url, is_chosen):
    class Selector(asyncio.SelectorEventLoop):
        pass

    monkeypatch.setattr(engines, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(engines, "asyncio", SimpleNamespace(Runner=asyncio.Runner, SelectorEventLoop=Selector))
    with engines.runner_for(url) as runner:
        assert isinstance(runner.get_loop(), Selector) == is_chosen


def test_the_doctor_gets_that_loop_too(debtbot, monkeypatch):
    asked_for = []
    monkeypatch.setattr(event_loop, "runner_for", lambda url: asked_for.append(url) or asyncio.Runner())
    debtbot("doctor")
    assert [url.database for url in asked_for] == ["data/debtbot.db"]


def test_ctrl_c_wakes_a_loop_whose_sleep_it_does_not_interrupt():
    """Windows takes a signal on another thread. Raising it on one has the same effect on any system."""

    async def is_stopped_before_the_next_heartbeat():
        stop, heartbeats = event_loop.stop_signal(), []
        asyncio.get_running_loop().call_later(20, heartbeats.append, "beat")
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
        await stop.wait()
        return not heartbeats

    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        assert event_loop.run_with_database(POSTGRES, is_stopped_before_the_next_heartbeat())
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
