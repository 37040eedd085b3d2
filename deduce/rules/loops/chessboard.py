"""On a chessboard, a loop through every cell steps from dark to light and back."""

from collections import deque
from collections.abc import Iterator

from deduce.core.bits import bits, lowest
from deduce.core.constraints.areas import Balance, dark_squares
from deduce.core.constraints.loops import SingleLoop
from deduce.core.facts import unused
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.words import counted, spelled
from deduce.rules.loops._stroke import Stroke, concluding
from deduce.rules.loops._track import CROSSED, DRAWN, OPEN, Track, known, line, track_of
from deduce.rules.registry import breach, technique

Arrows = dict[int, set[int]]  # by square: the squares that it points to


@technique(
    "chessboard-count",
    "Chessboard count",
    tier=3,
    cost=36,
    on=SingleLoop,
    when=lambda loop: f"{loop.sheet.prefix}balance" in loop.sheet.model.families,
    summary="On a chessboard, one colour of an area needs every line that it can get from outside.",
    aliases=("checkerboard-parity", "colour-count"),
)
def chessboard_count(state: State, loop: SingleLoop) -> Iterator[Deduction]:
    """Each line inside an area serves one dark cell and one light cell.

    If one colour needs more lines than the other, the rest must come from outside. When there are
    only just enough ways in to that colour, all are used, and none to the other colour is.
    """
    track = track_of(loop)
    dark = dark_squares(track.lattice)
    if (arrows := _pairing(state, track, dark)) is None:
        return
    # The lines of any other pairing differ from this one's along cycles of arrows, so the edges
    # of an area that no arrow leaves, or that none enters, are the same in all of them.
    import networkx as nx

    graph = nx.condensation(nx.DiGraph(arrows))
    own = {part: sum(1 << square for square in graph.nodes[part]["members"]) for part in graph}
    areas = []
    for colour, flow in ((dark, graph), (~dark, graph.reverse())):
        reach: dict[int, int] = {}
        for part in reversed(list(nx.topological_sort(flow))):
            reach[part] = own[part]
            for onward in flow[part]:
                reach[part] |= reach[onward]
            if flow.pred[part]:
                areas.append((reach[part], colour))
    for area, colour in sorted(areas, key=lambda each: (each[0].bit_count(), each[0])):
        doors = [edge for edge in track.edge_list(track.border(area)) if state.dom[edge] == OPEN]
        wanted = [any((area & colour) >> end & 1 for end in track.joins[edge]) for edge in doors]
        facts = [line(e) if use else unused(e) for e, use in zip(doors, wanted, strict=True)]
        stroke = concluding(state, track, facts)
        deduction = Deduction(stroke.facts, _why_chessboard, stroke, area, colour == dark)
        yield deduction.sized(area.bit_count() // 2)


def _pairing(state: State, track: Track, dark: int) -> Arrows | None:
    """Open edges that give every cell the lines that it lacks, however many loops they make.

    An edge points from light to dark if it is chosen, and from dark to light if it is not.
    """
    arrows: Arrows = {}
    for edge in track.edge_list(track.undecided(state)):
        tail, head = sorted(track.joins[edge], key=lambda end: not dark >> end & 1)
        arrows.setdefault(tail, set()).add(head)
        arrows.setdefault(head, set())
    lack = {square: _lack(state, track, square) for square in arrows}
    for start in arrows:
        while dark >> start & 1 and lack[start] > 0:
            came, queue = {start: start}, deque([start])
            while queue and (dark >> queue[0] & 1 or lack[queue[0]] <= 0):
                square = queue.popleft()
                onward = arrows[square] - came.keys()
                came.update(dict.fromkeys(onward, square))
                queue.extend(onward)
            if not queue:
                return None
            lack[start] -= 1
            lack[square := queue[0]] -= 1
            while square != start:
                arrows[came[square]].remove(square)
                arrows[square].add(came[square])
                square = came[square]
    return None if any(lack.values()) else arrows


def _lack(state: State, track: Track, square: int) -> int:
    lines: int = track.cells[square].read(state.dom).count(DRAWN)
    return (4 if square in track.crossings else 2) - lines


def _why_chessboard(state: State, stroke: Stroke, area: int, is_dark: bool) -> Reason:
    track, dom = stroke.track, state.dom
    balance = Balance(track.sheet, area, track.loop.crossings)
    needy, other = balance.sides if is_dark else balance.sides[::-1]
    dark = dark_squares(track.lattice)
    halves = (area & dark, area & ~dark) if is_dark else (area & ~dark, area & dark)
    more, fewer = (sum(_lack(state, track, square) for square in bits(half)) for half in halves)
    used, shut = ([edge for edge in side if dom[edge] == OPEN] for side in (needy, other))
    first = lowest(area)
    sample = f"{track.name(first)} {'dark' if halves[0] >> first & 1 else 'light'}"
    text = (
        f"Colour {track.extent(area)} like a chessboard, with {sample}. Its dark cells still need "
        f"{counted(more, 'line')} and its light cells {spelled(fewer) if fewer else 'none'}, "
        f"and a line inside serves one of each. {_outcome(len(used), len(shut))}"
    )
    premises = [e for e in needy if dom[e] == CROSSED] + [e for e in other if dom[e] == DRAWN]
    return stroke.reason(state, text, [balance], known(state, premises))


def _outcome(dark: int, light: int) -> str:
    """What follows for the ways out of an area, by how many each colour has."""
    if not dark:
        return "No dark cell has a way out, so no light cell can use one."
    ways = {1: "the one way", 2: "both ways"}.get(dark, f"all {spelled(dark)} ways")
    rest = ", and none from a light cell" if light else ""
    return f"So the loop uses {ways} out from a dark cell{rest}."


@breach(Balance)
def _broken_balance(state: State, balance: Balance) -> Reason:
    dark, light = balance.visits
    text = (
        f"On a chessboard, the loop would visit {dark} dark cells and {light} light ones, "
        "but it steps from one colour to the other."
    )
    return Reason(text, [balance], known(state, balance.scope))
