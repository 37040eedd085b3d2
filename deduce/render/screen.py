"""The replay in a terminal: one moment to a screen, and keys to move between them."""

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window

from deduce.core.trace import Trace
from deduce.render import glyphs, story, summary
from deduce.render.glyphs import Line
from deduce.render.moments import Replay
from deduce.render.story import Illustration, Paragraph, Passage
from deduce.render.text import encodable, set_passages

# Each move's keys, and how the foot of the screen names them.
MOVES = {
    "next": (("right", "n", " ", "enter"), "→ next"),
    "back": (("left", "b", "p", "backspace"), "← back"),
    "hard": (("h", "tab"), "h hard"),
    "into": (("down", "i"), "↓ into"),
    "out": (("up", "o"), "↑ out"),
    "start": (("home", "s", "g"), "s start"),
    "end": (("end", "e", "G"), "e end"),
}
_SCROLLS = {"j": 3, "pagedown": 10, "k": -3, "pageup": -10}


class Viewer:
    def __init__(self, trace: Trace) -> None:
        self.replay = Replay(trace)
        self.at = self.replay.opening
        self.scrolled = 0
        body = Window(FormattedTextControl(self._body), always_hide_cursor=True)
        foot = Window(FormattedTextControl(self._foot), height=1, style="reverse")
        self.application: Application[None] = Application(
            Layout(HSplit([body, foot])), key_bindings=self._keys(), full_screen=True
        )

    def run(self) -> None:
        """Until the reader quits. Raises KeyboardInterrupt for Ctrl-C."""
        self.application.run()

    def _keys(self) -> KeyBindings:
        bindings = KeyBindings()
        for move, (keys, _) in MOVES.items():
            for key in keys:
                bindings.add(key)(lambda _, move=move: self._move(move))
        for key, lines in _SCROLLS.items():
            bindings.add(key)(lambda _, lines=lines: self._scroll(lines))
        for key in ("q", "c-d"):
            bindings.add(key)(lambda event: event.app.exit())
        bindings.add("c-c")(lambda event: event.app.exit(exception=KeyboardInterrupt))
        return bindings

    def _move(self, move: str) -> None:
        self.at, self.scrolled = self.replay.routes[self.at].get(move, self.at), 0

    def _scroll(self, lines: int) -> None:
        self.scrolled = max(0, min(self.scrolled + lines, self._overflow()))

    def _overflow(self) -> int:
        return len(self.lines()) - (self.application.output.get_size().rows - 1)

    def lines(self) -> list[Line]:
        """The moment on show. The text comes first, so that a short screen still has it."""
        moment = self.replay.moments[self.at]
        title = summary.title_of(self.replay.trace.puzzle)
        place = f"In step {moment.name.removeprefix('step-').split('.')[0]}. " * bool(moment.depth)
        passages: list[Passage] = [
            Paragraph("heading", place + moment.heading if self.at else title),
            Paragraph("text", moment.text),
            Illustration(moment.scene, whole=moment.step is None and not moment.depth),
        ]
        if moment.step is not None:
            passages += story.what_ifs(self.replay.diagram, moment.step, 1)
        return list(set_passages(passages, self.application.output.get_size().columns))

    def _fragments(self, lines: list[Line]) -> StyleAndTextTuples:
        encoding = self.application.output.encoding() or "utf-8"
        return [
            (_style(style), text)
            for line in lines
            for text, style in (*encodable(line, encoding), ("\n", ""))
        ]

    def _body(self) -> StyleAndTextTuples:
        return self._fragments(self.lines()[self.scrolled :])

    def _foot(self) -> StyleAndTextTuples:
        names = [name for move, (_, name) in MOVES.items() if move in self.replay.routes[self.at]]
        names += ["j/k scroll"] * (self._overflow() > 0)
        return self._fragments([[("  ".join(["", *names, "q quit"]), "")]])[:-1]


def _style(name: str) -> str:
    """A style of the walkthrough, as prompt_toolkit spells it."""
    words = glyphs.STYLES.get(name, "").replace("dim", "brightblack").replace("_", "").split()
    return " ".join(w if w in ("bold", "italic", "reverse") else f"ansi{w}" for w in words)
