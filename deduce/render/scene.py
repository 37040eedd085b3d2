"""What to draw, whatever it is drawn with: a position, and what is marked on top of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from deduce.core.bits import bits
from deduce.core.facts import Fact, var_of
from deduce.core.figure import Role
from deduce.core.puzzle import Json
from deduce.core.state import Snapshot, State
from deduce.core.trace import Branch, Step, Trace, all_steps
from deduce.render.diagram import Diagram, differences
from deduce.render.ink import Ink
from deduce.render.solution import solved

# What a step makes of one ink. Of two in one cell, the later shows.
Tone = Literal[
    "plain",  # part of the position
    "earlier",  # supposed or found before, in a what-if that is still open
    "support",  # cited by the proof, but no part of the figure
    "premise",
    "conclusion",
    "removal",
    "ghost",  # part of a case
    "follows",
    "assumed",
    "fault",
    "look",
]
_BENEATH = ("earlier", "support", "premise")  # the figure is drawn over these
HUED = ("group", "area", "route", "note")  # the roles that have a hue
HUES = 5
ALWAYS_WHOLE = 12  # rows or columns; a larger board is cut down to the part that a step is about


class Feature(NamedTuple):
    """A mark of a figure, or an ink with a tone, ready to draw."""

    role: Role | Tone | Literal["cited", "end", "cause", "move"]
    inks: tuple[Ink, ...]
    to: tuple[Ink, ...] = ()
    hue: int = 0
    label: str = ""
    phrase: str = ""


class Window(NamedTuple):
    """The part of a board that is on show."""

    rows: range
    cols: range

    def holds(self, other: Window) -> bool:
        return all(
            a.start <= b.start and b.stop <= a.stop for a, b in zip(self, other, strict=True)
        )


Windows = Mapping[int, Window]  # by sheet


class Panel(NamedTuple):
    """A small board beside a step's own, for one of its cases."""

    title: str
    scene: Scene
    windows: Windows  # on the boards that the case touches
    phrase: str = ""
    verdict: Literal["", "fails", "stands"] = ""
    branch: int = 0  # which of the step's branches it shows, from 1


class Scene:
    """A position on a puzzle's boards, with marks on top of it."""

    def __init__(self, diagram: Diagram, position: Snapshot) -> None:
        self.diagram, self.position = diagram, position
        self.marks: dict[Ink, Tone] = {}
        self.figure: list[Feature] = []
        self.panels: list[Panel] = []
        self.area: dict[Ink, None] = {}  # the cells and clues of the rules that are cited
        self.noted: set[Ink] = set()  # unmarked places that the reader has to be able to see
        self.pencilled = False  # whether candidates matter here
        self.finished = False  # a solution, which needs no notes or crossed-out edges

    def mark(self, facts: Iterable[Fact], tone: Tone, as_candidates: bool = False) -> None:
        for fact in facts:
            if not (ink := self.diagram.ink(fact, as_candidates)):
                continue
            self.pencilled |= ink.is_note
            if ink.kind == "candidate" and ink.denied and tone in ("support", "premise"):
                self.noted.add(ink.pointer())  # It shows by its absence from those that are left.
            elif ink.kind == "way" and tone in ("support", "premise"):
                self.marks[ink.pointer()] = tone  # The position has the way that is left.
            else:
                is_removal = tone == "conclusion" and (ink.denied or ink.kind == "gap")
                self.marks[ink] = "removal" if is_removal else tone

    def point_at(self, names: Iterable[str], tone: Tone = "look") -> None:
        """Mark facts, cells, edges, lines and constraints by their names."""
        for name in names:
            if facts := self.diagram.facts([name]):
                self.mark(facts, tone, not self.is_placed(facts[0]))
            else:
                self.marks.update(dict.fromkeys(self.diagram.places.covered(name), tone))

    def is_placed(self, fact: Fact) -> bool:
        return bool(self.position[1] >> var_of(fact) & 1)

    def features(self) -> Iterator[Feature]:
        """All that is marked, from the bottom up."""
        alike: dict[tuple[Tone, Ink | None], list[Ink]] = {}  # lines and shading of a tone are one
        plain = _dots_under(self.marks)
        for ink, tone in (mark for mark in self.marks.items() if mark[0] not in plain):
            is_shading = ink.kind == "value" and not ink.label.isdigit() and tone != "assumed"
            alike.setdefault((tone, None if ink.kind == "line" or is_shading else ink), []).append(
                ink
            )
        marks = [Feature(tone, tuple(inks)) for (tone, _), inks in alike.items()]
        framed = {ink.pointer() for ink in self.marks if ink.kind in ("cell", "value")}
        framed.update(ink for each in self.figure for ink in each.inks)
        if cited := tuple(ink for ink in self.area if ink.kind == "cell" and ink not in framed):
            yield Feature("cited", cited)
        yield from (mark for mark in marks if mark.role in _BENEATH)
        yield from (each for each in self.figure if each.role != "move")
        yield from (mark for mark in marks if mark.role not in _BENEATH)
        yield from (each for each in self.figure if each.role == "move")

    def involved(self) -> Iterator[Ink]:
        """All that has to be in view."""
        for feature in self.features():
            yield from (*feature.inks, *feature.to) if feature.role != "earlier" else ()
        yield from self.noted
        for panel in self.panels:
            yield from panel.scene.involved()

    def hidden(self) -> set[Ink]:
        """The inks of the position that a marked value stands in place of."""
        filled = (ink for ink in self.marks if ink.kind == "value")
        return {old for ink in filled for old in self.diagram.inks_in(ink, self.position)}

    def shown(self, windows: Windows | None = None) -> list[Ink]:
        """The inks of the position that are to be drawn, on the whole boards or in some windows."""
        diagram, hidden = self.diagram, self.hidden()
        within = (
            None
            if windows is None
            else [v for it in windows.items() for v in diagram.variables_in(it[0], *it[1])]
        )
        inks = diagram.inks(self.position, within)
        hidden |= _dots_under([*inks, *self.marks])
        return [
            ink
            for ink in inks
            if (self.pencilled or not ink.is_note)
            and not (self.finished and ink.kind == "gap")
            and not (hidden and ink in hidden)
        ]

    def windows(self, least: int = 0) -> dict[int, Window]:
        """Each board, cut down to what is involved if it is large, but not below `least` cells."""
        involved = list(self.involved())
        return {
            sheet: window_on(self.diagram, sheet, involved, 2, least, ALWAYS_WHOLE)
            for sheet in range(len(self.diagram.boards))
        }


