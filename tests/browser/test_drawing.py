"""Messages look as they would on Discord."""

import re

from playwright.sync_api import expect


def lines_between(message, above, below):
    """How many empty lines would fit between two pieces of text."""
    upper, lower = (message.get_by_text(text).bounding_box() for text in (above, below))
    return round((lower["y"] - upper["y"] - upper["height"]) / upper["height"])


def test_a_letters_paragraphs_stand_apart(demo):
    demo.become("Warden")
    demo.press("Warden", "More", "Write a letter")
    demo.fill(Letter="Dear crew,\n\nPay up.\nSoon.")
    assert lines_between(demo.messages.last, "Dear crew,", "Pay up.") == 1
    assert lines_between(demo.messages.last, "Pay up.", "Soon.") == 0


def test_a_blank_line_after_a_quote_is_kept_and_none_is_added(demo):
    demo.paste_and_send("> *Quote*\n*Close*\n> *Again*\n\n*Apart*")
    assert lines_between(demo.messages.last, "Quote", "Close") == 0
    assert lines_between(demo.messages.last, "Again", "Apart") == 1


def test_what_has_happened_is_never_in_the_future(demo):
    demo.become("Warden")
    demo.slash("houserules", pings=True, players_enter_dice=True)
    demo.become("Player One")
    demo.slash("debtcheck", dice=20)
    demo.slash("debtcheck", dice=20)
    expect(demo.messages.last).to_contain_text(re.compile(r"last Debt Check was \d+ \w+ ago"))
    demo.become("Warden")
    demo.press("Job done", "Warden")
    expect(demo.messages.last).to_contain_text(re.compile(r"The last job was finished \d+ \w+ ago"))
