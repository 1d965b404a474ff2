"""The demo at phone width, played with taps alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.page import CHROMIUM, opened, running_demo
from tests.needs import need


@pytest.fixture
def demo(tmp_path, monkeypatch):
    need(CHROMIUM, "install Chromium and put it on the PATH")
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path / 'real.db'}")
    with running_demo(tmp_path) as url, opened(url) as demo:
        yield demo
    assert list(tmp_path.iterdir()) == [], "the demo touched the host's database"


def test_the_demo_opens_on_a_console_and_the_first_result_comes_into_view(demo):
    expect(demo.button("Debt Check")).to_be_in_viewport()
    demo.press("Debt Check")
    expect(demo.messages.last).to_contain_text("against Debt 12")
    expect(demo.messages.last).to_be_in_viewport(ratio=0.9)


def test_a_usual_crew_fits_a_phone(demo):
    demo.become("Warden")
    demo.press("Me", "Add my character")
    demo.fill(Name="Ash")
    console = demo.messages.first
    for shown in ("Vasquez", "Okoro", "Juno", "Ash", "Assurance", "a ticket", "Haul ice"):
        expect(console).to_contain_text(shown)
    assert console.bounding_box()["height"] <= 620


def test_an_evening_without_a_slash(demo):
    def last_says(*texts):
        for text in texts:
            expect(demo.messages.last).to_contain_text(text)

    demo.become("Warden")
    demo.press("Warden", "Share out")
    demo.fill(Amount="30k")
    last_says("10,000cr")

    demo.become("Player One")
    demo.press("Me", "Stress +1")
    last_says("Vasquez", "Stress 5")
    demo.press("Spend")
    demo.fill(Amount="2k", Reason="A vaccsuit")
    last_says("A vaccsuit", "11,000cr")
    demo.press("Crew", "Note")
    demo.fill(Note="The ice is for Tethys")
    expect(demo.messages.first).to_contain_text("The ice is for Tethys")

    demo.become("Warden")
    demo.press("Warden", "Add Outlaw")
    demo.fill(Amount=3, Reason="Ran the blockade")
    last_says("Ran the blockade", "4 → 7")
    demo.press("Warden", "Undo")
    last_says("7 → 4")
    demo.press("Warden", "End a job")
    demo.fill(Job="Haul ice")
    last_says("Haul ice", "Debt")

    demo.become("Player Two")
    demo.press("Crew", "Shore Leave")
    demo.fill(Class_of_port="B", Port="Tethys")
    last_says("Tethys")
    demo.press("Finish leave", "Recap")
    last_says("Haul ice", "Tethys")
    expect(demo.messages.last).not_to_contain_text("Ran the blockade")