def _dots_under(inks: Iterable[Ink]) -> set[Ink]:
    """That a cell is unshaded goes without saying once a line enters it."""
    lines = (ink for ink in inks if ink.kind == "line")
    return {Ink("value", ink.sheet, (square,), "w") for ink in lines for square in ink.squares}


def window_on(
    diagram: Diagram, sheet: int, inks: Iterable[Ink], margin: int, least: int = 0, whole: int = 0
) -> Window:
    """The rows and columns that hold some inks. No more than `whole` of either are left uncut."""
    board, spans = diagram.boards[sheet], []
    own = [ink for ink in inks if ink.sheet == sheet]
    for axis, size in enumerate((board.rows, board.cols)):
        # A line's clue stands beside the window, wherever along the line that is.
        along = ("clue", "row" if axis else "column")
        squares = [it for ink in own if (ink.kind, ink.label) != along for it in ink.squares]
        if size <= whole or not squares:
            spans.append(range(size))
            continue
        first = max(0, min(square[axis] for square in squares) - margin)
        stop = min(size, max(square[axis] for square in squares) + margin + 1)
        length = min(size, max(least, stop - first))
        first = min(max(0, (first + stop - length) // 2), size - length)
        spans.append(range(first, first + length))
    return Window(*spans)


def advance(diagram: Diagram, state: State, step: Step) -> None:
    for fact in diagram.facts(step.conclusions):
        state.apply(fact)


def state_after(diagram: Diagram, steps: Iterable[Step]) -> State:
    state = diagram.start()
    for step in steps:
        advance(diagram, state, step)
    return state


def supposing(diagram: Diagram, state: State, branch: Branch) -> State:
    """A copy of a position, with a branch's assumption made."""
    inside = state.copy()
    for fact in diagram.facts([branch.assume]):
        inside.apply(fact)
    return inside


def clash_scene(diagram: Diagram, clash: Sequence[str]) -> Scene:
    """The printed puzzle, with the clues that cannot all hold."""
    scene = Scene(diagram, diagram.printed().snapshot())
    for places in map(diagram.places.covered, clash):
        clues = [ink for ink in places if ink.kind == "clue"]
        scene.marks.update(dict.fromkeys(clues or places, "fault"))
    return scene


def position_scene(diagram: Diagram, trace: Trace, after: int, look: Sequence[str] = ()) -> Scene:
    """The position after some steps. Candidates show once the solver has had need of them."""
    scene = Scene(diagram, state_after(diagram, trace.steps[:after]).snapshot())
    coming = [step for step in trace.steps[after : after + 1] if step.tier > 1]
    stated = [
        text for step in all_steps([*trace.steps[:after], *coming]) for text in step.conclusions
    ]
    scene.pencilled = any(
        (ink := diagram.ink(fact)) is not None and ink.denied and ink.kind != "tip"
        for fact in (*diagram.marked, *diagram.facts(stated))
    )
    scene.point_at(look)
    return scene


def solution_scene(diagram: Diagram, solution: Json, other: Json | None = None) -> Scene:
    """A solution, with the places marked in which another differs from it."""
    scene = Scene(diagram, solved(diagram, solution))
    scene.finished = True
    if other is not None:
        changed = differences(scene.position, solved(diagram, other))
        inks = (ink for var in bits(changed) for ink in diagram.inks_of(var, scene.position))
        scene.marks = {ink: "conclusion" for ink in inks if ink.kind != "gap"}
    return scene
