"""Sets of candidates, laid out as in `kit.clashes`, and what a claim rules out among them."""

from deduce.core.bits import bits, intersection, is_single
from deduce.core.cache import remembered
from deduce.core.facts import Fact, differs
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.kit.clashes import Clashes
from deduce.rules.kit.seeing import Vision

Candidates = int
Node = tuple[int, int]  # the claim that a digit is in one of a set of cells


def only_houses(model: Model) -> bool:
    """Whether candidates of different cells clash in no other way."""
    return not model.derived(Vision).is_far and not model.derived(Clashes).relations


def candidates_of(model: Model, node: Node) -> Candidates:
    return node[1] << node[0] * len(model.variables)


def cells_in(model: Model, candidates: Candidates, digit: int) -> int:
    return candidates >> digit * len(model.variables) & model.everything


def open_candidates(state: State) -> Candidates:
    return state.model.derived(Clashes).open_candidates(state)


@remembered
def in_sight(model: Model, node: Node) -> Candidates:
    """A claim's digit, in the cells that see all of its own."""
    return candidates_of(model, (node[0], model.derived(Vision).seeing(node[1])))


@remembered
def ruled_out(model: Model, node: Node) -> Candidates:
    """That, and the other digits of its cell, and whatever a rule on two cells forbids."""
    (digit, cells), clashes, lost = node, model.derived(Clashes), in_sight(model, node)
    if clashes.relations:
        return lost | intersection(clashes.denied_by(cell)[digit] for cell in bits(cells))
    rivals = (rival for rival in range(len(model.planes)) if rival != digit and is_single(cells))
    return lost | sum(candidates_of(model, (rival, cells)) for rival in rivals)


def each_of(model: Model, candidates: Candidates) -> list[Node]:
    places = (divmod(index, len(model.variables)) for index in bits(candidates))
    return [(digit, 1 << cell) for digit, cell in places]


def eliminations(model: Model, candidates: Candidates) -> list[Fact]:
    places = (divmod(index, len(model.variables)) for index in bits(candidates))
    return [differs(cell, digit) for digit, cell in places]
