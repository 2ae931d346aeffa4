"""The demo in Chromium, on a phone's screen, driven as a person would drive it.

with open_demo(seed=1) as demo:
    page = demo.open("star-wars")
    page.tap("Take turn")
    page.pick("Fire…", "T1")
    page.view_as("GM")
    page.command("gm screen")
    page.message("Run all").screenshot(path="screen.png")
"""

import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from bot.demo.battles import TABLES

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"width": 390, "height": 844}
_OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
_DEEDS = ("click", "select", "run_command", "modal_submit", "viewer")
_OPENINGS = 5
_PATIENCE_MS = 60_000
# An answer resizes the toolbar, after which the page draws itself once more, and scrolls.
_AT_REST = """() => {
    const page = window.simcordPreview, timeline = document.getElementById("channel-timeline");
    const before = window.lastLook;
    window.lastLook = page?.ready && !page.pendingAction
        && [page.renderGeneration, timeline.scrollTop, timeline.clientHeight].join();
    return before && before === window.lastLook;
}"""


def _is_answer(response):
    return (
        response.url.endswith("/api/action") and response.request.post_data_json["kind"] in _DEEDS
    )


class Page:
    """One channel. `browser_page` is Playwright's own, for whatever is missing here."""

    def __init__(self, browser_page):
        self.browser_page = browser_page
        self.messages = browser_page.locator("#channel-message-list > [data-message-id]")
        self._entries = browser_page.get_by_role("listbox").get_by_role("option")
        self._settle()

    def message(self, text):
        """The latest message that holds this text, as a locator."""
        return self.messages.filter(has_text=text).last

    def texts(self):
        return self.messages.all_inner_texts()

    def view_as(self, name):
        """Ann, Ben, Cat, Dan or GM."""
        picker = self.browser_page.get_by_label("Viewing as")
        with self._acting():
            picker.select_option(label=name)

    def tap(self, label):
        """The latest button with this label."""
        with self._acting():
            self.messages.get_by_role("button", name=label, exact=True).last.tap()

    def pick(self, menu, entry):
        """In the latest menu, with this prompt if one is given, the first entry with this text."""
        menus = self.messages.get_by_role("combobox")
        wanted = self._entries.filter(has_text=entry).first
        # The page shuts an open menu when it redraws, as it does once a picture has loaded.
        for _ in range(_OPENINGS):
            (menus.filter(has_text=menu) if menu else menus).last.tap()
            self._settle()
            if wanted.count():
                break
        with self._acting():
            wanted.tap()

    def fill(self, **answers):
        """Submits the open form, or the one behind Fill in. Its boxes go by their keys."""
        if self.messages.last.get_by_role("button", name="Fill in").count():
            self.tap("Fill in")
        form = self.browser_page.get_by_role("dialog").last
        for key, text in answers.items():
            form.locator(f'[name="{key}"]').fill(str(text))
        with self._acting():
            form.get_by_role("button", name="Submit").tap()

    def walk(self, menu, *entries):
        """Picks from this menu, and then from the one menu that each pick brings."""
        for number, entry in enumerate(entries):
            self.pick(None if number else menu, entry)

    def command(self, name, /, **options):
        """A slash command, without its slash. Give options as they are typed: choices by label."""
        page = self.browser_page
        page.get_by_label("Message", exact=True).fill(f"/{name}")
        self._entries.filter(has=page.get_by_text(f"/{name}", exact=True)).tap()
        for option, value in options.items():
            field = page.locator(f'.command-option-input[data-option="{option}"]')
            if not field.count():
                page.locator(".command-ghost").tap()
                self._entries.get_by_text(option, exact=True).tap()
            field.fill(str(value))
            self._settle()
            if field.get_attribute("role") == "combobox" and option != "name":
                self._entries.filter(has_text=str(value)).first.tap()
                self._settle()
        with self._acting():
            page.locator("#send-message").tap()

    @contextmanager
    def _acting(self):
        """Waits for the bot's answer, and for the page to show it."""
        with self.browser_page.expect_response(_is_answer):
            yield
        self._settle()

    def _settle(self):
        self.browser_page.evaluate("delete window.lastLook")
        self.browser_page.wait_for_function(_AT_REST, polling=250)


class Demo:
    def __init__(self, context, addresses):
        self._context, self.addresses = context, addresses

    def open(self, channel):
        """play, star-wars or starfinder, as Ann."""
        page = self._context.new_page()
        page.goto(self.addresses[channel])
        return Page(page)


@contextmanager
def open_demo(seed=1, viewport=PHONE, scale=1):
    """Runs the real `starship-referee demo`, and stops it afterwards."""
    with _demo_process(seed) as addresses, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        context = browser.new_context(viewport=viewport, device_scale_factor=scale, has_touch=True)
        context.set_default_timeout(_PATIENCE_MS)
        yield Demo(context, addresses)


@contextmanager
def _demo_process(seed):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser", f"--seed={seed}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            links = (line.split() for line in process.stdout if "http://" in line)
            yield {
                channel.lstrip("#"): url for _, (channel, url) in zip(TABLES, links, strict=False)
            }
        finally:
            process.terminate()
            process.communicate()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
