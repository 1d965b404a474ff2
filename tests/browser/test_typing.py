"""Commands that are typed or pasted whole, as the manual prints them."""

from playwright.sync_api import expect


def test_a_command_runs_as_the_manual_prints_it(demo):
    demo.become("Warden")
    for typed, reply in (
        ("/debtcheck dice:15", "15 against Debt 12"),
        ("/rules fine", "Outlaw table"),
        ("/debt add amount:2 reason:Fuel and a berth dice:20", "Fuel and a berth"),
        ("/job drop Haul ice failed:True", "Job failed"),
        ("/debt borrow for:cash dice:3 7 20", "10,000cr"),
        ("/player add user:@Newcomer", "Newcomer plays in the crew"),
        ("/undo entry:7", "#7"),
        ("/odds", "Odds"),
    ):
        demo.paste_and_send(typed)
        expect(demo.messages.last).to_contain_text(reply)
        expect(demo.messages.last).to_contain_text("Debt Bot")
        expect(demo.messages.last).to_be_in_viewport()
        expect(demo.composer).to_have_value("")
        expect(demo.page.locator(".command-popup")).to_be_hidden()
    demo.paste_and_send("/table edit table:debt roll:7")
    expect(demo.page.get_by_role("dialog")).to_contain_text("Text")


def test_enter_runs_a_whole_command_and_opens_one_that_needs_more(demo):
    demo.become("Warden")
    for typed, reply in (("/odds", "60%"), ("/debtcheck dice:15", "15 against Debt 12")):
        demo.composer.press_sequentially(typed)
        demo.composer.press("Enter")
        expect(demo.messages.last).to_contain_text(reply)
        demo.settle()
    demo.composer.press_sequentially("/debt borrow")
    demo.composer.press("Enter")
    expect(demo.page.locator(".command-option-input[data-option=for]")).to_be_focused()


def test_a_command_that_cannot_run_says_why_and_stays_to_be_corrected(demo):
    mistake = demo.page.locator("#mistake")
    for typed, cause in (
        ("/debtchek dice:5", "Did you mean /debtcheck?"),
        ("/debt", "/debt add"),
        ("/debtcheck die:5", "no option called die"),
        ("/job drop failed:True", "needs job"),
        ("/debt add amount:<b>two</b>", "“<b>two</b>”"),
        ("/debtcheck 5", "could be"),
        ("/setup", "Change You are to Admin"),
    ):
        demo.paste_and_send(typed)
        expect(mistake).to_contain_text(cause)
        expect(mistake).to_be_in_viewport(ratio=1)
        mistake.click(trial=True)  # it fails if the list of commands lies over it
        expect(demo.composer).to_have_value(typed)
        expect(demo.trouble).to_be_hidden()
    expect(demo.messages).to_have_count(2)

    demo.composer.fill("Back in five / ten minutes")
    expect(mistake).to_be_hidden()
    demo.composer.press("Enter")
    expect(demo.messages.last).to_contain_text("Back in five / ten minutes")


def test_options_that_are_typed_after_picking_the_command_are_taken(demo):
    demo.become("Warden")
    for command, typed, reply in (
        ("debtcheck", " dice:15", "15 against Debt 12"),
        ("debtcheck", "secret:True", "Secret: nothing changes"),
        ("debt set", "value:7 reason:A slip", "A slip"),
    ):
        demo.type_command(command)
        demo.page.keyboard.type(typed)
        demo.page.locator("#send-message").click()
        expect(demo.messages.last).to_contain_text(reply)
        demo.settle()
