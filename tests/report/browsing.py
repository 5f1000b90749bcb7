"""Opening pages in the system's Chromium, for the report's tests and its benchmark."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
LAPTOP, PHONE = {"width": 1366, "height": 850}, {"width": 390, "height": 800}


@contextmanager
def launched():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


def load(page, path):
    page.goto(path.resolve().as_uri())
    if path.name == "report.html":
        page.wait_for_selector("body[data-ready]", state="attached")
    return page
