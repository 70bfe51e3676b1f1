import compileall
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from mailbox_server import Mailbox
from support import ROOT, Server, Site

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _plain_environment():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "127.0.0.1,localhost")
        # Python takes a settings file for unchanged if it has the same size in the same second.
        patch.setenv("PYTHONDONTWRITEBYTECODE", "1")
        compileall.compile_dir(ROOT / "plugins", quiet=1)
        for name in list(os.environ):
            if name.startswith(("NEWS_CLUSTER_", "GITHUB_", "SITEURL", "PELICAN_")):
                patch.delenv(name)
        yield


@pytest.fixture
def server():
    started = Server()
    yield started
    started.close()


@pytest.fixture
def site(tmp_path, server):
    return Site(tmp_path / "site", server)


@pytest.fixture
def mailbox(tmp_path):
    started = Mailbox(tmp_path)
    yield started
    started.controller.stop()


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright):
    installed = filter(None, map(shutil.which, ("chromium", "google-chrome", "chromium-browser")))
    chromium = next(installed, None)
    if not chromium:
        pytest.skip("no Chromium on PATH, so the browser tests did not run")
    quiet = ["--disable-background-networking", "--disable-component-update"]
    return playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def any_browser(request, playwright):
    if request.param == "chromium":
        return request.getfixturevalue("browser")
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if not firefox:
        pytest.skip("no Firefox on PATH, so the reader was followed in Chromium only")
    # Playwright loses track of a page that Back restores from memory.
    prefs = {"browser.sessionhistory.max_total_viewers": 0}
    return playwright.firefox.launch(
        channel="moz-firefox", executable_path=firefox, firefox_user_prefs=prefs
    )


@pytest.fixture
def page(browser):
    # What a worker fetches cannot be watched or replaced. test_reader.py has the worker.
    context = browser.new_context(viewport={"width": 360, "height": 740}, service_workers="block")
    faults = []
    opened = context.new_page()
    opened.on("console", lambda message: message.type == "error" and faults.append(message.text))
    opened.on("pageerror", lambda each: faults.append(each))
    opened.on(
        "request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url)
    )
    opened.faults = faults
    yield opened
    context.close()
    assert faults == []
