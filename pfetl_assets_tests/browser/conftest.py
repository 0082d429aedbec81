import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

_OFFLINE = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]


@pytest.fixture(scope="session")
def chromium():
    path = os.environ.get("PFETL_CHROMIUM") or shutil.which("chromium")
    assert path, "Put Chromium on PATH, or name it with PFETL_CHROMIUM."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_OFFLINE)
        yield browser
        browser.close()


@pytest.fixture
def page(chromium, tmp_path):
    """It leaves a last screenshot in the test's folder."""
    page = chromium.new_page(viewport={"width": 1600, "height": 1000})
    page.set_default_timeout(90_000)
    yield page
    page.screenshot(path=tmp_path / "last.png")
    page.close()
