"""A real server and a real Chromium. A test fails if its page shows a traceback or leaves loopback."""

import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.dashboard import Dashboard, Server, chromium


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if (launched := chromium(playwright)) is None:
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop("no Chromium: put it on PATH, or name it in TOPICLAB_CHROMIUM")
        yield launched


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("家 home")) as running:
        yield running


@pytest.fixture
def dashboard(browser, server):
    with Dashboard(browser, server) as opened:
        yield opened
