"""Where on the board some steps are, and a long run of them cut into short parts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from deduce.core.model import Model
from deduce.core.trace import Step

_CELL = re.compile(r"(B:)?r(\d{1,5})c(\d{1,5})")
_SHORTEST_PART, LONGEST_PART = 3, 7
_MOST_NEARBY = 9
_PREPOSITIONS = {"top": "at", "bottom": "at", "left": "on", "right": "on"}
_THIRDS = (
    ("the top left", "the top", "the top right"),
    ("the left", "the centre", "the right"),
    ("the bottom left", "the bottom", "the bottom right"),
)


def _cells(steps: Sequence[Step]) -> list[tuple[int, int, int]]:
    found = (_CELL.search(fact) for step in steps for fact in step.conclusions)
    return [(bool(it[1]), int(it[2]) - 1, int(it[3]) - 1) for it in found if it]


def region(model: Model, steps: Sequence[Step], whole: str = "much of the grid") -> str:
    """The part of the board in which some steps conclude things; `whole`, if they are spread."""
    if not (cells := _cells(steps)):
        return "the grid"
    ((index, _),) = Counter(cell[0] for cell in cells).most_common(1)
    sheet = model.sheets[index % len(model.sheets)]
    rows = [(r + 0.5) / sheet.rows for home, r, _ in cells if home == index]
    cols = [(c + 0.5) / sheet.cols for home, _, c in cells if home == index]
    spreads = [_spread(rows), _spread(cols)]
    if min(spreads) > 0.2:
        if whole:
            return whole
        rows, cols = rows[:1], cols[:1]
    down, across = (max(0, min(2, int(3 * sum(it) / len(it)))) for it in (rows, cols))
    return _THIRDS[down][across] + f" of grid {sheet.prefix[:1]}" * bool(sheet.prefix)


def is_sweeping(step: Step) -> bool:
    """Whether it only strikes candidates, in more cells than one line has, far and wide."""
    cells = {*_cells([step])}
    is_wide = all(len({cell[axis] for cell in cells}) > _MOST_NEARBY / 2 for axis in (1, 2))
    return is_wide and len(cells) > _MOST_NEARBY and all("!=" in it for it in step.conclusions)


def located(place: str) -> str:
    """A region with its preposition: `at the top`, `on the left`, `in the top left`."""
    side = place.partition(" of grid")[0].removeprefix("the ")
    return f"{_PREPOSITIONS.get(side, 'in')} {place}"


def _spread(places: Sequence[float]) -> float:
    middle = sum(places) / len(places)
    return sum(abs(place - middle) for place in places) / len(places)


def parts_of(moves: Sequence[Step]) -> Iterator[range]:
    """The moves of a what-if in short runs, each cut where the next move is furthest away."""

    def leap(at: int) -> int:
        before, after = _cells(moves[at - 1 : at]), _cells(moves[at : at + 1])
        gaps = (max(abs(a - b) for a, b in zip(x, y, strict=True)) for x in before for y in after)
        return min(gaps, default=0)

    start = 0
    while len(moves) - start > LONGEST_PART:
        last = min(start + LONGEST_PART, len(moves) - _SHORTEST_PART)
        stop = max(range(last, start + _SHORTEST_PART - 1, -1), key=leap)
        yield range(start, stop)
        start = stop
    yield range(start, len(moves))
