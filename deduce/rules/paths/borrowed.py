"""A cell of a network whose twin lies on a sliding path has to suit both."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deduce.core.bits import bits, has, mask_of
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.cells import Shape, Slide
from deduce.core.constraints.networks import Network
from deduce.core.constraints.twins import Twin
from deduce.core.facts import BRANCH, TURN, UNUSED, WALL, YES, Fact, differs
from deduce.core.geometry import DIRECTIONS
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import group
from deduce.rules.kit.words import values
from deduce.rules.paths._cells import START, denies_tips, name_of
from deduce.rules.registry import technique


class SameExits(NamedTuple):
    """Two cells with the same exits, and the constraints that say so."""

    shape: Shape
    slide: Slide
    links: Sequence[Twin]

    def reason(self, text: str) -> Reason:
        twins = group([self.shape.cell, name_of(self.slide)], phrase="the same exits")
        return Reason(text, [self.shape, self.slide, *self.links], (), figure=[twins])


def _matches(model: Model) -> dict[Constraint, list[SameExits]]:
    networks = {network.sheet for network in model.all(Network)}
    links: dict[tuple[int, ...], Twin] = {}
    for twin in model.all(Twin) if networks else ():
        links[twin.scope] = links[twin.scope[::-1]] = twin
    linked = {var for var, _ in links} - {WALL}
    shapes = [
        each for each in model.all(Shape) if each.sheet in networks and linked & {*each.scope}
    ]
    matches: dict[Constraint, list[SameExits]] = {}
    for slide in (each for each in model.all(Slide) if linked & {*each.scope}):
        for shape in shapes:
            pairs = [(shape.scope[way], slide.scope[way]) for way in DIRECTIONS]
            if all(pair in links for pair in pairs if pair != (WALL, WALL)):
                match = SameExits(shape, slide, [links[pair] for pair in pairs if pair in links])
                for cell in (shape, slide):
                    matches.setdefault(cell, []).append(match)
    return matches


def _has_twin(cell: Constraint) -> bool:
    return cell in cell.sheet.model.derived(_matches)


@technique(
    "borrowed-types",
    "Borrowed types",
    tier=2,
    cost=20,
    on=Shape,
    when=_has_twin,
    summary="A cell of the network has a twin on the tiger's path.",
)
def borrowed_types(state: State, shape: Shape) -> Iterator[Deduction]:
    """The path visits every white cell, never branches, and turns only at a wall. Twins have the
    same exits, so the network's cell is neither empty nor a branch, and turns only if its twin can.
    """
    cell = shape.cell
    for match in state.model.derived(_matches)[shape]:
        barred = state.dom[cell] & mask_of([UNUSED, BRANCH, *([] if match.slide.walls else [TURN])])
        if barred:
            yield Deduction(
                [differs(cell, kind) for kind in bits(barred)], _why_types, match, barred
            )


def _why_types(state: State, match: SameExits, barred: int) -> Reason:
    shape, slide, _ = match
    cell = shape.cell
    turning = ", and has no wall to turn at there" if has(barred, TURN) else ""
    text = (
        f"{state.model.name(cell)} has the same exits as {name_of(slide)}. The path visits that "
        f"cell without branching{turning}, so {state.model.name(cell)} cannot be "
        f"{values(state.model, cell, barred, 'or')}."
    )
    return match.reason(text)


@technique(
    "borrowed-passage",
    "Borrowed passage",
    tier=2,
    cost=20,
    on=Slide,
    when=_has_twin,
    summary="A cell on the tiger's path has a twin in the network.",
)
def borrowed_passage(state: State, slide: Slide) -> Iterator[Deduction]:
    """Twins have the same exits, and a network has no dead end, so no endpoint lies there."""
    if facts := state.news(differs(var, YES) for var in slide.scope[START:]):
        yield Deduction(facts, _why_passage, state.model.derived(_matches)[slide][0], facts)


def _why_passage(state: State, match: SameExits, facts: Sequence[Fact]) -> Reason:
    shape, slide, _ = match
    text = (
        f"{name_of(slide)} has the same exits as {state.model.name(shape.cell)}, and the "
        f"network has no dead end. So the path {denies_tips(state.model, facts)} there."
    )
    return match.reason(text)
