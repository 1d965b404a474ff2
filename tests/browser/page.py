"""Driving `debtbot demo` in Chromium, as a person would."""

import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from bot.taps.double_taps import WINDOW

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def running_demo(folder, command=(sys.executable, "-m", "bot"), port=None):
    """Yields the demo's address."""
    options = ["--no-open", "--port", str(port)] if port else ["--no-open"]
    with subprocess.Popen([*command, "demo", *options], cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.send_signal(signal.SIGINT)
            assert process.wait(20) == 0


@contextmanager
def opened(url, width=390, height=844):
    """Yields the page as a first-time visitor has it, with the introduction open."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=2)
        yield Demo(page, url)
        browser.close()


class Demo:
    def __init__(self, page, url):
        self.page, self.url = page, url
        page.goto(url)
        self.settle()

    def in_another_tab(self):
        return Demo(self.page.context.browser.new_page(viewport=self.page.viewport_size), self.url).start()

    def start(self):
        """Closes the introduction."""
        self.page.get_by_role("button", name="Play", exact=True).click()
        return self

    @property
    def messages(self):
        return self.page.locator("#channel-message-list > article")

    @property
    def composer(self):
        return self.page.locator("#channel-composer-input")

    @property
    def trouble(self):
        return self.page.locator("#trouble")

    @property
    def person(self):
        return self.page.locator("#viewer-picker option:checked")

    def settle(self):
        self.page.wait_for_timeout(150)
        self.page.wait_for_function("() => window.simcordPreview?.ready && !window.simcordPreview.pendingAction")

    def become(self, name):
        self.page.locator("#viewer-picker").select_option(label=name, force=True)
        self.settle()

    def paste_and_send(self, text):
        self.composer.fill(text)
        self.page.locator("#send-message").click()
        self.settle()

    def slash(self, command, /, **options):
        """Picks the command from the list, and fills in its options one by one."""
        self.type_command(command, **options)
        self.send()

    def type_command(self, command, /, **options):
        self.composer.fill(f"/{command}")
        self.page.locator("#command-picker-listbox [role=option]").first.click()
        for name, value in options.items():
            self._fill(name, str(value))
        self.settle()

    def send(self):
        self.page.locator(".command-chip").focus()
        self.page.locator("#channel-composer").evaluate("form => form.requestSubmit()")
        self.settle()

    def _fill(self, name, value):
        suggestions = self.page.locator(".command-suggestion")
        field = self.page.locator(f".command-option-input[data-option={name}]")
        if not field.count():
            self.page.locator(".command-ghost").click()
            suggestions.filter(has=self.page.get_by_text(name, exact=True)).click()
        field.fill(value.removeprefix("@"))
        if value.startswith("@"):
            suggestions.filter(has_text=value[1:]).first.click()

    def press(self, *labels):
        """Each is the start of a label, on the newest message that has such a button."""
        for label in labels:
            self.page.wait_for_timeout(1000 * WINDOW)  # or it would be taken for half of a double tap
            self.button(label).last.click()
            self.settle()

    def button(self, label):
        name = re.compile(f"^{re.escape(label)}")
        return self.page.locator("#channel-message-list").get_by_role("button", name=name, disabled=False)

    def fill(self, **answers):
        """Fill in the open form and submit it. A list is answered with the start of an option's label."""
        form = self.page.get_by_role("dialog")
        for label, answer in answers.items():
            field = form.locator(".modal-field").filter(has_text=re.compile(f"^\\s*{label.replace('_', ' ')}"))
            option = re.compile(f"^{re.escape(str(answer))}")
            if field.get_by_role("textbox").count():
                field.get_by_role("textbox").fill(str(answer))
            elif field.get_by_role("radio").count():
                field.get_by_role("radio", name=option).check(force=True)
            else:
                field.get_by_role("combobox").click()
                self.page.get_by_role("option", name=option).click()
        form.get_by_role("button", name="Submit").click()
        self.settle()
