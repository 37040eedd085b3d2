"""A trace as a row of moments to step through, shared by the page and the terminal replay."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deduce.core.facts import Fact
from deduce.core.state import State
from deduce.core.trace import Branch, Contradiction, Step, Trace
from deduce.render import story, summary
from deduce.render.argument import contradiction_scene, step_scene
from deduce.render.diagram import Diagram
from deduce.render.scene import (
    Scene,
    Tone,
    advance,
    supposing,
)
from deduce.render.what_if import branch_scene, part_scenes
from deduce.story.regions import LONGEST_PART, parts_of

Supposed = dict[Fact, Tone]  # what holds only inside the what-ifs that are open


class Moment(NamedTuple):
    name: str  # `start`, `step-12`, `step-12.1.3` for the third step of its first branch, `end`
    depth: int
    heading: str
    text: str
    scene: Scene
    step: Step | None = None


class Replay:
    """The moments of a trace, and where each move leads from each of them."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.diagram = Diagram(trace.puzzle, trace.position)
        self.moments = list(self._moments())
        self.routes = _routes(self.moments)

    @property
    def opening(self) -> int:
        """The moment to show first: a lesson's step, or else the start."""
        wanted = f"step-{(self.trace.lesson or {}).get('step')}"
        return next((at for at, each in enumerate(self.moments) if each.name == wanted), 0)

    def _moments(self) -> Iterator[Moment]:
        trace, state = self.trace, self.diagram.start()
        rules = " ".join(summary.rules_of(trace.puzzle))
        yield Moment("start", 0, "The puzzle", rules, Scene(self.diagram, state.snapshot()))
        for number, step in enumerate(trace.steps, 1):
            title = f"Step {number} of {len(trace.steps)}"
            yield from self._step(step, f"step-{number}", title, state, {})
            advance(self.diagram, state, step)
        for number, (heading, texts, picture) in enumerate(
            story.ending(trace, self.diagram, state)
        ):
            name = f"end-{number + 1}" if number else "end"
            yield Moment(name, 0, heading, " ".join(texts), picture.scene)

    def _step(
        self, step: Step, name: str, title: str, state: State, supposed: Supposed
    ) -> Iterator[Moment]:
        scene = _with(step_scene(self.diagram, state, step), supposed)
        heading = f"{title}: {summary.step_heading(self.trace, step)}"
        yield Moment(name, name.count(".") // 2, heading, step.text, scene, step)
        for number, branch in enumerate(step.branches, 1):
            yield from self._branch(step, branch, f"{name}.{number}", state, dict(supposed))

    def _branch(
        self, step: Step, branch: Branch, name: str, state: State, supposed: Supposed
    ) -> Iterator[Moment]:
        diagram, depth = self.diagram, name.count(".") // 2 + 1
        title = f"Case {name.rpartition('.')[2]}" if len(step.branches) > 1 else "What if"
        opening = Scene(diagram, state.snapshot())
        opening.mark(diagram.facts([branch.assume]), "assumed", as_candidates=True)
        sentence = summary.supposition(diagram, branch.assume)
        yield Moment(f"{name}.0", depth, title, sentence, _with(opening, supposed))
        inside = supposing(diagram, state, branch)
        supposed |= dict.fromkeys(diagram.facts([branch.assume]), "assumed")
        parts = (
            [*zip(parts_of(branch.steps), part_scenes(diagram, state, step, branch), strict=True)]
            if len(branch.steps) > LONGEST_PART
            else []
        )
        starts = {part.start + 1: (n, part, scene) for n, (part, scene) in enumerate(parts, 1)}
        for number, inner in enumerate(branch.steps, 1):
            if number in starts:
                count, part, scene = starts[number]
                said = summary.part_heading(diagram, count, branch.steps[part.start : part.stop])
                yield Moment(f"{name}.part-{count}", depth, title, f"{said[:-1]}.", scene)
            place = f"{title}, {number} of {len(branch.steps)}"
            yield from self._step(inner, f"{name}.{number}", place, inside, supposed)
            advance(diagram, inside, inner)
            supposed |= dict.fromkeys(diagram.facts(inner.conclusions), "earlier")
        if branch.contradiction is not None:
            end = Contradiction(branch.contradiction, branch.constraints, branch.premises)
            scene = _with(contradiction_scene(diagram, inside, end), supposed)
            yield Moment(f"{name}.end", depth, "Contradiction", branch.contradiction, scene)
        else:
            scene = branch_scene(diagram, state, step, branch)
            yield Moment(
                f"{name}.end", depth, f"{title}, in all", summary.upshot(diagram, step), scene
            )


class Alternatives(Replay):
    """Some moves of one position, each shown as if it were the next."""

    def __init__(self, trace: Trace, board: State, steps: Sequence[Step]) -> None:
        self._board, self._steps = board, steps
        super().__init__(trace)

    @property
    def opening(self) -> int:
        return 0

    def _moments(self) -> Iterator[Moment]:
        for number, step in enumerate(self._steps, 1):
            title = f"Move {number}" if self._steps[1:] else "The move"
            yield from self._step(step, f"step-{number}", title, self._board, {})


def _with(scene: Scene, supposed: Supposed) -> Scene:
    """The scene, with what is only supposed told apart from what is known."""
    filled = {ink.pointer() for ink in scene.marks if ink.kind == "value"}
    for fact, role in supposed.items():
        ink = scene.diagram.ink(fact)
        if ink and ink.kind == "candidate" and (scene.is_placed(fact) or ink.pointer() in filled):
            continue  # A value hides its cell's candidates, and must not take on their mark.
        is_free = ink and scene.marks.get(ink, "support") == "support"
        if ink and is_free and (role == "assumed" or not ink.denied):
            scene.marks[ink] = role
    return scene


def _routes(moments: list[Moment]) -> list[dict[str, int]]:
    """For each moment, where the moves that make sense there lead."""
    routes: list[dict[str, int]] = [{} for _ in moments]
    latest: list[int] = []  # the last moment at each depth that is still open
    waiting: list[int] = []  # moments that no hard step has followed yet
    for at, moment in enumerate(moments):
        depth = moment.depth
        for closed in latest[depth:]:
            routes[closed]["next"] = at
        if at:
            routes[at]["back"] = latest[min(depth, len(latest) - 1)]
        if depth:
            routes[at]["out"] = latest[depth - 1]
            routes[latest[depth - 1]].setdefault("into", at)
        elif moment.step and moment.step.tier > 1:
            while waiting:
                routes[waiting.pop()]["hard"] = at
        latest[depth:] = [at]
        waiting.append(at)
    for route in routes[1:]:
        route["start"] = 0
    for route in routes[:-1]:
        route["end"] = len(moments) - 1
    return routes
