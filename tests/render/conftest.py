"""A real browser, for the tests of pages."""

import shutil

import pytest


@pytest.fixture(scope="module")
def tab():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium).new_page()


@pytest.fixture
def visit(tab, tmp_path):
    """Opens a page's text. The test fails if its script throws or it asks for anything more."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "request": lambda request: request.url.startswith("file:") or faults.append(request.url),
    }

    def open_page(html, address="", width=1100):
        (tmp_path / "page.html").write_text(html, encoding="ascii")
        tab.set_viewport_size({"width": width, "height": 800})
        tab.emulate_media(media="screen", color_scheme="light")
        tab.goto((tmp_path / "page.html").as_uri() + address)
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults
