from functools import cache

import pytest

from tests.draw.pages.browser import DESKTOP, PHONE, Tab, chromium
from tests.support import run


# Playwright keeps an event loop running while it is open, so it closes with each module.
@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def tab_of(browser):
    """One tab for each device, since opening a tab costs more than most tests."""
    return cache(lambda phone: Tab(browser, **(PHONE if phone else DESKTOP)))


@pytest.fixture
def explained(tab_of, tmp_path):
    """Opens the page for an input. Any console message or further request then fails the test."""
    path = tmp_path / "page.html"
    opened = []

    def open_page(task, problem, exit_code=0, phone=False, **preferences):
        result = run("explain", task, "-o", path, stdin=problem)
        assert result.exit_code == exit_code, result.stderr
        assert path.stat().st_size < 5_000_000
        tab = tab_of(phone)
        tab.open(path, **preferences)
        opened.append(tab)
        return tab

    yield open_page
    for tab in opened:
        assert (tab.faults, tab.requests) == ([], [path.as_uri()])
