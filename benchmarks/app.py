"""How soon the app shows a hint, from the press to the next frame, in Chromium.

Run it from the project's root after `npm ci`, as `python -m benchmarks.app`. Times are wall times.
"""

import os
import shutil
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter

from playwright.sync_api import Page, sync_playwright

from deduce import cli
from deduce.app.server import Server
from deduce.app.site import page_files
from deduce.genres.catalogue import offered

LEVELS = ("Hint", "Tell me more", "Show the move")
ABOVE_TIER_3 = ("a short chain", "a long what-if", "a search")
PRESS = """(name) => new Promise((resolve) => {
    const bar = document.querySelector(".bar"), start = performance.now();
    new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    }).observe(bar, {childList: true});
    [...bar.children].find((it) => it.textContent === name).click();
})"""


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def running(server: ThreadingHTTPServer) -> Iterator[str]:
    Thread(target=server.serve_forever, daemon=True).start()
    with server:
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def check(tab: Page) -> None:
    """Once this is answered, the engine has loaded and has nothing else to do."""
    tab.get_by_role("button", name="Check").click()
    tab.get_by_role("button", name="Close").click()


def hint_times(tab: Page, address: str, genre: str, count: int) -> Iterator[float]:
    tab.evaluate("document.querySelector('main').replaceChildren()")
    tab.goto(f"{address}#example={genre}")
    for _ in range(count):
        check(tab)
        times = [tab.evaluate(PRESS, LEVELS[0])]
        is_hard = any(words in tab.inner_text(".message") for words in ABOVE_TIER_3)
        times += [tab.evaluate(PRESS, name) for name in LEVELS[1:]]
        yield from () if is_hard else times
        tab.get_by_role("button", name="Apply").click()


def row(tab: Page, address: str, genres: Sequence[str], count: int) -> list[object]:
    start = perf_counter()
    tab.goto(f"{address}#example={genres[-1]}")
    tab.wait_for_selector(".surface figure")
    board = perf_counter() - start
    check(tab)
    engine = perf_counter() - start
    tab.goto(f"{address}#home")
    timed = [(ms, genre) for genre in genres for ms in hint_times(tab, address, genre, count)]
    times, (slowest, genre) = [ms for ms, _ in timed], max(timed)
    figures = median(times), quantiles(times, n=20, method="inclusive")[-1]
    starts = f"{board:.1f}", f"{engine:.1f}"
    return [*starts, len(times), *map(round, figures), f"{slowest:.0f} ({genre})"]


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.app", description=__doc__)
    parser.add_argument("genres", nargs="*", default=offered(styles=True), metavar="GENRE")
    parser.add_argument("-n", type=int, default=3, help="hints on each genre's example")
    options = parser.parse_args()
    with TemporaryDirectory() as site, sync_playwright() as driver:
        cli.main(["app", "--export", site, "--pyodide", "node_modules/pyodide"])
        host = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=site))
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        print("| form | first board, s | first answer, s | presses | median ms | 95% | slowest |")
        print(f"{'|---' * 7}|")
        for form, server in ("server", Server(0, page_files(None))), ("site", host):
            with running(server) as address, browser.new_page() as tab:
                tab.set_default_timeout(120_000)
                cells = [form, *row(tab, address, options.genres, options.n)]
            print(f"| {' | '.join(map(str, cells))} |", flush=True)
    print(f"\nThe load average was {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
