"""Using the app as a person does: by pointing at the board, pressing keys and reading."""

import json
import re
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from asking import writable

import deduce
from deduce.core.facts import var_of
from deduce.puzzles.modelling import set_up

NODE_MODULES = Path(__file__).parents[2] / "node_modules"


@contextmanager
def running(server):
    Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/"
    finally:
        server.shutdown()
        server.server_close()


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def static_host(folder):
    return running(ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)))


class Person:
    """Rows and columns count from 1, and halves lie between them."""

    def __init__(self, tab, address):
        self.tab, self.address = tab, address

    def visit(self, place=""):
        self.tab.goto("about:blank")
        self.tab.goto(f"{self.address}#{place}")
        self.wait_for("main > *:not(noscript)")
        return self

    def run(self, script, argument=None):
        return self.tab.evaluate(script, argument)

    def wait_for(self, selector):
        self.tab.wait_for_selector(selector)

    def paste(self, text):
        self.visit("home").tab.get_by_label("A puzzle's link or text").fill(text)
        self.press("Open")

    def xy(self, row, column, sheet=0):
        self.wait_for(".surface figure")
        return self.run(
            """([x, y, sheet]) => {
                const board = document.querySelectorAll(".surface svg")[sheet];
                const point = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
                return [point.x, point.y];
            }""",
            [40 * column - 20, 40 * row - 20, sheet],
        )

    def tap(self, row, column, sheet=0, button="left"):
        self.stroke([self.xy(row, column, sheet)], button)

    def drag(self, *corners, sheet=0):
        self.stroke([self.xy(*corner, sheet) for corner in corners])

    def stroke(self, points, button="left"):
        self.tab.mouse.move(*points[0])
        self.tab.mouse.down(button=button)
        for point in points[1:]:
            self.tab.mouse.move(*point)
        self.tab.mouse.up(button=button)

    def keys(self, *keys):
        for key in keys:
            self.tab.keyboard.press(key)

    def press(self, name):
        controls = self.tab.get_by_role("button", name=name, exact=True)
        controls.or_(self.tab.get_by_role("link", name=name, exact=True)).last.click()

    def reads(self, text, where=".message"):
        """Waits for some words to show, and returns all that is said with them."""
        found = self.tab.locator(where, has_text=text).first
        found.wait_for()
        return found.inner_text()

    def sees(self, selector):
        """How many of something the board shows."""
        return self.run("(it) => document.querySelectorAll(it).length", f".surface :is({selector})")

    def open(self, **address):
        """Without loading the page again, so that a site keeps its engine."""
        self.run(
            """(parts) => {
                document.querySelector("main").replaceChildren();
                location.hash = new URLSearchParams(parts);
            }""",
            address,
        )
        self.wait_for("main > *")

    def marks(self):
        """Those of the game that was saved last."""
        saved = map(json.loads, self.run("() => Object.values(localStorage)"))
        games = [game for game in saved if "marks" in game]
        return set(max(games, key=lambda game: game["at"])["marks"]) if games else set()

    def make(self, fact, table):
        """Enter a fact with the first tool of its board, on a slot that is empty."""
        name, value = fact.split("=")
        sheet = int(name.startswith("B:"))
        squares = [(int(r), int(c)) for r, c in re.findall(r"r(\d+)c(\d+)", name)]
        tool = table["sheets"][sheet]["tools"][0]
        middle = [sum(axis) / len(squares) for axis in zip(*squares, strict=True)]
        if "-" in name and value == "on":
            self.drag(*squares, sheet=sheet)
        elif "keys" in tool:
            self.tap(*middle, sheet)
            self.keys(*value)
        else:
            cycle = tool["cycle"] if squares[1:] else tool.get("taps", tool)["cycle"]
            self.tap(*middle, sheet, "left" if value == cycle[0] else "right")

    def finish(self, table):
        """Copy in what is missing of the solution, but for the marks that are only reminders."""
        there = {re.sub(r"dir\((.*)\)=.", r"\1=on", mark) for mark in self.marks()}
        for fact in needed(table):
            if fact not in there:
                self.make(fact, table)


def needed(table):
    puzzle = deduce.load(table["puzzle"])
    setup, facts = set_up(puzzle), writable(table)
    for fact in setup.shown_by(deduce.solve(puzzle).solution):
        mark, variable = setup.model.spell(fact), setup.model.variables[var_of(fact)]
        symbol = setup.grids[variable.sheet].genre.values.get(mark.split("=")[1])
        is_reminder = mark.endswith("=off") or (symbol and symbol.shape in ("dot", "cross"))
        if mark in facts and "(" not in mark and not is_reminder:
            yield mark
