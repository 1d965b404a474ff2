"""`python -m tests.browser.screenshots` retakes the README's pictures in the demo, at phone width."""

import tempfile

from tests.browser.page import opened, running_demo
from tests.reference import DOCS

TALL = 6000  # so that the channel never scrolls under a picture


def capture(demo, message, name):
    demo.page.mouse.move(0, 0)
    demo.page.wait_for_timeout(1000)  # for pictures to load
    message.screenshot(path=DOCS / "images" / f"{name}.png", style=".message-context-actions { visibility: hidden }")


with tempfile.TemporaryDirectory() as folder, running_demo(folder) as url, opened(url, height=TALL) as demo:
    demo.start()
    capture(demo, demo.messages.first, "console")
    demo.press("Recap")
    capture(demo, demo.messages.last, "recap")
    demo.become("Warden")
    demo.press("Suggest")
    capture(demo, demo.messages.last, "suggestion")
    demo.slash("debt add", amount=1, dice=7, reason="A new cryopod")
    capture(demo, demo.messages.last, "check")
    for worth in (4, 5, 4):
        demo.slash("job pay", worth=worth)
        demo.press("Another job")
    demo.press("Statement")
    capture(demo, demo.messages.last, "statement")
