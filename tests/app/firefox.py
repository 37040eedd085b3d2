"""An ordinary Firefox, driven over WebDriver BiDi. Playwright needs a patched one."""

import json
import re
import subprocess
import time
from contextlib import contextmanager

from driving import Person
from websockets.sync.client import connect

PATIENCE = 120  # seconds


@contextmanager
def at_firefox(path, profile, address):
    command = [path, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as browser:
        try:
            lines = (re.search(r"ws://\S+", line) for line in browser.stderr)
            with connect(f"{next(filter(None, lines))[0]}/session", proxy=None) as socket:
                yield FirefoxPerson(socket, address)
        finally:
            browser.terminate()


class FirefoxPerson(Person):
    def __init__(self, socket, address):
        self.socket, self.address = socket, address
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(PATIENCE))
        assert reply["type"] == "success", reply
        return reply["result"]

    def visit(self):
        url = self.address
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")
        self.wait_for("main > *:not(noscript)")
        return self

    def run(self, script, argument=None):
        expression = f"JSON.stringify(({script})({json.dumps(argument)}) ?? null)"
        target = {"context": self.context}
        done = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def find(self, selector, words):
        """The middle and the text of the last element on show that has some words."""
        script = """([selector, words]) => {
            const found = [...document.querySelectorAll(selector)].findLast(
                (it) => it.checkVisibility() && it.textContent.includes(words));
            const box = found?.getBoundingClientRect();
            return found && [box.x + box.width / 2, box.y + box.height / 2, found.innerText];
        }"""
        deadline = time.monotonic() + PATIENCE
        while not (found := self.run(script, [selector, words])):
            assert time.monotonic() < deadline, f"no {selector} says {words!r}"
            time.sleep(0.05)
        return found

    def wait_for(self, selector):
        self.find(selector, "")

    def reads(self, text, where=".message"):
        return self.find(where, text)[2]

    def press(self, name):
        self.stroke([self.find(".bar > *", name)[:2]])

    def stroke(self, points, button="left"):
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points)
        down, up = (
            {"type": it, "button": 2 * (button == "right")} for it in ("pointerDown", "pointerUp")
        )
        self.act("pointer", [first, down, *rest, up])

    def keys(self, *keys):
        self.act("key", [{"type": it, "value": key} for key in keys for it in ("keyDown", "keyUp")])

    def act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])
