"""`python -m tests.browser.screenshots` retakes the README's pictures in the demo, at phone width."""

import tempfile

from tests.browser.page import opened, running_demo
from tests.reference import DOCS

TALL = 6000  # so that the channel never scrolls under a picture
CAMPAIGN = [
    ("outlaw add", {"amount": 3}),
    ("job pay", {"worth": 3, "dice": "7 3"}),
    ("outlawcheck", {"dice": "2 7"}),
    ("debt add", {"amount": 2, "dice": 19}),
    ("outlaw add", {"amount": 4}),
    ("debt add", {"amount": 4, "dice": 16}),
    ("job shadow", {"reward": "new_identity"}),
    ("debt add", {"amount": 2, "dice": 12}),
    ("job pay", {"worth": 4, "dice": "9 9"}),
]


def capture(demo, name):
    demo.page.mouse.move(0, 0)
    demo.page.wait_for_timeout(1000)  # for pictures to load
    demo.messages.last.screenshot(
        path=DOCS / "images" / f"{name}.png", style=".message-context-actions { visibility: hidden }"
    )


with tempfile.TemporaryDirectory() as folder, running_demo(folder) as url, opened(url, height=TALL) as demo:
    demo.become("Warden")
    demo.slash("character add", name="Vasquez")
    demo.slash("debt add", amount=1, dice=7, reason="A new jump drive")
    capture(demo, "check")
    for command, options in CAMPAIGN:
        demo.slash(command, **options)
    demo.slash("crew chart")
    capture(demo, "chart")
