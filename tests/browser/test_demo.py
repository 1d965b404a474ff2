"""The demo at phone width, played with taps alone."""

from contextlib import suppress

from playwright.sync_api import Error, expect


def expect_in_view(message):
    """All of it, or its top if it is taller than the screen."""
    expect(message).to_be_in_viewport()
    box, screen = message.bounding_box(), message.page.locator("#channel-timeline").bounding_box()
    assert box["y"] >= screen["y"] - 2
    assert box["y"] + box["height"] <= screen["y"] + screen["height"] + 2 or box["y"] <= screen["y"] + 2


def test_a_first_visit_is_told_what_this_is_and_shown_no_developers_tools(first_visit):
    page = first_visit.page
    for words in ("Mothership", "Discord", "Debt Check", "change You are to Warden"):
        expect(page.locator("#about")).to_contain_text(words)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_in_viewport(ratio=1)
    first_visit.start().press("Debt Check")
    for words in ("SimCord", "Capture", "Inspect", "Callback completed"):
        assert words not in page.locator("body").inner_text()
    page.reload()
    first_visit.settle()
    expect(page.locator("#about")).to_be_hidden()
    page.get_by_role("button", name="About").click()
    expect(page.locator("#about")).to_be_visible()


def test_every_reply_comes_into_view_and_the_console_is_one_tap_away(demo):
    for person, taps in (("Player One", ["Recap", "Crew"]), ("Warden", ["Warden"]), ("Player Two", ["Outlaw Check"])):
        demo.become(person)
        expect_in_view(demo.messages.last)
        for label in taps:
            demo.page.locator("#show-console").click()
            expect(demo.messages.first.get_by_role("button", name="Recap")).to_be_in_viewport(ratio=1)
            demo.press(label)
            expect_in_view(demo.messages.last)


def test_a_card_that_grows_stays_in_view(demo):
    demo.become("Warden")
    demo.press("Warden", "Suggest", "A job")
    expect(demo.messages.last).to_contain_text("The catch")
    expect_in_view(demo.messages.last)


def test_the_wardens_first_tap_can_be_suggest(demo):
    demo.become("Warden")
    expect(demo.button("Suggest (Warden)")).to_be_in_viewport()
    demo.press("Suggest", "Use it")
    expect(demo.messages.last).to_contain_text("Job named")
    demo.press("Recap")
    expect(demo.messages.last).to_contain_text("Halcyon Mutual wrote to the crew")
    demo.press("Brief · Haul ice")
    expect(demo.messages.last).to_contain_text("keep it in the shade")


def test_a_tap_some_time_after_a_chart_does_not_wait_for_the_worker_to_exit(demo):
    demo.press("Crew", "Chart")
    demo.page.wait_for_timeout(18_000)
    demo.page.set_default_timeout(15_000)  # the worker's usual timer would hold the page for 27 seconds
    demo.press("Odds")
    expect(demo.messages.last).to_contain_text("60%")


def test_a_button_in_a_second_tab_never_presses_another(demo):
    demo.become("Warden")
    demo.slash("callcheck", kind="debt")
    second = demo.in_another_tab()
    polls = []
    second.page.route("**/api/state*", lambda poll: polls.append(poll))  # a tab in the background polls seldom
    demo.press("Roll")
    second.messages.first.get_by_role("button", name="Roll").click()
    second.page.wait_for_timeout(500)
    second.page.unroute("**/api/state*")
    for poll in polls:
        with suppress(Error):  # the page may have given it up
            poll.continue_()
    expect(second.trouble).to_contain_text("did not go through")
    demo.press("Console")
    expect(demo.messages.last).to_contain_text("Fine of 1,500cr")
    second.press("Recap")
    expect(second.trouble).to_be_hidden()


def test_another_tab_does_not_pull_a_reader_away(demo):
    second = demo.in_another_tab()
    demo.press("Recap")
    demo.page.locator("#show-console").click()
    second.press("Outlaw Check")
    expect(demo.messages.last).to_contain_text("against Outlaw")
    expect(demo.messages.first.get_by_role("button", name="Recap")).to_be_in_viewport()


def test_a_command_can_be_sent_and_read_on_a_phone(demo):
    demo.become("Warden")
    demo.type_command("debt add", amount=1, reason="A reason that is long enough to fill the line", dice=20)
    expect(demo.page.locator("#channel-composer button[type=submit]:visible")).to_be_in_viewport(ratio=1)
    demo.send()
    demo.slash("crew list")
    expect(demo.messages.last).to_contain_text("#tin-widow")
    demo.become("Player One")
    demo.press("Warden")
    expect(demo.messages.last).to_contain_text("/player add")
    assert "unavailable" not in demo.page.locator("#channel-message-list").inner_text()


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
    for shown in ("Vasquez", "Okoro", "Juno", "Ash", "Behest", "a ticket", "Haul ice"):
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
