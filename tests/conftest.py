from pathlib import Path

import matplotlib.pyplot as plt
import pytest

plt.switch_backend("agg")
FOLDERS = {"teacher/site": "site", "teacher": "teacher"}


def extra_of(path):
    """The marker of the tests in a file or folder that cannot be imported without an extra."""
    if path.is_relative_to(here := Path(__file__).parent) and path != here:
        for folder, marker in FOLDERS.items():
            if path.is_relative_to(here / folder) and path != here / "teacher":
                return marker
        if path.suffix == ".py" and "\npytestmark = pytest.mark.browser" in path.read_text("utf-8"):
            return "browser"


def pytest_ignore_collect(collection_path, config):
    """A run imports only the tests that it asks for, so a student needs none of their tools."""
    marker, chosen = extra_of(collection_path), config.option.markexpr
    if marker and (marker not in chosen or f"not {marker}" in chosen):
        return True


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if marker := extra_of(item.path):
            item.add_marker(marker)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture(scope="session")
def chromium():
    import browser
    from playwright.sync_api import expect

    expect.set_options(timeout=1000 * browser.PATIENCE)
    with browser.chromium() as running:
        yield running


@pytest.fixture
def page(chromium):
    import browser

    with chromium.new_context(viewport=browser.PROJECTOR) as context:
        context.set_default_timeout(1000 * browser.PATIENCE)
        yield context.new_page()


@pytest.fixture(scope="session")
def lab_server():
    import browser

    with browser.jupyterlab() as running:
        yield running


@pytest.fixture
def lab(lab_server, page):
    yield lab_server
    lab_server.stop_kernels(page)
