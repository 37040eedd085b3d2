"""The scenes of a what-if: what is supposed, the numbered moves, and where they end."""

from collections.abc import Iterator, Sequence
from functools import partial

from deduce.core.bits import bits
from deduce.core.facts import Fact, differs, var_of
from deduce.core.figure import Mark
from deduce.core.state import State
from deduce.core.trace import CHAIN_SIZE, Branch, Step
from deduce.render.diagram import Diagram
from deduce.render.ink import Ink
from deduce.render.marking import blame, culprits_of, draw_for_case, keep_in_view, subject_of
from deduce.render.scene import Feature, Scene
from deduce.story.regions import parts_of


def branch_scene(diagram: Diagram, state: State, step: Step, branch: Branch) -> Scene:
    """The whole of one what-if: its assumption, its numbered moves, and how they end."""
    scene = Scene(diagram, state.snapshot())
    follow(scene, state, step, branch)
    if branch.contradiction is None:
        scene.mark(unclaimed(scene, diagram.facts(step.conclusions)), "conclusion")
    return scene


def part_scenes(diagram: Diagram, state: State, step: Step, branch: Branch) -> Iterator[Scene]:
    """A what-if a few moves at a time, each part on the position that those before it leave."""
    inside, entered = state.copy(), diagram.facts([branch.assume])
    for part in parts_of(branch.steps):
        scene = Scene(diagram, inside.snapshot())
        scene.mark(filter(partial(_is_entry, diagram), entered * bool(part.start)), "earlier")
        follow(scene, inside, step, branch, part)
        yield scene
        moves = branch.steps[part.start : part.stop]
        entered += [fact for move in moves for fact in diagram.facts(move.conclusions)]
        for fact in entered:
            inside.apply(fact)


def follow(
    scene: Scene, state: State, step: Step, branch: Branch, part: range | None = None
) -> None:
    """Mark what a branch supposes, what it finds, and where it breaks; or only a part of that."""
    diagram, part = scene.diagram, range(len(branch.steps)) if part is None else part
    moves = branch.steps[part.start : part.stop]
    assumed = diagram.facts([branch.assume] * (not part.start))
    if len(moves) > CHAIN_SIZE:  # It is followed in parts; this is only where it all leads.
        found = [fact for move in moves for fact in diagram.facts(move.conclusions)]
        scene.mark(filter(partial(_is_entry, diagram), found), "follows")
    else:
        _trace_moves(scene, state, assumed, moves, part.start + 1)
    scene.mark(assumed, "assumed", as_candidates=True)
    if branch.contradiction is not None and part.stop == len(branch.steps):
        for mark in case_marks(step, branch):
            draw_for_case(scene, step, mark.phrase)
        names = [name for mark in case_marks(step, branch) for name in mark.places]
        culprits = [ink for name in names for ink in diagram.places.culprit(name)]
        blame(scene, culprits or culprits_of(diagram, branch.contradiction, branch.constraints))
        keep_in_view(scene, branch.contradiction)


def case_marks(step: Step, branch: Branch) -> list[Mark]:
    return [it for it in step.figure if it.role == "case" and it.facts[:1] == (branch.assume,)]


def unclaimed(scene: Scene, facts: Sequence[Fact]) -> list[Fact]:
    """The facts about things of which nothing has been supposed."""
    supposed = {
        subject_of(ink) for ink, tone in scene.marks.items() if tone in ("assumed", "follows")
    }
    cells = {ink.pointer() for ink in supposed}
    inks = ((fact, scene.diagram.ink(fact)) for fact in facts)
    return [
        fact
        for fact, ink in inks
        if ink
        and supposed.isdisjoint((subject_of(ink), ink.pointer()))
        and (ink.is_note or ink.pointer() not in cells)
    ]


def _trace_moves(
    scene: Scene, state: State, assumed: Sequence[Fact], moves: Sequence[Step], first: int
) -> None:
    diagram = scene.diagram
    for move in moves:
        # One step can rule a shape, or a path's end, out of many cells, which buries the story.
        found = diagram.facts(move.conclusions)
        shown = [fact for fact in found if not _is_sweeping(diagram.ink(fact))]
        scene.mark(shown or found[:1], "follows", as_candidates=True)
        premises = map(diagram.ink, diagram.facts(move.premises))
        scene.noted.update(ink.pointer() for ink in premises if ink and ink.is_note)
        keep_in_view(scene, move.text)
    for ends in _causes(diagram, state, assumed, moves):
        tail, head = (diagram.ink(fact, as_candidate=True) for fact in ends)
        if tail and head and tail.is_note and head.is_note:
            scene.mark(ends, "follows", as_candidates=True)
            scene.figure.append(Feature("cause", (tail,), (head,)))
    scene.figure += move_numbers(diagram, moves, first)


def move_numbers(diagram: Diagram, moves: Sequence[Step], first: int = 1) -> Iterator[Feature]:
    """Each nested step's number, on the plainest thing that it finds."""
    for number, step in enumerate(moves, first):
        inks = (diagram.ink(fact, as_candidate=True) for fact in diagram.facts(step.conclusions))
        for ink in sorted(filter(None, inks), key=lambda it: it.denied or it.kind == "gap")[:1]:
            yield Feature("move", (ink,), label=str(number))


def _causes(
    diagram: Diagram, state: State, assumed: Sequence[Fact], moves: Sequence[Step]
) -> Iterator[tuple[Fact, Fact]]:
    """For each finding of a branch, the way to it from its latest cause."""
    inside = state.copy()
    causes: dict[Fact, tuple[int, Fact]] = {}  # by fact: when it became known, and through which

    def learn(facts: Sequence[Fact]) -> None:
        for fact in facts:
            before = inside.can[:]
            inside.apply(fact)
            cause = causes[fact] = len(causes), fact
            for value, (old, new) in enumerate(zip(before, inside.can, strict=True)):
                causes.update((differs(var, value), cause) for var in bits(old ^ new))

    learn(assumed)
    for step in moves:
        found = diagram.facts(step.conclusions)
        recent = [(causes[fact], fact) for fact in diagram.facts(step.premises) if fact in causes]
        if recent and found:
            (_, cause), premise = max(recent)
            if var_of(cause) != var_of(premise) != var_of(found[0]):
                yield cause, premise
                cause = premise
            yield cause, found[0]
        learn(found)


def _is_entry(diagram: Diagram, fact: Fact) -> bool:
    ink = diagram.ink(fact)
    return ink is not None and not ink.denied and ink.kind != "cell"


def _is_sweeping(ink: Ink | None) -> bool:
    return ink is not None and ink.kind in ("type", "tip") and ink.denied
