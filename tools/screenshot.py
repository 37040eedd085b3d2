"""Remake docs/images/page.png: a page on a desktop, and another on a phone in dark mode.

python -m tools.screenshot
"""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import deduce
from deduce.puzzles.examples import example
from deduce.render.html import page

IMAGE = Path(__file__).parent.parent / "docs" / "images" / "page.png"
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


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as driver:
        folder = Path(name)
        frame = FRAME.format(address("sudoku", folder), address("railway", folder))
        (folder / "frame.html").write_text(frame, encoding="ascii")
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(
            viewport={"width": 1476, "height": 780}, device_scale_factor=1.5, color_scheme="null"
        )
        tab.goto((folder / "frame.html").as_uri())
        tab.screenshot(path=IMAGE)


if __name__ == "__main__":
    main()
