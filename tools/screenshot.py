"""Remake the pictures of a page and of the app: each on a desktop, and on a phone in dark mode.

python -m tools.screenshot
"""

import shutil
import tempfile
from pathlib import Path
from threading import Thread

from playwright.sync_api import Browser, sync_playwright

import deduce
from deduce.app.server import Server
from deduce.app.site import page_files
from deduce.app.table import table_of
from deduce.puzzles.examples import example
from deduce.render.html import page

IMAGES = Path(__file__).parent.parent / "docs" / "images"
FRAME = """<body style="margin:0;padding:20px;display:flex;gap:20px;background:#dfe3ea">
<iframe src="{}" scrolling="no" style="width:1040px;height:740px;border:0;border-radius:14px">
</iframe>
<iframe src="{}" scrolling="no" style="width:360px;height:724px;border:8px solid #050608;
border-radius:30px;color-scheme:dark"></iframe>"""


def address(genre: str, folder: Path) -> str:
    """Of the example's richest figure, among its hardest steps."""
    trace = deduce.solve(example(genre))
    ranks = [(step.tier, len(step.figure)) for step in trace.steps]
    (folder / f"{genre}.html").write_text(page([trace]), encoding="ascii")
    return f"{genre}.html#step-{ranks.index(max(ranks)) + 1}"


def played(browser: Browser, genre: str, folder: Path, is_phone: bool) -> str:
    """A picture of the app's hint, to a solver who has come to the example's hardest step."""
    steps = deduce.solve(example(genre)).steps
    ranks = [(step.tier, len(step.figure)) for step in steps]
    marks = [fact for step in steps[: ranks.index(max(ranks))] for fact in step.conclusions]
    first = table_of(deduce.load(example(genre).to_json() | {"position": marks}))
    width, height, scheme = (360, 724, "dark") if is_phone else (1040, 740, "light")
    with Server(0, page_files(first)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        size = {"width": width, "height": height}
        tab = browser.new_page(viewport=size, device_scale_factor=1.5, color_scheme=scheme)
        tab.goto(server.address)
        for name in ("Hint", "Tell me more", "Show the move")[: 1 if is_phone else 3]:
            tab.get_by_role("button", name=name).click()
        tab.get_by_role("button", name="Tell me more" if is_phone else "Apply").wait_for()
        tab.screenshot(path=folder / f"{genre}.png")
        server.shutdown()
    picture = f'<body style="margin:0"><img src="{genre}.png" width="{width}">'
    (folder / f"{genre}-app.html").write_text(picture, encoding="ascii")
    return f"{genre}-app.html"


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as driver:
        folder = Path(name)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        pictures = {
            "page": (address("sudoku", folder), address("railway", folder)),
            "app": (
                played(browser, "masyu", folder, False),
                played(browser, "killer", folder, True),
            ),
        }
        for image, frames in pictures.items():
            (folder / "frame.html").write_text(FRAME.format(*frames), encoding="ascii")
            size = {"width": 1476, "height": 780}
            tab = browser.new_page(viewport=size, device_scale_factor=1.5, color_scheme="null")
            tab.goto((folder / "frame.html").as_uri())
            tab.screenshot(path=IMAGES / f"{image}.png")


if __name__ == "__main__":
    main()
