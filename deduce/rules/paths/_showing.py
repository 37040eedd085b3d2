"""Showing a reader a pocket: what it holds, and why nothing else joins it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from deduce.core.bits import bits, mask_of, union
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.routes import Routes
from deduce.core.facts import Fact
from deduce.core.geometry import opposite, step
from deduce.core.state import State
from deduce.rules.deduction import Reason
from deduce.rules.kit.figures import Cue, area, door, group, route, squares, wall
from deduce.rules.kit.graph import reachable
from deduce.rules.kit.walls import least_wall
from deduce.rules.kit.words import capitalised, first_that_fits, listing
from deduce.rules.paths._moves import barred, cell_names, edges_of
from deduce.rules.paths._pockets import Pocket, pocket_of

_MOST_LANES, _MOST_EDGES = 4, 3  # that a sentence lists


class Obstacle(NamedTuple):
    """What a step supposes: the moves that it shuts, and the cells that it puts in their way."""

    shut: int = 0
    cells: int = 0
    words: str = ""  # what slides would have to do, with {} for the cells that it meets


class Shown(NamedTuple):
    """A pocket as a step shows it, with the known facts that close it."""

    pocket: Pocket
    obstacle: Obstacle
    premises: list[Fact]
    closed: int  # the moves by which it would grow, but for those facts
    blocked: int  # the moves in which others would meet the obstacle

    @property
    def name(self) -> str:
        return cell_names(self.pocket.reach.routes, self.pocket.square, "or") or "that slide"

    @property
    def lanes(self) -> str:
        """The straight runs of cells that the pocket's slides go along, its own cell's first."""
        pocket = self.pocket
        runs = [
            *_runs(
                pocket.reach.routes, pocket.moves & ~(0 if pocket.square else pocket.seeds), False
            )
        ]
        own = [run for run in runs if self.name in run] or runs
        near, far = (
            listing((f"{run[0]}–{run[-1]}" for run in some), "or")
            for some in (own, [run for run in runs if run not in own])
        )
        return (
            f"{near}{f' (fed by {far})' * bool(far)}" if len(runs) <= _MOST_LANES else "the arrows"
        )

    @property
    def claim(self) -> str:
        pocket, name = self.pocket, self.name
        if not pocket.moves:
            return f"no slide can {'reach' if pocket.is_source else 'leave'} {name}"
        if not pocket.is_source:
            corners = cell_names(pocket.reach.routes, pocket.corners)
            return f"from {name} the path can only follow the arrows, stopping at {corners}"
        if pocket.square or pocket.corners:
            return f"{name} is reached only along {self.lanes}"
        return f"no slide can turn onto {name}, so it comes first"

    @property
    def met(self) -> int:
        return self.pocket.reach.routes.visited(self.blocked) & self.obstacle.cells

    def figure(self, hue: int) -> Iterator[Cue]:
        routes, pocket = self.pocket.reach.routes, self.pocket
        cells = self.lanes if pocket.is_source else "the arrows"
        cells = cells.partition(" (")[0].partition(",")[0]  # short enough for the legend
        yield area(squares(routes.sheet, pocket.cells), hue, phrase=cells)
        yield group(squares(routes.sheet, pocket.square), hue=hue, phrase=self.name)
        if pocket.corners:
            moves = reachable(
                bits(pocket.seeds & pocket.moves),
                lambda move: bits(pocket.reach.nearer(mask_of([move])) & pocket.moves),
            )
            yield from arrows(routes, moves, hue, cells)
        # A bar would hide the arrow that closes an edge, which may be open the other way.
        yield group(edges_of(routes, self.closed), hue=4, phrase="closed")
        yield wall(squares(routes.sheet, self.met))
        yield door(edges_of(routes, 0 if self.met else self.blocked))


def _runs(routes: Routes, moves: int, is_directed: bool = True) -> Iterator[list[str]]:
    """The cells of each straight run of some moves."""
    places = {*map(routes.place, bits(moves))}
    if not is_directed:
        places = {
            (square, way) if step(square, way) > square else (step(square, way), opposite(way))
            for square, way in places
        }
    for square, way in sorted(places):
        if (step(square, way, -1), way) not in places:
            run = [square]
            while (run[-1], way) in places:
                run.append(step(run[-1], way))
            yield [*map(routes.sheet.name, run)]


def arrows(routes: Routes, moves: int, hue: int, phrase: str) -> Iterator[Cue]:
    return (route(run, hue, phrase) for run in _runs(routes, moves))


def show(state: State, pocket: Pocket, lacks: int, obstacle: Obstacle | None = None) -> Shown:
    """That a pocket `lacks` some moves, on the fewest premises that keep it as it is."""
    routes, obstacle = pocket.reach.routes, obstacle or Obstacle()
    free = routes.every & ~obstacle.shut
    known = free & ~routes.unbarred(state)

    def behind(fence: int) -> Pocket:
        return pocket_of(pocket.reach, pocket.square, routes.usable(free & ~fence), pocket.seeds)

    def holds(fence: int) -> bool:
        return (
            not (wider := behind(fence)).moves & (lacks | ~pocket.moves)
            and wider.size <= pocket.size
        )

    # A slide is also barred by an edge further on, but a reader looks at the pocket's own rim.
    if not holds(fence := known & pocket.rim):
        fence = known & routes.to_the_wall(pocket.rim)
    fence = least_wall(fence, holds, ~routes.unbarred(state.base or state))
    wider, passable = behind(fence), routes.usable(free)
    blocked = routes.to_the_wall(wider.rim & ~passable) & obstacle.shut
    return Shown(wider, obstacle, barred(routes, fence), wider.rim & passable, blocked)


def _wordings(shown: Sequence[Shown]) -> tuple[str, str]:
    """What holds of some pockets that all lead the same way: with its causes, and without."""
    first, *others = shown
    pocket, obstacle = first.pocket, first.obstacle
    again = " is reached only" if " is reached only" in first.claim else None
    claims = [it.claim.replace(again, " only") if again else it.claim for it in others]
    said = ", and ".join([first.claim, *claims])
    other = "other " * any(it.pocket.moves for it in shown)
    if pocket.is_source and other and (pocket.square or pocket.corners):
        which = "other" if any(it.pocket.corners for it in shown) else "crossing"
        said += f", where no {which} slide stops"
    routes = pocket.reach.routes
    closed = [*map(routes.sheet.model.name, edges_of(routes, union(it.closed for it in shown)))]
    causes = ["are closed" + f" at {listing(closed)}" * (len(closed) <= _MOST_EDGES)] * bool(closed)
    met = cell_names(routes, union(it.met for it in shown), "or")
    if obstacle.words and (causes or met) and any(it.blocked for it in shown):
        causes.append(obstacle.words.format(met))
    ways = f"{other or 'the '}ways{' out' * (not pocket.is_source)}"
    return said + f" ({ways} {' or '.join(causes)})" * bool(causes), said


def pocket_reason(
    text: Callable[..., str],
    shown: Sequence[Sequence[Shown]],
    cited: Sequence[Constraint],
    premises: Sequence[Fact] = (),
    figure: Sequence[Cue] = (),
) -> Reason:
    """`text` takes a clause for each list of pockets."""
    every = [each for some in shown for each in some]
    clauses = map(_wordings, shown)
    return Reason(
        capitalised(first_that_fits(text(*wording) for wording in product(*clauses))),
        cited,
        [*(fact for each in every for fact in each.premises), *premises],
        figure=lambda: [*(cue for hue, it in enumerate(every) for cue in it.figure(hue)), *figure],
    )
