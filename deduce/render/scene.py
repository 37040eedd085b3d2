"""What to draw for a step, a what-if or a bare position, whatever it is drawn with."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal

from deduce.core.bits import bits
from deduce.core.facts import Fact, differs, is_positive, var_of
from deduce.core.puzzle import Json
from deduce.core.state import Snapshot, State
from deduce.core.trace import CHAIN_SIZE, Branch, Contradiction, Step, Trace, all_steps
from deduce.render.diagram import Diagram, Ink, differences

Role = Literal["premise", "conclusion", "assumed", "follows", "fault", "look"]
MEANINGS: dict[Role, str] = {
    "premise": "used",
    "conclusion": "new",
    "assumed": "supposed",
    "follows": "would follow",
    "fault": "breaks",
    "look": "look here",
}


class Scene:
    """A position on a puzzle's boards, with marks on top of it."""

    __slots__ = ("area", "arrows", "diagram", "finished", "marks", "noted", "pencilled", "position")

    def __init__(self, diagram: Diagram, position: Snapshot) -> None:
        self.diagram, self.position = diagram, position
        self.marks: dict[Ink, Role] = {}
        self.area: dict[Ink, None] = {}  # the cells and clues of the rules that are cited
        self.noted: set[Ink] = set()  # unmarked cells whose candidates the argument rests on
        self.arrows: list[tuple[Ink, Ink]] = []  # from each link of a chain to the next
        self.pencilled = False  # whether candidates matter here
        self.finished = False  # a solution, which needs no notes or crossed-out edges

    def mark(self, facts: Iterable[Fact], role: Role, as_candidates: bool = False) -> None:
        for fact in facts:
            if ink := self.diagram.ink(fact, as_candidates):
                rival = ink._replace(denied=not ink.denied)
                if self.marks.get(rival) == "premise":  # One candidate has room for one mark.
                    del self.marks[rival]
                self.marks[ink] = role
                self.pencilled |= ink.is_note

    def cite(self, constraints: Iterable[str]) -> None:
        """Shade what some constraints cover, and mark the printed clues that they stand for."""
        for name in constraints:
            places = self.diagram.places(name)
            if name[-1:].isdigit():  # "row 3" is the house; "row 3 clue" is what stands beside it.
                places = [ink for ink in places if ink.kind != "clue"]
            self.area.update(dict.fromkeys(places))
            for ink in places:
                printed = ink.squares[0] in self.diagram.boards[ink.sheet].faces
                if ink.kind == "clue" or (ink.kind == "cell" and printed and len(places) == 1):
                    self.marks[ink] = "premise"

    def note(self, premises: Iterable[str]) -> None:
        inks = map(self.diagram.ink, self.diagram.facts(premises))
        self.noted.update(ink.pointer() for ink in inks if ink and ink.is_note)

    def blame(self, text: str, constraints: Sequence[str]) -> None:
        """Mark a contradiction: the places that its text names, or else those of its rule."""
        self.cite(constraints)
        ruled = self.diagram.places(constraints[0]) if constraints else []
        clues = [ink for ink in ruled if ink.kind == "clue" and ink in self.area]
        open_cells = [ink for ink in ruled if ink.kind != "clue" and self._is_open(ink)]
        blamed = list(self.diagram.named_in(text)) or clues or open_cells
        self.marks = {ink: role for ink, role in self.marks.items() if ink.pointer() not in blamed}
        self.marks.update(dict.fromkeys(blamed, "fault"))

    def _is_open(self, ink: Ink) -> bool:
        var = self.diagram.sheets[ink.sheet].cell.get(ink.squares[0])
        return var is None or not self.position[1] >> var & 1

    def point_at(self, names: Iterable[str], role: Role = "look") -> None:
        """Mark facts, cells, edges, lines and constraints by their names."""
        for name in names:
            if facts := self.diagram.facts([name]):
                self.mark(facts, role, not self.is_placed(facts[0]))
            else:
                self.marks.update(dict.fromkeys(self.diagram.places(name), role))

    def is_placed(self, fact: Fact) -> bool:
        return bool(self.position[1] >> var_of(fact) & 1)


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


