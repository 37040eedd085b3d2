"""Puzzles whose clues stand in given cells, such as those of a heart or a letter."""

import re
from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from deduce.core.errors import InputError
from deduce.core.geometry import Size, Square
from deduce.engine.budget import Budget
from deduce.generating.draft import SettersDraft
from deduce.generating.trials import Attempt, Goal, tried
from deduce.genres.base import Genre, Grid, Sketch
from deduce.making.job import Job

_BLANKS = ("", ".", "_", "-", "0", "·")
_CHANGES_PER_SQUARE = 8  # with no gain, after which another solution is a better bet
_MOST_FREED = 3


class Pattern(NamedTuple):
    size: Size
    places: frozenset[Square]


def read_pattern(drawn: str | Sequence[str]) -> Pattern:
    """Rows in which a dot is a cell with no clue, and any other sign a cell with one."""
    lines = drawn.splitlines() if isinstance(drawn, str) else [*map(str, drawn)]
    rows = {number: _cells(line) for number, line in enumerate(lines, 1) if line.strip()}
    if not rows:
        raise InputError("the pattern is empty")
    first, *others = grid = [*rows.values()]
    for number, row in rows.items():
        if len(row) != len(first):
            raise InputError(
                f"line {number} of the pattern has {len(row)} cells, and the first has "
                f"{len(first)}; write a dot for each cell with no clue"
            )
    if not others and (side := isqrt(len(first))) ** 2 == len(first):
        grid = [first[at : at + side] for at in range(0, len(first), side)]
    cells = ((r, c) for r, row in enumerate(grid) for c, it in enumerate(row) if it not in _BLANKS)
    return Pattern((len(grid), len(grid[0])), frozenset(cells))


def _cells(line: str) -> list[str]:
    if re.search("[,;\t]", line.strip(" ")):
        return [cell.strip(' "') for cell in re.split("[,;\t]", line)]
    tokens = line.split()
    return tokens if tokens[1:] and max(map(len, tokens)) <= 2 else [*"".join(tokens)]


class _Attempt(NamedTuple):
    sketch: Sketch
    draft: SettersDraft
    trial: Attempt
    missing: list[Square]  # places for which this solution has no clue

    @property
    def cost(self) -> tuple[int, int]:
        return len(self.missing), sum(map(int.bit_count, self.trial.state.dom))

    @property
    def serves(self) -> bool:
        """A draft with clues of other kinds can still be made harder, by thinning those."""
        is_hard_enough = self.trial.on_target or bool(self.draft.groups)
        return not self.missing and self.trial.solved and is_hard_enough


def drafted_to(
    pattern: Pattern, job: Job, genre: Genre, goal: Goal, budget: Budget
) -> tuple[SettersDraft, Attempt] | None:
    """The places are fixed, so it is the solution that changes, while ever less is left open."""
    cells = genre.cells

    def attempt(sketch: Sketch) -> _Attempt:
        whole = sketch.clued()
        if not cells.named(whole):
            raise InputError(f"{genre.name} has no clues in cells, so it cannot follow a pattern")
        names = {cells.name(place, whole): place for place in sorted(pattern.places)}
        grid = whole.having(cells, cells.keeping(whole, names))
        draft, held = SettersDraft(job, (grid,), fixed=names), cells.named(grid)
        trial = tried(draft.puzzle(draft.groups), goal, budget)
        return _Attempt(
            sketch, draft, trial, [at for name, at in names.items() if name not in held]
        )

    def changed(old: _Attempt) -> Sketch | None:
        near = job.random.choice(old.missing or old.trial.open_squares() or sorted(pattern.places))
        if other := genre.resketch(job, old.sketch, near):
            return other
        (grid,) = old.draft.whole
        kept = sorted(cells.named(grid), key=lambda _: job.random.random())
        fewer = cells.keeping(grid, kept[job.random.randint(1, _MOST_FREED) :])
        solution = job.fill(old.sketch.board.having(cells, fewer))
        return Sketch(old.sketch.board, solution) if solution else None

    if not (first := genre.sketch(job, Grid(genre, job.size))):
        return None
    best, idle = attempt(first), 0
    while not best.serves and (idle := idle + 1) < _CHANGES_PER_SQUARE * len(first.solution):
        budget.spend(1)
        if (sketch := changed(best)) and (new := attempt(sketch)).cost <= best.cost:
            best, idle = new, idle * (new.cost == best.cost)
    return (best.draft, best.trial) if best.serves else None
