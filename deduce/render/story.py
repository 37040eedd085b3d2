"""A walkthrough as paragraphs and pictures, ready to be set as text or Markdown."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from deduce.core.state import State
from deduce.core.trace import CHAIN_SIZE, Branch, Step, Trace
from deduce.render import summary
from deduce.render.argument import contradiction_scene, step_scene
from deduce.render.diagram import Diagram
from deduce.render.scene import (
    Scene,
    advance,
    clash_scene,
    position_scene,
    solution_scene,
)
from deduce.render.what_if import part_scenes
from deduce.rules.kit.words import listing
from deduce.story.outline import in_a_sentence, routine_finish, turning_points
from deduce.story.regions import parts_of
from deduce.story.shorthand import Routine, anchors, jots, written

Boards = Literal["key", "hard", "all", "none"]
KEY_BOARDS, CELLS_PER_BOARD = 6, 30  # by default; a large puzzle has more turning points
_ROUTINE_LENGTH = 240  # characters in one paragraph


class Detail(NamedTuple):
    """How much a walkthrough tells."""

    boards: Boards = "key"
    brief: bool = False  # only the steps above tier 1
    full: bool = False  # every step's own sentence


USUAL = Detail()


class Paragraph(NamedTuple):
    kind: Literal["title", "heading", "text", "field", "step", "item", "routine"]
    text: str
    label: str = ""  # a field's name, the numbers of steps, or what starts a line of a what-if
    depth: int = 0  # how far it is nested in a step


class Illustration(NamedTuple):
    scene: Scene
    caption: str = ""  # in place of the legend
    whole: bool = False  # never cut down to the part that is marked


class Ending(NamedTuple):
    heading: str
    texts: list[str]
    picture: Illustration


Passage = Paragraph | Illustration


def walkthrough(trace: Trace, detail: Detail) -> Iterator[Passage]:
    diagram = Diagram(trace.puzzle, trace.position)
    state = diagram.start()
    yield Paragraph("title", summary.title_of(trace.puzzle))
    if credit := summary.credit_of(trace.puzzle):
        yield Paragraph("text", credit)
    for number, rules in enumerate(summary.rules_of(trace.puzzle)):
        yield Paragraph("field", rules, "" if number else "Rules")
    for label, text in summary.overview(trace):
        yield Paragraph("field", text, label)
    for number, idea in enumerate(summary.ideas_of(trace, diagram)):
        text = f"{summary.idea_sentence(idea)} ({summary.numbers_of(idea.steps)})."
        yield Paragraph("field", text, "" if number else "Outline")
    if detail.boards != "none":
        yield Illustration(Scene(diagram, state.snapshot()), whole=True)
    yield from _Teller(trace, diagram, state, detail).passages()
    for heading, texts, picture in ending(trace, diagram, state):
        yield Paragraph("heading", heading)
        said: list[Passage] = [Paragraph("text", text) for text in texts]
        drawn: list[Passage] = [picture] if picture.whole or detail.boards != "none" else []
        yield from drawn + said if trace.status == "solved" else said + drawn


class _Teller:
    """Tells the steps, and moves the state on. An idea is proved once, and then only named."""

    def __init__(self, trace: Trace, diagram: Diagram, state: State, detail: Detail) -> None:
        self.trace, self.diagram, self.state, self.detail = trace, diagram, state, detail
        self.drawn = _drawn(trace, diagram, detail.boards)
        # A board for each part of every long what-if would swamp a very hard solve.
        self.in_parts = (
            set(turning_points(trace.steps)[:3]) if detail.boards == "key" else self.drawn
        )
        self.in_full = detail.full or detail.boards == "all"
        self.routine = Routine()
        self.first_told: dict[str, int] = {}  # by text: the number of its step

    def passages(self) -> Iterator[Passage]:
        steps, met = self.trace.steps, set[str]()
        is_cut = self.trace.status == "solved" and not self.in_full and not self.detail.brief
        finish = routine_finish(steps) if is_cut else len(steps) + 1
        for number, step in enumerate(steps, 1):
            if number < finish and not (self.detail.brief and step.tier == 1):
                yield from self._told(number, step, step.technique in met)
            met.add(step.technique)
            advance(self.diagram, self.state, step)
        yield from self._routine()
        if rest := range(finish, len(steps) + 1):
            used = dict.fromkeys(steps[number - 1].technique for number in rest)
            names = listing(in_a_sentence(self.trace, it) for it in used)
            yield Paragraph("routine", f"The rest is routine: {names}.", _label(rest))

    def _told(self, number: int, step: Step, is_known: bool) -> Iterator[Passage]:
        first = self.first_told.setdefault(step.text, number)
        is_repeat = step.tier == 3 and first < number  # the same argument, which now finds more
        name = (
            f"As in step {first}"
            if is_repeat
            else summary.technique_name(self.trace, step.technique)
        )
        is_named = is_repeat or (step.tier <= 2 and number not in self.drawn)
        if is_known and is_named and not self.in_full:
            found = jots(self.state, self.diagram.facts(step.conclusions), step.text)
            if found and len(written(found)) < len(step.text):
                if len(str(self.routine)) > _ROUTINE_LENGTH:
                    yield from self._routine()
                self.routine.add(number, name, found, anchors(step, written(found)), step.tier)
                return
        yield from self._routine()
        name = summary.technique_name(self.trace, step.technique)
        if step.tier > 2 or number in self.drawn:
            yield from told_step(
                self.trace,
                self.diagram,
                self.state,
                step,
                number,
                number in self.drawn,
                number in self.in_parts,
            )
        else:
            is_named = step.tier > 1 or not self.in_full
            yield Paragraph("item", f"{name}. " * is_named + step.text, f"{number}.")

    def _routine(self) -> Iterator[Paragraph]:
        routine, self.routine = self.routine, Routine()
        if routine.numbers:
            yield Paragraph("routine", str(routine), _label(routine.numbers))


def _label(numbers: Sequence[int]) -> str:
    return "–".join(map(str, dict.fromkeys((numbers[0], numbers[-1])))) + "."


def _drawn(trace: Trace, diagram: Diagram, boards: Boards) -> set[int]:
    """The numbers of the steps that get a board."""
    least = {"all": 1, "hard": 2, "key": 4, "none": 7}[boards]
    drawn = {number for number, step in enumerate(trace.steps, 1) if step.tier >= least}
    if boards == "key":
        cells = sum(sheet.rows * sheet.cols for sheet in diagram.sheets)
        drawn.update(turning_points(trace.steps)[: max(KEY_BOARDS, cells // CELLS_PER_BOARD)])
    return drawn


def chosen_steps(trace: Trace, numbers: Sequence[int], boards: Boards) -> Iterator[Passage]:
    diagram = Diagram(trace.puzzle, trace.position)
    state, wanted, drawn = diagram.start(), set(numbers), _drawn(trace, diagram, boards)
    for number, step in enumerate(trace.steps[: max(wanted, default=0)], 1):
        if number in wanted:
            yield from told_step(trace, diagram, state, step, number, number in drawn)
        advance(diagram, state, step)


def told_step(
    trace: Trace,
    diagram: Diagram,
    state: State,
    step: Step,
    number: int | None,
    drawn: bool,
    in_parts: bool = True,
) -> Iterator[Passage]:
    yield Paragraph("step", summary.step_heading(trace, step), f"{number}." if number else "")
    yield Paragraph("text", step.text, depth=1)
    yield from what_ifs(diagram, step, 1, state if drawn and in_parts else None)
    if drawn:
        yield Illustration(step_scene(diagram, state, step))


def what_ifs(
    diagram: Diagram, step: Step, depth: int, state: State | None = None
) -> Iterator[Passage]:
    """A step's branches. One that has no move says nothing that the step's text does not.

    Given the position before the step, a branch too long for one board has one for each part.
    """
    for branch in step.branches:
        if branch.steps or (branch.contradiction and len(step.branches) > 1):
            scenes = (
                part_scenes(diagram, state, step, branch)
                if state and len(branch.steps) > CHAIN_SIZE
                else ()
            )
            yield from _what_if(diagram, step, branch, depth, [*map(Illustration, scenes)])


def _what_if(
    diagram: Diagram, step: Step, branch: Branch, depth: int, pictures: Sequence[Illustration]
) -> Iterator[Passage]:
    yield Paragraph("item", summary.supposition(diagram, branch.assume), "▸", depth)
    parts = list(parts_of(branch.steps))
    for count, part in enumerate(parts, 1):
        moves = branch.steps[part.start : part.stop]
        if parts[1:]:
            yield Paragraph("item", summary.part_heading(diagram, count, moves), "▸", depth + 1)
        inner_depth = depth + 1 + bool(parts[1:])
        for number, inner in enumerate(moves, part.start + 1):
            yield Paragraph("item", inner.text, f"{number})", inner_depth)
            yield from what_ifs(diagram, inner, inner_depth + 1)
        yield from pictures[:-1][count - 1 : count]
    if branch.contradiction is not None:
        yield Paragraph("item", f"Contradiction: {branch.contradiction}", "✗", depth + 1)
    elif not set(step.conclusions) <= {it for inner in branch.steps for it in inner.conclusions}:
        yield Paragraph("item", summary.upshot(diagram, step), "·", depth + 1)
    yield from pictures[-1:]


def ending(trace: Trace, diagram: Diagram, state: State) -> Iterator[Ending]:
    """How a trace ends, given the position after its last step."""
    if trace.solution is not None and trace.status == "solved":
        keys = [f"{label}: {key}" for label, key in summary.key_lines(trace.puzzle, trace.keys)]
        yield Ending(
            "Solution", keys, Illustration(solution_scene(diagram, trace.solution), whole=True)
        )
    elif len(trace.solutions) == 2:
        first, second = trace.solutions
        texts = [f"{summary.OUTCOMES['multiple']} {summary.difference_sentence(trace)}"]
        for heading, scene in (
            ("One solution", solution_scene(diagram, first, second)),
            ("Another solution", solution_scene(diagram, second, first)),
        ):
            yield Ending(
                heading, texts, Illustration(scene, "The differences are marked.", whole=True)
            )
            texts = []
    elif trace.contradiction is not None:
        scene = contradiction_scene(diagram, state, trace.contradiction)
        yield Ending("Contradiction", [trace.contradiction.text], Illustration(scene))
        caption = "The clues that clash are marked." * bool(trace.clash)
        clash = Illustration(clash_scene(diagram, trace.clash), caption)
        yield Ending("No solution", [summary.clash_sentence(trace)], clash)
    else:
        reached = Illustration(position_scene(diagram, trace, len(trace.steps)), whole=True)
        yield Ending("Position reached", [summary.OUTCOMES[trace.status]], reached)
