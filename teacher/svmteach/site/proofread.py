"""Find in a browser what is wrong with a deck."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from .. import Refusal

FAULTS_OF_SLIDE = Path(__file__).with_suffix(".js").read_text("utf-8")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@contextmanager
def chromium() -> Iterator[Browser]:
    if not (program := shutil.which(os.environ.get("CHROMIUM", "chromium"))):
        raise Refusal("Install Chromium, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE)


def open_deck(page: Page, address: str) -> int:
    """Returns the number of slides."""
    page.goto(address)
    page.wait_for_selector(".reveal.ready")
    return page.evaluate("Reveal.getTotalSlides()")


def faults_of_slide(page: Page, index: int) -> list[str]:
    """Turn to a slide, with its answer shown, and say what does not fit."""
    page.evaluate("index => Reveal.slide(index, 0, 0)", index)
    heading = page.locator("section.present > :first-child").inner_text()
    faults = page.evaluate(f"async () => {{ {FAULTS_OF_SLIDE}; return faultsOfSlide(); }}")
    return [f'slide {index + 1}, "{heading}": {fault}' for fault in faults]
