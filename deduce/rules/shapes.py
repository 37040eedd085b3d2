"""Facts, premises and words about the layouts that a cell with a type may take."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache

from deduce.core.bits import bits, is_single, lowest, mask_of
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.cells import IS_OFF, IS_ON, Shape
from deduce.core.constraints.lanes import OF_TYPE, WITH_EXIT, layouts_within
from deduce.core.facts import Fact, differs, equals, is_positive, unused, used, value_of, var_of
from deduce.core.model import Model
from deduce.core.state import State
from deduce.rules.kit.cache import reason_by_candidates
from deduce.rules.kit.premises import limited
from deduce.rules.kit.words import HEADINGS, listing, spelled

TYPE_NOUNS = ("empty cell", "turn", "straight", "branch", "four-way junction", "end")
# A step of tier 1 may read only so many cells' types off their lines.
MOST_READ, LONGEST_READ = 7, 12


def type_amount(kind: int, number: int | None) -> str:
    return amount_of(TYPE_NOUNS[kind], number)


def amount_of(noun: str, number: int | None) -> str:
    """`one turn`, `two branches`; with no number, `branches`."""
    if number != 1:
        noun += "es" if noun.endswith("ch") else "s"
    return noun if number is None else f"{spelled(number)} {noun}"


def ways(directions: Iterable[int], joint: str = "and") -> str:
    return listing([HEADINGS[direction] for direction in directions], joint)


@cache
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


def type_facts(state: State, cell: int, types: int) -> list[Fact]:
    """The new facts that limit a cell to some types."""
    lost, left = state.dom[cell] & ~types, state.dom[cell] & types
    if lost and is_single(left):
        return [equals(cell, lowest(left))]
    return [differs(cell, kind) for kind in bits(lost)]


def layout_facts(state: State, shape: Shape, layouts: int) -> list[Fact]:
    return type_facts(state, shape.scope[4], types_in(layouts)) + exit_facts(state, shape, layouts)


def denied_by(shape: Shape, facts: Iterable[Fact]) -> int:
    """The layouts of a cell that go against one of the facts."""
    layouts = 0
    for fact in facts:
        if var_of(fact) in shape.scope:
            place = shape.scope.index(var_of(fact))
            named = OF_TYPE[value_of(fact)] if place == 4 else ~WITH_EXIT[place]
            layouts |= ~named if is_positive(fact) else named
    return layouts


def free_layouts(state: State, shape: Shape) -> int:
    """The layouts that a cell has before anything is known."""
    return layouts_within(shape.read(state.model.domains))


def _evidence(state: State, shape: Shape) -> list[Fact]:
    dom, full, cell = state.dom, state.model.domains, shape.scope[4]
    facts = limited(state, cell, dom[cell])
    for edge in shape.scope[:4]:
        if not dom[edge] & IS_OFF:
            facts.append(used(edge))
        elif dom[edge] == IS_OFF != full[edge]:
            facts.append(unused(edge))
    return facts


def fewest(
    state: State, shapes: Sequence[Shape], suffices: Callable[[Sequence[int]], object]
) -> tuple[list[Fact], list[int]]:
    """Known facts, none to spare, that leave the cells with layouts that suffice; and those.

    Lines are kept in preference to types, which often merely restate them, and what was known
    before a what-if began is kept in preference to both.
    """
    cuts = [{fact: denied_by(each, [fact]) for fact in _evidence(state, each)} for each in shapes]
    free = [free_layouts(state, shape) for shape in shapes]
    layouts = [layouts_within(shape.read(state.dom)) for shape in shapes]
    homes: dict[Fact, list[int]] = {}
    for index, cut in enumerate(cuts):
        for fact in cut:
            homes.setdefault(fact, []).append(index)
    before, variables = state.base or state, state.model.variables
    kept: list[Fact] = []
    for fact in sorted(homes, key=lambda f: (before.holds(f), variables[var_of(f)].role == "edge")):
        trial = layouts[:]
        for index in homes[fact]:
            trial[index] = free[index]
            for other, denied in cuts[index].items():
                if other != fact:
                    trial[index] &= ~denied
        if trial == layouts or suffices(trial):
            layouts = trial
            for index in homes[fact]:
                del cuts[index][fact]
        else:
            kept.append(fact)
    return _joined(state, kept), layouts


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
    return fewest(state, [shape], lambda layouts: not layouts[0] & unwanted)[0]


def shapes_of(model: Model) -> dict[int, Shape]:
    return {shape.scope[4]: shape for shape in model.all(Shape)}


def cite_types(
    state: State, constraint: Constraint, cells: Iterable[int], lacking: Collection[int]
) -> tuple[list[Constraint], list[Fact]]:
    """A constraint, and what shows that some of its cells lack some types.

    A reader sees from a cell's lines what it cannot be, so where they show it, they are cited.
    """
    shapes, unwanted = state.model.derived(shapes_of), sum(OF_TYPE[kind] for kind in lacking)
    cited: list[Constraint] = [constraint]
    premises: list[Fact] = []
    for cell in cells:
        plain = [differs(cell, kind) for kind in lacking if state.model.domains[cell] >> kind & 1]
        if len(cited) <= MOST_READ and len(constraint.scope) <= LONGEST_READ:
            shown = ruling_out(state, shapes[cell], unwanted)
            if sorted(shown) != sorted(plain := _joined(state, plain)):
                cited.append(shapes[cell])
            premises += shown
        else:
            premises += _joined(state, plain)
    return cited, premises
