"""Facts and premises about the layouts that a cell with a type may take.

A layout is a cell's set of exits, and a set of layouts is an integer, as in `constraints.lanes`.
"""

from collections.abc import Callable, Collection, Iterable, Sequence

from deduce.core.bits import bits, has, is_single, mask_of, union
from deduce.core.cache import remembered
from deduce.core.constraints.base import Constraint, Domains
from deduce.core.constraints.cells import IS_OFF, IS_ON, Shape
from deduce.core.constraints.lanes import OF_TYPE, WITH_EXIT, layouts_within
from deduce.core.facts import Fact, differs, equals, is_positive, unused, used, value_of, var_of
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.kit.cache import reason_by_candidates
from deduce.rules.kit.premises import fewest, limited, narrowing

# A step of tier 1 may read only so many cells' types off their lines.
MOST_READ, LONGEST_READ = 7, 12


@remembered
def types_in(layouts: int) -> int:
    return mask_of(kind for kind, group in enumerate(OF_TYPE) if group & layouts)


def exit_facts(state: State, shape: Shape, layouts: int) -> list[Fact]:
    """The new facts about a cell's exits that hold in all of some layouts."""
    facts = []
    for edge, with_exit in zip(shape.scope, WITH_EXIT, strict=False):
        if state.dom[edge] & IS_OFF and state.dom[edge] & IS_ON:
            if not layouts & with_exit:
                facts.append(unused(edge))
            elif not layouts & ~with_exit:
                facts.append(used(edge))
    return facts


def type_facts(state: State, shape: Shape, layouts: int) -> list[Fact]:
    """Likewise about its type."""
    return narrowing([shape.cell], [state.dom[shape.cell]], [types_in(layouts)])


def layout_facts(state: State, shape: Shape, layouts: int) -> list[Fact]:
    return type_facts(state, shape, layouts) + exit_facts(state, shape, layouts)


def denied_by(shape: Shape, facts: Iterable[Fact]) -> int:
    """The layouts of a cell that go against one of the facts."""
    layouts = 0
    for fact in facts:
        if (var := var_of(fact)) in shape.scope:
            is_type = var == shape.cell
            named = OF_TYPE[value_of(fact)] if is_type else ~WITH_EXIT[shape.scope.index(var)]
            layouts |= ~named if is_positive(fact) else named
    return layouts


def least_layouts(
    state: State, shapes: Sequence[Shape], suffices: Callable[[tuple[int, ...]], object]
) -> tuple[list[Fact], tuple[int, ...]]:
    """Known facts, none to spare, that leave the cells with layouts that suffice; and those.

    Lines are kept in preference to types, which often merely restate them, and what was known
    before a what-if began is kept in preference to both.
    """
    model, before = state.model, state.base or state
    free = [layouts_within(shape.read(model.domains)) for shape in shapes]
    cuts: dict[Fact, list[tuple[int, int]]] = {}
    for place, shape in enumerate(shapes):
        for fact, allowed in _evidence(shape, shape.read(state.dom)):
            cuts.setdefault(fact, []).append((place, allowed))

    def left(facts: Iterable[Fact]) -> tuple[int, ...]:
        layouts = free[:]
        for fact in facts:
            for place, kept in cuts[fact]:
                layouts[place] &= kept
        return tuple(layouts)

    def worth(fact: Fact) -> tuple[bool, bool]:
        return before.holds(fact), model.variables[var_of(fact)].role == "edge"

    holds = remembered(suffices)  # many facts make no difference, so the same layouts come up again
    kept = fewest(sorted(cuts, key=worth), lambda some: holds(left(some)))
    return _joined(state, kept), left(kept)


@remembered
def _evidence(shape: Shape, domains: Domains) -> list[tuple[Fact, int]]:
    """Each fact that is known about a cell, with the layouts that it leaves."""
    lost = shape.sheet.model.domains[shape.cell] & ~domains[-1]
    facts = [differs(shape.cell, kind) for kind in bits(lost)]
    for edge, domain in zip(shape.scope, domains, strict=True):
        if edge in shape.edges and is_single(domain):
            facts.append(unused(edge) if domain == IS_OFF else used(edge))
    return [(fact, ~denied_by(shape, [fact])) for fact in facts]


def _joined(state: State, facts: list[Fact]) -> list[Fact]:
    """The facts, naming a cell's type where they rule out every other."""
    for var in {var_of(fact) for fact in facts}:
        others = limited(state, var, state.dom[var])
        if is_single(state.dom[var]) and len(others) > 2 and set(others) <= set(facts):
            facts = [fact for fact in facts if fact not in others]
            facts.append(equals(var, state.value(var)))
    return facts


@reason_by_candidates
def ruling_out(state: State, shape: Shape, unwanted: int) -> list[Fact]:
    """Known facts, none to spare, that deny a cell some layouts."""
    return least_layouts(state, [shape], lambda layouts: not layouts[0] & unwanted)[0]


def shapes_of(model: Model) -> dict[int, Shape]:
    return {shape.cell: shape for shape in model.all(Shape)}


def cite_types(
    state: State, constraint: Constraint, cells: Iterable[int], lacking: Collection[int]
) -> tuple[list[Constraint], list[Fact]]:
    """A constraint, and what shows that some of its cells lack some types.

    A reader sees from a cell's lines what it cannot be, so where they show it, they are cited.
    """
    shapes, unwanted = state.model.derived(shapes_of), union(OF_TYPE[kind] for kind in lacking)
    cited: list[Constraint] = [constraint]
    premises: list[Fact] = []
    for cell in cells:
        plain = [differs(cell, kind) for kind in lacking if has(state.model.domains[cell], kind)]
        shown = plain = _joined(state, plain)
        if len(cited) <= MOST_READ and len(constraint.scope) <= LONGEST_READ:
            shown = ruling_out(state, shapes[cell], unwanted)
        if sorted(shown) != sorted(plain):
            cited.append(shapes[cell])
        premises += shown
    return cited, premises
