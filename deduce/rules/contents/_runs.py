"""The runs of digits that a renban line might hold, and what stands in the way of each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deduce.core.bits import bits, has, highest, is_single, lowest, union
from deduce.core.constraints.contents import Holder, Renban
from deduce.core.constraints.houses import House
from deduce.core.state import State
from deduce.rules.kit.figures import Cue, area, group
from deduce.rules.kit.premises import absent, candidates, fewest, holding
from deduce.rules.kit.seeing import Grounds, Vision
from deduce.rules.kit.words import candidates_clause, capitalised, listing, spelled, values


class RunObstacle(NamedTuple):
    """A cell's candidates, or a digit with no place on the line, or none off it in some house."""

    blocked: frozenset[int]
    cell: int = 0
    digit: int = 0
    house: House | None = None


def on_the_line(state: State, line: Renban) -> Iterator[RunObstacle]:
    for cell in line.scope:
        yield RunObstacle(frozenset(run for run in line.runs if not run & state.dom[cell]), cell)
    for digit in bits(line.sheet.digits & ~union(line.read(state.dom))):
        yield RunObstacle(frozenset(run for run in line.runs if has(run, digit)), digit=digit)


def off_the_line(
    state: State, line: Renban, houses: Sequence[House], runs: Sequence[int]
) -> Iterator[RunObstacle]:
    """Those that block some of these runs."""
    digits = union(runs)
    for cell in bits(state.model.derived(Vision).seeing(line.mask) & ~state.placed):
        if blocked := [run for run in runs if not state.dom[cell] & ~run]:
            yield RunObstacle(frozenset(blocked), cell)
    for digit in bits(digits):
        if blocked := [run for run in runs if not has(run, digit)]:
            for house in houses:
                if has(house.required, digit) and not state.can[digit] & house.mask & ~line.mask:
                    yield RunObstacle(frozenset(blocked), digit=digit, house=house)


def outline(holder: Holder) -> Cue:
    return area(holder.scope, 2, phrase=holder.title.removeprefix("the "))


def spans(runs: Sequence[int]) -> str:
    """`2–4 or 3–5`."""
    return listing((f"{lowest(run)}–{highest(run)}" for run in runs), "or", most=16)


def causes(
    grounds: Grounds,
    line: Renban,
    runs: set[int],
    obstacles: Sequence[RunObstacle],
    noun: str = "the line",
) -> tuple[list[str], set[int]]:
    """Cite enough to block some runs. Returns that as clauses, and all the runs that it blocks."""
    state, model = grounds.state, grounds.model
    useful = sorted(
        (it for it in obstacles if it.blocked & runs),
        key=lambda it: (bool(it.cell) and state.is_placed(it.cell), len(it.blocked)),
    )
    chosen = fewest(useful, lambda some: runs <= {run for it in some for run in it.blocked})
    clauses, lacking, blocked = [], [], set[int]()
    for own, cell, digit, house in chosen:
        blocked |= own if not cell or state.is_placed(cell) else own & runs
        if house:
            grounds.confine(house, digit, line.mask)
            clauses.append(f"the {digit} of {house.name} can only go on the line")
            places = holding(state.can[digit] & house.mask, digit)
            grounds.figure.append(group([], places, 1, phrase=f"the {digit} of {house.name}"))
            grounds.figure.append(area([house], 3, phrase=house.name))
        elif digit:
            grounds.premises += absent(line.mask, digit)
            lacking.append(digit)
        elif has(line.mask, cell):
            left = state.dom[cell] if is_single(state.dom[cell]) else ~union(own & runs)
            grounds.limit(1 << cell, left)
            clauses.append(candidates_clause(model, cell, left & line.sheet.digits))
        else:
            grounds.limit(1 << cell)
            grounds.see(1 << cell, line.mask, lowest(state.dom[cell]))
            held = values(model, cell, state.dom[cell], "or")
            name = model.name(cell)
            clauses.append(f"{name} sees the whole line and needs {held} for itself")
            grounds.figure.append(group([cell], candidates(state, 1 << cell), 1, phrase=name))
    clauses += [f"no cell of {noun} can be {listing(sorted(lacking), 'or')}"] * bool(lacking)
    grounds.cite(line)
    return clauses, blocked


def ruling_out(
    grounds: Grounds, line: Renban, runs: set[int], obstacles: Sequence[RunObstacle]
) -> str:
    """`causes`, as a sentence on the runs that then remain, unfinished."""
    clauses, blocked = causes(grounds, line, runs, obstacles)
    rest = spans([run for run in line.runs if run not in blocked])
    title, known = capitalised(line.title), ", and ".join(clauses)
    digits = f"{spelled(len(line.scope))} consecutive digits"
    if not rest:
        return f"{title} cannot hold {digits}" + f", as {known}" * bool(clauses)
    if not clauses:
        return f"{title} holds {digits}: {rest}"
    return f"{title} holds {digits}. As {known}, they are {rest}"
