import shutil
from contextlib import ExitStack, contextmanager

import pytest
from driving import NODE_MODULES, Person, running, static_host

from deduce.app.server import Server
from deduce.app.site import page_files
from deduce.cli import main


def from_npm(name):
    if not (NODE_MODULES / name).exists():
        pytest.skip(f"{name} is not installed: run npm ci")
    return NODE_MODULES / name


@pytest.fixture(scope="session")
def server():
    with running(Server(0, page_files(None))) as address:
        yield address


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    export = ["--export", str(folder / "puzzles"), "--pyodide", str(from_npm("pyodide"))]
    assert main(["app", *export]) == 0
    with static_host(folder) as address:
        yield f"{address}puzzles/"


@pytest.fixture(scope="session")
def axe():
    return from_npm("axe-core/axe.min.js").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def seat():
    """Seats a person at a browser. A script's error, or a request to another host, is a failure."""
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no chromium on PATH")

    @contextmanager
    def seated(address, **settings):
        context = browser.new_context(**settings)
        tab, faults = context.new_page(), []
        tab.set_default_timeout(90_000)
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on(
            "request", lambda it: it.url.startswith((address, "about:")) or faults.append(it.url)
        )
        yield Person(tab, address)
        context.close()
        assert not faults

    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium)
        yield seated


@pytest.fixture
def arrive(seat, server):
    """A newcomer to the server, at a browser with some settings."""
    with ExitStack() as stack:
        yield lambda address=server, **settings: stack.enter_context(seat(address, **settings))


@pytest.fixture
def person(arrive):
    return arrive()
