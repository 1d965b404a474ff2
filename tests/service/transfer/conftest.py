import pytest

from bot.service.transfer import json_stream


@pytest.fixture
def small_buffer(monkeypatch):
    monkeypatch.setattr(json_stream, "MAX_VALUE", 40)
    monkeypatch.setattr(json_stream, "_READ_SIZE", 80)
