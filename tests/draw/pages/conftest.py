from functools import cache

import pytest

from tests.draw.pages.browser import DESKTOP, OLD_PROJECTOR, PHONE, PROJECTOR, Tab, chromium
from tests.support import run

DEVICES = {"desktop": DESKTOP, "phone": PHONE, "projector": PROJECTOR, "1024×768": OLD_PROJECTOR}


# Playwright keeps an event loop running while it is open, so it closes with this package.
@pytest.fixture(scope="package")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def tab_of(browser):
    """One tab for each device, since opening a tab costs more than most tests."""
    return cache(lambda device: Tab(browser, **DEVICES[device]))


@pytest.fixture
def explained(tab_of, tmp_path):
    """Opens the page for an input, or for the sample, with a state in its fragment.

    Any console message or further request then fails the test.
    """
    path = tmp_path / "page.html"
    opened = []

    def open_page(task, problem=None, exit_code=0, device="desktop", options=(), **state):
        source = ["--sample"] if problem is None else []
        result = run("explain", task, *source, *options, "-o", path, stdin=problem)
        assert result.exit_code == exit_code, result.stderr
        tab = tab_of(device)
        tab.open(path, **state)
        opened.append(tab)
        return tab

    yield open_page
    for tab in opened:
        assert tab.faults == []
        assert all(url.startswith(tmp_path.as_uri()) for url in tab.requests)
