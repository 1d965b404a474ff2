import pytest
from playwright.sync_api import expect

from tests.browser.page import CHROMIUM, opened, running_demo
from tests.helpers.needs import need

expect.set_options(timeout=15_000)  # milliseconds, with room for a busy computer


@pytest.fixture(autouse=True)
def chromium():
    need(CHROMIUM, "install Chromium and put it on the PATH")


@pytest.fixture
def first_visit(tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path / 'real.db'}")
    with running_demo(tmp_path) as url, opened(url) as demo:
        yield demo
    assert list(tmp_path.iterdir()) == [], "the demo touched the host's database"


@pytest.fixture
def demo(first_visit):
    return first_visit.start()
