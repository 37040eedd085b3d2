"""Two rows and two columns that tie their four corners together."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from deduce.core.bits import bits, has, intersection, interval, union
from deduce.core.blocks import BLOCK
from deduce.core.cache import remembered
from deduce.core.constraints.base import Domains
from deduce.core.constraints.quotas import BlockGrid, BlockLine
from deduce.core.facts import EMPTY, Fact, differs, equals
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.figures import clue, ghost, group
from deduce.rules.kit.sums.arguments import line_premises
from deduce.rules.kit.sums.words import cell_count, owned
from deduce.rules.kit.words import first_that_fits, line_name
from deduce.rules.registry import technique

Forced = tuple[int, int]  # the positions that must then be numbers, and those that must be blocks
KINDS_OF_CELL = ("a number", "a block")  # a cell's kind is an index here, and into `Forced`


class Forcing(NamedTuple):
    """Along a line, one position's kind forces another's."""

    line: BlockLine
    source: int
    kind: int
    target: int
    forced: int


@remembered
def _forcing(size: int, pairs: tuple[int, ...]) -> list[list[Forced]]:
    """By position and kind: what that forces in a line with these pairs left for its blocks."""

    def forced(at: int, kind: int) -> Forced:
        kept = [pair for pair in pairs if has(pair, at) == kind]
        others = interval(0, size) & ~(1 << at) if kept else 0
        return others & ~union(kept), others & intersection(kept)

    return [[forced(at, 0), forced(at, 1)] for at in range(size)]


@technique(
    "block-rectangle",
    "Block rectangle",
    tier=3,
    cost=36,
    on=BlockGrid,
    by_cases=True,
    when=lambda grid: grid.axis == "r",
    summary="A block in one corner of a rectangle, or a number, settles the opposite corner alike.",
    aliases=("corner-logic",),
)
def block_rectangle(state: State, grid: BlockGrid) -> Iterator[Deduction]:
    """The distance between a line's blocks often ties two of its cells together: if this one is a
    block, or is not, that one follows. When two rows and two columns tie the corners of a
    rectangle, a block in one corner may settle the opposite corner one way round, and a number
    settle it alike the other way round."""
    size = len(grid.lines)
    rows, cols = (
        [_forcing(size, line.pairs(line.read(state))) for line in lines]
        for lines in (grid.lines, grid.crossing)
    )
    for r, c, kind in product(range(size), range(size), (0, 1)):
        cell = grid.lines[r].cells[c]
        if not state.dom[cell] & BLOCK or state.dom[cell] == BLOCK:
            continue
        along = [(c2, k) for k in (0, 1) for c2 in bits(rows[r][c][kind][k])]
        down = [(r2, k) for k in (0, 1) for r2 in bits(cols[c][r][kind][k])]
        for (c2, beside), (r2, below), far in product(along, down, (0, 1)):
            if has(cols[c2][r][beside][1 - far], r2) and has(rows[r2][c][below][far], c2):
                # Read backwards: each kind of the far corner denies `kind` to this one.
                by_column = (
                    Forcing(grid.crossing[c2], r2, far, r, 1 - beside),
                    Forcing(grid.lines[r], c2, 1 - beside, c, 1 - kind),
                )
                by_row = (
                    Forcing(grid.lines[r2], c2, 1 - far, c, 1 - below),
                    Forcing(grid.crossing[c], r2, 1 - below, r, 1 - kind),
                )
                arms = (by_column, by_row) if far else (by_row, by_column)
                yield Deduction([_fact(cell, 1 - kind)], _why_rectangle, *arms)
                break


def _fact(cell: int, kind: int) -> Fact:
    return equals(cell, EMPTY) if kind else differs(cell, EMPTY)


def _holds(tie: Forcing, domains: Domains) -> bool:
    return not any(
        has(pair, tie.source) == tie.kind and has(pair, tie.target) != tie.forced
        for pair in tie.line.pairs(domains)
    )


def _why_rectangle(
    state: State, if_block: tuple[Forcing, Forcing], if_not: tuple[Forcing, Forcing]
) -> Reason:
    name, ties = state.model.name, (*if_block, *if_not)

    def said(tie: Forcing, lengths: bool) -> str:
        line, rule = tie.line, line_name(tie.line.name)
        if line.sum:
            rule = owned(line.name, f"sum {line.sum.total}")
            rule += f" ({cell_count(line.sum.clue.by_length)})" * (lengths and line.sum.total > 0)
        else:
            rule = f"having two blocks in {rule}"
        target = name(line.cells[tie.target])
        if tie.kind:
            return f"{rule} makes {target} {KINDS_OF_CELL[tie.forced]}"
        if tie.forced:
            return f"{rule} leaves no pair of blocks without {target}"
        so = ", so that is a number" * (tie in (if_block[0], if_not[0]))
        return f"{rule} leaves no partner for a block at {target}{so}"

    pivot, last = name(if_block[0].line.cells[if_block[0].source]), if_not[1]
    text = first_that_fits(
        "If {0} is a block, {1}; then {2}. If {0} is a number, {3}; then {4}. ".format(
            pivot, *(said(tie, lengths) for tie in ties)
        )
        + f"Either way, {name(last.line.cells[last.target])} is {KINDS_OF_CELL[last.forced]}."
        for lengths in (True, False)
    )
    premises = [
        fact for tie in ties for fact in line_premises(state, tie.line.cells, _holds, tie)[1]
    ]
    figure = [
        group(tie.line.cells[tie.source] for tie in ties),
        clue(*(tie.line.sum or tie.line.name for tie in ties)),
        *(
            ghost(
                [
                    *(_fact(tie.line.cells[tie.source], tie.kind) for tie in arm),
                    _fact(last.line.cells[last.target], last.forced),
                ],
                phrase=f"If {pivot} is {KINDS_OF_CELL[arm[0].kind]}",
            )
            for arm in (if_block, if_not)
        ),
    ]
    # Unlike a sum, the count of blocks does not itself say that a line's numbers differ.
    houses = [state.model.constraints[tie.line.name] for tie in ties if not tie.line.sum]
    rules = [tie.line.sum or tie.line.blocks for tie in ties]
    return Reason(text, [*rules, *houses], premises, figure=figure)
