import pytest
from playwright.sync_api import expect

from tests.draw.pages.browser import chromium

PATIENCE = 90_000
"""Milliseconds: enough for an engine to compile on a busy machine."""


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE)
    with chromium() as running:
        yield running


@pytest.fixture
def new_page(browser):
    contexts = []

    def make(**device):
        contexts.append(browser.new_context(**device))
        contexts[-1].set_default_timeout(PATIENCE)
        return contexts[-1].new_page()

    yield make
    for context in contexts:
        context.close()