def step_scene(diagram: Diagram, state: State, step: Step) -> Scene:
    """A step, on the position before it."""
    scene = Scene(diagram, state.snapshot())
    if not step.branches:
        scene.cite(step.constraints)
    focus = diagram.facts(step.focus)
    premises = diagram.facts(step.premises)
    if step.branches:  # The links of a chain show its argument; the digits around them would not.
        premises = [fact for fact in premises if not diagram.is_number(fact)]
    elif focus:  # A pattern's candidates show it better than those that it lacks.
        premises = [fact for fact in premises if is_positive(fact) or not diagram.is_number(fact)]
    scene.mark(premises, "premise")
    # A number in focus is drawn as a candidate. Any other possibility would pass for known.
    unknown = [fact for fact in state.news(focus) if not diagram.is_number(fact)]
    for ink in filter(None, map(diagram.ink, unknown)):
        scene.marks.setdefault(ink.pointer(), "premise")
    scene.point_at(
        (n for n in step.focus if set(diagram.facts([n])).isdisjoint(unknown)), "premise"
    )
    # Several cases fit on one board only as candidates; as lines or colours they would collide.
    apart = all(map(diagram.is_number, diagram.facts(each.assume for each in step.branches)))
    if 0 < step.size <= CHAIN_SIZE and (apart or len(step.branches) == 1):
        for branch in step.branches:
            _follow(scene, state, branch)
        scene.note(step.premises)
    _conclude(scene, diagram.facts(step.conclusions))
    return scene


def branch_scene(diagram: Diagram, state: State, step: Step, branch: Branch) -> Scene:
    """The whole of one what-if: its assumption, what follows, and how that ends."""
    scene = Scene(diagram, state.snapshot())
    if branch.contradiction is not None:
        scene.blame(branch.contradiction, branch.constraints)
    _follow(scene, state, branch)
    scene.note(step.premises)
    supposed = {ink.pointer() for ink, role in scene.marks.items() if role != "fault"}
    for fact in diagram.facts(step.conclusions) if branch.contradiction is None else ():
        ink = diagram.ink(fact)
        if ink and (ink.kind == "candidate" or ink.pointer() not in supposed):
            _conclude(scene, [fact])
    return scene


def _conclude(scene: Scene, facts: Sequence[Fact]) -> None:
    """Mark conclusions, in place of whatever was supposed about the same things."""
    concluded = {_subject(ink) for fact in facts if (ink := scene.diagram.ink(fact))}
    scene.marks = {
        ink: role
        for ink, role in scene.marks.items()
        if role == "premise" or _subject(ink) not in concluded
    }
    scene.mark(facts, "conclusion")


def _subject(ink: Ink) -> Ink:
    return ink._replace(denied=False) if ink.is_note else ink.pointer()


def _follow(scene: Scene, state: State, branch: Branch) -> None:
    """Mark what a branch supposes and finds, with an arrow to each finding from its last cause."""
    diagram, inside = scene.diagram, state.copy()
    causes: dict[Fact, tuple[int, Fact]] = {}  # by fact: when it became known, and through which
    assumed = diagram.facts([branch.assume])
    links: list[tuple[Fact, Fact]] = []

    def learn(facts: Sequence[Fact]) -> None:
        for fact in facts:
            before = inside.can[:]
            inside.apply(fact)
            cause = causes[fact] = len(causes), fact
            for value, (old, new) in enumerate(zip(before, inside.can, strict=True)):
                causes.update((differs(var, value), cause) for var in bits(old ^ new))

    def link(premises: Sequence[str], found: Sequence[Fact]) -> None:
        recent = [(causes[fact], fact) for fact in diagram.facts(premises) if fact in causes]
        if recent and found:
            (_, cause), premise = max(recent)
            if var_of(cause) != var_of(premise) != var_of(found[0]):
                links.append((cause, premise))
                cause = premise
            links.append((cause, found[0]))

    learn(assumed)
    for step in branch.steps:
        found = diagram.facts(step.conclusions)
        link(step.premises, found)
        learn(found)
        # One step can rule a shape out of a whole line of cells, which would bury the story.
        shown = (fact for fact in found if not _rules_out_a_shape(diagram.ink(fact)))
        scene.mark(shown, "follows", as_candidates=True)
    if len(branch.steps) <= CHAIN_SIZE:
        scene.mark((fact for _, fact in links), "follows", as_candidates=True)
        for ends in links:
            tail, head = (diagram.ink(fact, as_candidate=True) for fact in ends)
            if tail and head:
                scene.arrows.append((tail, head))
    scene.mark(assumed, "assumed", as_candidates=True)


def _rules_out_a_shape(ink: Ink | None) -> bool:
    return ink is not None and ink.kind == "type" and ink.denied


def contradiction_scene(diagram: Diagram, state: State, end: Contradiction) -> Scene:
    scene = Scene(diagram, state.snapshot())
    scene.mark(diagram.facts(end.premises), "premise")
    scene.blame(end.text, end.constraints)
    return scene


def clash_scene(diagram: Diagram, clash: Sequence[str]) -> Scene:
    """The printed puzzle, with the clues that cannot all hold."""
    scene = Scene(diagram, diagram.printed().snapshot())
    for places in map(diagram.places, clash):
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
    scene = Scene(diagram, diagram.solved(solution))
    scene.finished = True
    if other is not None:
        changed = differences(scene.position, diagram.solved(other))
        inks = (ink for var in bits(changed) for ink in diagram.inks_of(var, scene.position))
        scene.marks = {ink: "conclusion" for ink in inks if ink.kind != "gap"}
    return scene
