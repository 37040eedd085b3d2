"""Words for the types of cell, for lanes, and for what a step concludes about them."""

from collections.abc import Iterator, Sequence

from deduce.core.constraints.lanes import Lane
from deduce.core.facts import UNUSED, Fact, differs, equals, unused, used, var_of
from deduce.core.model import Model
from deduce.rules.kit.shapes import shapes_of
from deduce.rules.kit.words import conclusion, counted, line_name, listing

TYPE_NOUNS = ("empty cell", "turn", "straight", "branch", "four-way junction")


def amount(kind: int, number: int) -> str:
    """`one turn`, `two branches`."""
    return counted(number, TYPE_NOUNS[kind])


def amounts(lane: Lane, types: Sequence[int]) -> str:
    """Some of a lane's counts: `one turn and two branches`."""
    return listing(amount(kind, lane.counts[kind]) for kind in types)


def name_of(lane: Lane) -> str:
    return line_name(lane.name)


def names_of(lanes: Sequence[Lane], joint: str = "and") -> str:
    """Some rows, or some columns: `rows 2 and 5`."""
    first, numbers = lanes[0], listing([lane.number for lane in lanes], joint)
    return line_name(f"{first.sheet.prefix}{first.noun}{'s' * (len(lanes) > 1)} {numbers}")


def odd_or_even(number: int) -> str:
    return "an odd number" if number % 2 else "an even number"


def outcomes(model: Model, facts: Sequence[Fact]) -> Iterator[str]:
    """Ever shorter clauses for some facts, without what goes without saying.

    No line enters an empty cell, and a cell with a line is not empty.
    """
    shapes, evident = model.derived(shapes_of), set[Fact]()
    for shape in filter(None, map(shapes.get, map(var_of, facts))):
        if equals(shape.cell, UNUSED) in facts:
            evident.update(map(unused, shape.edges))
        elif any(used(edge) in facts for edge in shape.edges):
            evident.add(differs(shape.cell, UNUSED))
    return conclusion(model, [fact for fact in facts if fact not in evident])
