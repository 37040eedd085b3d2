"""The graph reasoning that a reader is shown. This is the only module that imports networkx.

Squares are numbered as in their lattice, a set of them is an integer, and a set of edges is what
`Sheet.drawn` gives. For a set of cells, the edges are `lattice.edges_within(cells)`. A line goes
straight on at the `crossings`, so the two lines through one do not meet.

`component`, `shortest_route`, `walk` and `extended` cost only what they explore. The rest
read the whole of their graph, so ask them once for a position and not once for a step. Inside a
what-if or a silent search, `Lattice.flood` and its kin stand in, and are tested against these.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from sys import maxsize
from typing import Any, NamedTuple, TypeVar

from deduce.core.bits import bits, has, mask_of
from deduce.core.geometry import Edges, Lattice

N = TypeVar("N", bound=Hashable)
Join = tuple[int, int]  # an edge, as its two squares: the upper or left one first
_OUTSIDE = -1  # a node that is no square, and stands beside all the starting squares


def _networkx() -> Any:
    """Importing it takes longer than solving most puzzles, so it waits until it is needed."""
    import networkx

    return networkx


def joins(lattice: Lattice, edges: Edges, crossings: int = 0) -> list[Join]:
    """A set of edges as pairs of squares. The upright line through a crossing `x` passes `~x`."""
    east, south = edges
    level = [(at, at + 1) for at in bits(east)]
    upright = [(at, at + lattice.cols) for at in bits(south)]
    if crossings:
        upright = [(_upright(a, crossings), _upright(b, crossings)) for a, b in upright]
    return level + upright


def _upright(square: int, crossings: int) -> int:
    return ~square if crossings >> square & 1 else square


def components(lattice: Lattice, edges: Edges, squares: int = 0) -> list[int]:
    """The parts that some edges hold together, in reading order. Lone `squares` are parts too."""
    nx = _networkx()
    graph = nx.Graph(joins(lattice, edges))
    graph.add_nodes_from(bits(squares))
    return [mask_of(part) for part in sorted(nx.connected_components(graph), key=min)]


def groups(lattice: Lattice, squares: int) -> list[int]:
    """The connected parts of a set of cells."""
    return components(lattice, lattice.edges_within(squares), squares)


def component(lattice: Lattice, edges: Edges, seeds: int) -> int:
    """The squares that some squares reach, themselves included."""
    return mask_of(square for _, square in _explore(lattice, edges, seeds))


def shortest_route(lattice: Lattice, edges: Edges, starts: int, goals: int) -> list[int]:
    """The squares in order from one of the starts to the nearest goal; none if there is no way."""
    return _way_to(_explore(lattice, edges, starts), lambda square: has(goals, square))[1:]


def walk(start: N, goal: N, neighbours: Callable[[N], Iterable[N]], most: int = maxsize) -> list[N]:
    """Likewise between two nodes of any graph, in at `most` so many steps."""
    if start == goal:
        return [start]
    return _way_to(_search(start, neighbours, most), lambda node: node == goal)


def reachable(starts: Iterable[int], neighbours: Callable[[int], Iterable[int]]) -> int:
    """The nodes of any graph that some nodes lead to, themselves included, as a set."""
    steps = _search(_OUTSIDE, lambda node: starts if node == _OUTSIDE else neighbours(node))
    return mask_of(node for _, node in steps)


def _way_to(steps: Iterable[tuple[N, N]], is_goal: Callable[[N], bool]) -> list[N]:
    came = {}
    for before, node in steps:
        came[node] = before
        if is_goal(node):
            way = [node]
            while way[-1] in came:
                way.append(came[way[-1]])
            return way[::-1]
    return []


def _explore(lattice: Lattice, edges: Edges, seeds: int) -> Iterable[Join]:
    def neighbours(square: int) -> Iterable[int]:
        return bits(seeds) if square == _OUTSIDE else _neighbours(lattice, edges, square)

    return _search(_OUTSIDE, neighbours)


def _search(
    start: N, neighbours: Callable[[N], Iterable[N]], most: int = maxsize
) -> Iterable[tuple[N, N]]:
    """Breadth first, asking for a node's edges only on reaching it."""
    nx = _networkx()
    steps: Iterable[tuple[N, N]] = nx.generic_bfs_edges(nx.Graph(), start, neighbours, most)
    return steps


def _neighbours(lattice: Lattice, edges: Edges, square: int) -> list[int]:
    east, south = edges
    found = []
    for along, stride in ((south, lattice.cols), (east, 1)):
        if square >= stride and along >> square - stride & 1:
            found.append(square - stride)
        if along >> square & 1:
            found.append(square + stride)
    return found


class Strand(NamedTuple):
    """A line, as the squares that it passes in order. A closed one ends where it began."""

    squares: list[int]
    closed: bool


