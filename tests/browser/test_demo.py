from playwright.sync_api import expect

from tests.browser.page import CHROMIUM, opened, running_demo
from tests.needs import need


def test_a_player_types_debtcheck_in_the_demo(tmp_path, monkeypatch):
    need(CHROMIUM, "install Chromium and put it on the PATH")
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path / 'real.db'}")
    with running_demo(tmp_path) as url, opened(url) as demo:
        demo.slash("debtcheck")
        expect(demo.messages.last).to_contain_text("against Debt 12")
    assert list(tmp_path.iterdir()) == []
