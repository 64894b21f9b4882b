"""Chromium, as Playwright drives it."""

import shutil

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
LAPTOP, PHONE = {"width": 1440, "height": 860}, {"width": 390, "height": 800}


def find_chromium():
    return next(filter(None, map(shutil.which, _NAMES)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)
