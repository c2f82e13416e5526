from pathlib import Path

import matplotlib.pyplot as plt
import pytest

plt.switch_backend("agg")
HERE = Path(__file__).parent


def extra_of(path):
    """The marker of the tests in a file or folder that a student need not be able to import."""
    if path.is_relative_to(HERE / "teacher/site"):
        return "site"
    if path.suffix == ".py" and "\npytestmark = pytest.mark.browser" in path.read_text("utf-8"):
        return "browser"
    if HERE / "teacher" in path.parents and path.is_file():
        return "teacher"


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
