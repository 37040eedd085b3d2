"""What the clues say before any height is known."""

from collections.abc import Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.constraints.skylines import Skyline, Street
from deduce.core.facts import Fact, differs, equals, var_of
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import counted, listing, spelled
from deduce.rules.registry import technique
from deduce.rules.skylines._words import shows


@technique(
    "extreme-clue",
    "Extreme clue",
    tier=1,
    cost=10,
    on=Skyline,
    when=lambda clue: clue.count in (1, len(clue.scope)),
    summary="A 1 has the tallest building beside it, and the largest clue has all in order.",
    aliases=("extremes",),
)
def extreme_clue(state: State, clue: Skyline) -> Iterator[Deduction]:
    """The first building is always seen, and so is the tallest."""
    size = len(clue.scope)
    heights = range(1, size + 1) if clue.count == size else [size]
    if facts := state.news(map(equals, clue.scope, heights)):
        yield Deduction(facts, _why_extreme, clue)


def _why_extreme(state: State, clue: Skyline) -> Reason:
    size, first = len(clue.scope), state.model.name(clue.scope[0])
    so = f"it rises in order from a 1 at {first}" if clue.count > 1 else f"{first} is the {size}"
    return Reason(f"{shows(clue)}, so {so}.", [clue], [])


@technique(
    "opposite-clues",
    "Opposite clues",
    tier=1,
    cost=14,
    on=Street,
    when=lambda street: (
        sum(end.count for end in street.ends) == len(street.scope) + 1
        and all(end.count > 1 for end in street.ends)
    ),
    summary="The two clues of a line add up to one more than its length.",
    aliases=("opposites",),
)
def opposite_clues(state: State, street: Street) -> Iterator[Deduction]:
    """The tallest is the last building that either end sees, and just one cell is far enough."""
    for cell in street.scope[street.ends[0].count - 1 :][:1]:
        if not state.holds(fact := equals(cell, len(street.scope))):
            yield Deduction([fact], _why_opposite, street, cell)


def _why_opposite(state: State, street: Street, cell: int) -> Reason:
    one, other = (end.count - 1 for end in street.ends)
    room = f"{counted(one, 'cell')} on the one side and {spelled(other)} on the other"
    where = f"its {len(street.scope)} needs {room}: it is at {state.model.name(cell)}"
    return Reason(f"{shows(*street.ends)}, so {where}.", street.ends, [])


@technique(
    "staircase",
    "Staircase",
    tier=1,
    cost=18,
    on=Skyline,
    when=lambda clue: 1 < clue.count < len(clue.scope),
    summary="The larger a clue, the lower the first buildings of its line.",
)
def staircase(state: State, clue: Skyline) -> Iterator[Deduction]:
    """A tall building near the front would leave too few taller ones to be seen behind it."""
    most = len(clue.scope) - clue.count + 1
    steps = enumerate(clue.scope[: clue.count - 1], most + 1)
    if facts := [
        differs(cell, it) for low, cell in steps for it in bits(state.dom[cell] & -1 << low)
    ]:
        yield Deduction(facts, _why_staircase, clue, facts)


def _why_staircase(state: State, clue: Skyline, facts: Sequence[Fact]) -> Reason:
    cells = set(map(var_of, facts))
    (first, most), *rest = [
        (state.model.name(cell), clue.count - at)
        for at, cell in enumerate(clue.scope, 1)
        if cell in cells
    ]
    behind = (
        [f"{spelled(taller)} behind {name}" for name, taller in rest] if not rest[3:] else ["so on"]
    )
    behind.insert(0, f"{counted(most, 'taller building')} behind {first}")
    size = len(clue.scope)
    caps = [
        f"{first} is at most {size - most}",
        *(f"{name} at most {size - it}" for name, it in rest),
    ]
    text = f"{shows(clue)}, which takes {listing(behind)}. So {listing(caps, most=16)}."
    return Reason(text, [clue], [])
