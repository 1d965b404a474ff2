"""What the page says when the demo cannot be reached, and how it comes back."""

from contextlib import ExitStack
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.page import opened, running_demo


def go_offline(demo):
    demo.page.context.set_offline(True)
    expect(demo.trouble).to_contain_text("not answering")


def expire_the_session(demo):
    """Has the demo forget the tab, as it does after ten minutes without a word from it."""
    address, key = demo.url.split("#")
    tab = demo.page.evaluate("window.simcordPreview.contextId")
    headers = {"X-Simcord-Capability": key, "X-Simcord-Context": tab}
    assert demo.page.request.delete(f"{address}api/pages/{tab}", headers=headers).ok


def test_a_refusal_from_the_bot_is_no_trouble(demo):
    demo.slash("debtcheck", dice="d7")
    expect(demo.messages.last).to_contain_text("Only you can see this")
    expect(demo.trouble).to_be_hidden()
    expect(demo.composer).to_have_value("")


def test_a_real_failure_shows_until_it_is_over(demo):
    go_offline(demo)
    demo.page.context.set_offline(False)
    expect(demo.trouble).to_be_hidden()


def test_a_tap_that_was_lost_does_not_leave_the_buttons_dead(demo):
    go_offline(demo)
    demo.button("Recap").click()
    demo.page.context.set_offline(False)
    expect(demo.trouble).to_contain_text("may not have gone through")
    demo.press("Recap")
    expect(demo.messages.last).to_contain_text("Halcyon Mutual wrote to the crew")
    expect(demo.trouble).to_be_hidden()


def test_the_page_mends_itself_after_a_long_time_offline(demo):
    demo.become("Warden")
    demo.composer.fill("/debtcheck dice:15")
    go_offline(demo)
    expire_the_session(demo)
    with demo.page.expect_event("load"):
        demo.page.context.set_offline(False)
    expect(demo.person).to_have_text("Warden")
    expect(demo.composer).to_have_value("/debtcheck dice:15")
    expect(demo.trouble).to_be_hidden()
    demo.page.locator("#send-message").click()
    expect(demo.messages.last).to_contain_text("15 against Debt 12")


def test_an_address_without_its_key_says_what_to_do(first_visit):
    first_visit.page.goto(first_visit.url.split("#")[0])
    expect(first_visit.trouble).to_contain_text("Open the whole address")
    expect(first_visit.page.locator("#about")).to_be_hidden()
    first_visit.page.goto(first_visit.url)
    expect(first_visit.start().button("Debt Check")).to_be_visible()
    expect(first_visit.trouble).to_be_hidden()


def test_a_restarted_demo_says_to_open_its_new_address(tmp_path):
    with ExitStack() as first_run:
        old_url = first_run.enter_context(running_demo(tmp_path))
        with opened(old_url) as demo:
            demo.start().become("Warden")
            first_run.close()
            expect(demo.trouble).to_contain_text("not answering")
            expect(demo.trouble).to_contain_text("new address")
            with running_demo(tmp_path, port=urlsplit(old_url).port) as new_url:
                expect(demo.trouble).to_contain_text("has been restarted")
                demo.page.reload()
                expect(demo.trouble).to_contain_text("has been restarted")
                demo.page.goto(new_url)
                expect(demo.person).to_have_text("Warden")
                expect(demo.trouble).to_be_hidden()


def test_a_page_that_the_demo_will_not_open_says_so(demo):
    demo.page.route("**/api/pages", lambda route: route.fulfill(status=400))  # as it answers a seventeenth tab
    demo.page.reload()
    expect(demo.trouble).to_contain_text("Close its other tabs")


def test_a_reload_remembers_who_you_are_and_another_tab_does_not(demo):
    demo.become("Warden")
    demo.page.reload()
    expect(demo.person).to_have_text("Warden")
    demo.press("Suggest")
    expect(demo.messages.last).to_contain_text("The catch")
    expect(demo.in_another_tab().person).to_have_text("Player One")


def test_two_tabs_that_act_at_once_are_both_served(demo):
    second = demo.in_another_tab()
    held = []
    for tab in (demo, second):
        tab.page.route("**/api/action", lambda route: held.append(route), times=1)
    with demo.page.expect_request("**/api/action"):
        demo.button("Recap").click()
    with second.page.expect_request("**/api/action"):
        second.page.locator("#viewer-picker").select_option(label="Warden")
    for tab in (demo, second):
        tab.page.evaluate("null")  # Playwright calls a route's handler only while it is waiting on the browser
    first_action, second_action = held
    first_action.continue_()
    second_action.continue_()
    expect(demo.messages.last).to_contain_text("Halcyon Mutual wrote to the crew")
    expect(second.person).to_have_text("Warden")