def strand(lattice: Lattice, edges: Edges, first: int, second: int, crossings: int = 0) -> Strand:
    """The line that goes from one square to its neighbour, and then on along some edges.

    It stops at an end or a branch, or when it is back at the first square. So it is `closed` just
    if an edge between the two squares is, or would be, part of a loop.
    """
    cols, (north, east, south, west) = lattice.cols, lattice.with_exits(*edges)
    exits = {-cols: north, 1: east, cols: south, -1: west} if cols > 1 else {-1: north, 1: south}
    # The squares that a line passes straight through, so that a long stretch is one step.
    level, upright = east & west & ~(north | south), north & south & ~(east | west)
    plain = f"{(level | upright) & ~(1 << first):0{len(lattice.squares)}b}"[::-1]

    def is_back(at: int, heading: int) -> bool:
        return at == first and (not has(crossings, at) or heading == second - first)

    def onward(node: tuple[int, int]) -> list[tuple[int, int]]:
        at, heading = node
        found = [way for way, squares in exits.items() if squares >> at & 1 and way != -heading]
        if has(crossings, at):
            found = [way for way in found if way == heading]
        if len(found) != 1 or is_back(at, heading):
            return []
        way = found[0]
        return [(at + way * (1 + plain[at + way :: way].index("0")), way)]

    start = second, second - first  # a square, and the step by which it is entered
    squares, node = [first, second], start
    for (before, _), node in _search(start, onward):
        squares += range(before + node[1], sum(node), node[1])
    return Strand(squares, is_back(*node))


def extended(ends: Mapping[int, int], lines: Iterable[Join]) -> dict[int, int]:
    """For each end of a strand, its other end, when more `joins` are drawn.

    A strand that is there already counts as one edge, so only what is new is walked.
    """
    nx, after = _networkx(), dict(ends)
    graph = nx.MultiGraph()
    graph.add_edges_from(lines)
    for end in list(graph):
        if end in after:
            graph.add_edge(end, other := after.pop(end))
            del after[other]
    for part in nx.connected_components(graph):
        tips = [node for node in part if graph.degree(node) == 1]
        if len(tips) == 2:
            after.update(zip(tips, tips[::-1], strict=True))
    return after


def cut_cells(lattice: Lattice, edges: Edges, roots: int) -> dict[int, int]:
    """Each square that is the only way from the roots to some others, and those others."""
    beyond, _ = _block_tree(lattice, edges, roots)
    return {square: beyond[square] for square in sorted(beyond) if square >= 0 and beyond[square]}


def bridges(lattice: Lattice, edges: Edges, roots: int) -> dict[Join, int]:
    """Each edge that is the only way from the roots to some squares, and those squares."""
    _, blocks = _block_tree(lattice, edges, roots)
    pairs = (block for block in blocks if len(block) == 2 and _OUTSIDE not in block)
    return dict(sorted(((min(pair), max(pair)), blocks[pair]) for pair in pairs))


def _block_tree(
    lattice: Lattice, edges: Edges, roots: int
) -> tuple[dict[int, int], dict[frozenset[int], int]]:
    """What lies beyond each square, and beyond the way into each part that has no cut square."""
    nx = _networkx()
    graph = nx.Graph([*joins(lattice, edges), *((_OUTSIDE, root) for root in bits(roots))])
    blocks = map(frozenset, nx.biconnected_components(graph))
    tree = nx.Graph([(block, square) for block in blocks for square in block])
    of_square: dict[int, int] = defaultdict(int)
    of_block: dict[frozenset[int], int] = defaultdict(int)
    for near, far in reversed(list(nx.bfs_edges(tree, _OUTSIDE)) if roots else []):
        if isinstance(far, int):
            of_block[near] |= of_square[far] | 1 << far
        else:
            of_square[near] |= of_block[far]
    return of_square, of_block


def matching(pairs: Iterable[tuple[N, N]], needs: Mapping[N, int]) -> set[tuple[N, N]] | None:
    """Some of the pairs, such that each thing is in as many as it needs; None if there are none.

    Nothing may stand first in one pair and second in another.
    """
    nx, source, sink = _networkx(), object(), object()
    graph, listed = nx.DiGraph(), list(pairs)
    graph.add_nodes_from((source, sink))
    graph.add_edges_from(listed, capacity=1)
    for first, second in listed:
        graph.add_edge(source, first, capacity=needs[first])
        graph.add_edge(second, sink, capacity=needs[second])
    total, flow = nx.maximum_flow(graph, source, sink, flow_func=nx.flow.boykov_kolmogorov)
    if 2 * total != sum(needs.values()):
        return None
    return {(first, second) for first, second in listed if flow[first][second]}


def closed_sets(arrows: Iterable[Join]) -> Iterator[tuple[int, bool]]:
    """All that a square leads to (True), or that leads to it (False), if arrows join it to more."""
    nx = _networkx()
    graph = nx.condensation(nx.DiGraph(list(arrows)))
    order = list(nx.topological_sort(graph))
    for forwards, ahead, behind in (
        (True, graph.succ, graph.pred),
        (False, graph.pred, graph.succ),
    ):
        reach: dict[int, int] = {}
        for part in order[::-1] if forwards else order:
            reach[part] = mask_of(graph.nodes[part]["members"])
            for onward in ahead[part]:
                reach[part] |= reach[onward]
            if behind[part]:
                yield reach[part], forwards
