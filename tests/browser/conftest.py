"""A real server and a real Chromium. A test fails if its page shows a traceback or leaves loopback."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.dashboard import Dashboard, Server

expect.set_options(timeout=90_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        names = (
            "chromium",
            "chromium-browser",
            "google-chrome",
            playwright.chromium.executable_path,
        )
        path = os.environ.get("TOPICLAB_CHROMIUM") or next(
            filter(None, map(shutil.which, names)), None
        )
        if path is None:
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop("no Chromium: put it on PATH, or name it in TOPICLAB_CHROMIUM")
        quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("家 home")) as running:
        yield running


@pytest.fixture
def dashboard(browser, server):
    with Dashboard(browser, server) as opened:
        yield opened
