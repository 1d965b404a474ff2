"""What the demo opens on, and a demo that cannot start. `tests/browser` plays its page."""

import socket

import pytest

from bot.errors import HostError
from bot.host.demo import run
from bot.host.demo.sandbox import sandbox
from tests.commands.table import labels_of, text_of


async def test_it_opens_on_a_console_and_an_unnamed_behest():
    async with sandbox() as box:
        console, result = box.channel.history()
    for words in ("Tin Widow", "Halcyon Mutual", "Haul ice", "Vasquez", "Okoro", "Juno"):
        assert words in text_of(console)
    assert "Brief" in labels_of(console)
    assert "Behest" in text_of(result) and "Suggest (Warden)" in labels_of(result)


async def test_a_port_that_is_in_use_is_named(monkeypatch):
    monkeypatch.setattr(run, "stop_signal", lambda: None)  # it would take over the test run's own Ctrl-C
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(HostError, match="Try another --port"):
        await run.demo(taken.getsockname()[1], open_browser=False)
