"""The networkx reasoning and the integer floods that stand in for it must agree."""

import random
from collections import Counter
from itertools import combinations, pairwise

import pytest

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.loops import closed_part, follow
from deduce.core.geometry import Lattice
from deduce.rules.kit import graph

boards = pytest.mark.parametrize("seed", range(40))


def random_board(seed):
    rng = random.Random(seed)
    lattice = Lattice(rng.randint(1, 7), rng.randint(1, 7))
    size = len(lattice.squares)
    edges = tuple(
        part & (rng.getrandbits(size) | rng.getrandbits(size))
        for part in lattice.edges_within(lattice.full)
    )
    return lattice, edges, mask_of(rng.choices(range(size), k=rng.randint(1, 2)))


def square_of(node):
    return max(node, ~node)


def as_edges(lattice, pairs):
    pairs = [sorted(map(square_of, pair)) for pair in pairs]
    south = mask_of(a for a, b in pairs if b - a == lattice.cols)
    return mask_of(a for a, b in pairs if b - a != lattice.cols), south


@boards
def test_components_and_routes_agree_with_floods(seed):
    lattice, edges, roots = random_board(seed)
    parts = {lattice.flood_along(1 << square, *edges) for square in bits(lattice.full)}
    assert sorted(graph.components(lattice, edges, lattice.full)) == sorted(parts)
    cells = edges[0]
    assert set(graph.groups(lattice, cells)) == {
        lattice.flood(1 << at, cells) for at in bits(cells)
    }
    reached = graph.component(lattice, edges, roots)
    assert reached == lattice.flood_along(roots, *edges)
    for goal in bits(lattice.full):
        route = graph.shortest_route(lattice, edges, roots, 1 << goal)
        assert bool(route) == bool(reached >> goal & 1)
        assert {tuple(sorted(pair)) for pair in pairwise(route)} <= {*graph.joins(lattice, edges)}
    across = graph.shortest_route(lattice, lattice.edges_within(lattice.full), 1, 1 << goal)
    assert len(across) == lattice.rows + lattice.cols - 1


@boards
def test_cut_cells_and_bridges_are_what_floods_cannot_do_without(seed):
    lattice, edges, roots = random_board(seed)
    whole, pairs = lattice.flood_along(roots, *edges), graph.joins(lattice, edges)

    def lost(gone):
        kept = as_edges(lattice, [pair for pair in pairs if not gone <= {*pair}])
        return whole & ~lattice.flood_along(roots, *kept)

    cuts = {square: lost({square}) & ~(1 << square) for square in bits(whole)}
    assert graph.cut_cells(lattice, edges, roots) == {at: it for at, it in cuts.items() if it}
    assert graph.bridges(lattice, edges, roots) == {it: lost({*it}) for it in pairs if lost({*it})}


@boards
def test_strands_go_straight_through_crossings_as_floods_do(seed):
    lattice, edges, crossings = random_board(seed)
    lines, degree, ends = [], Counter(), {}
    for pair in graph.joins(lattice, edges, crossings):
        if all(degree[node] < 2 for node in pair):
            degree.update(pair)
            lines.append(pair)
    for start in range(0, len(lines), 3):
        ends = graph.extended(ends, lines[start : start + 3])
    assert {*ends} == {node for node in degree if degree[node] == 1}
    drawn = as_edges(lattice, lines)
    loops = closed_part(lattice, drawn, crossings)
    for pair in lines + [pair[::-1] for pair in lines]:
        strand = graph.strand(lattice, drawn, *map(square_of, pair), crossings)
        edge = as_edges(lattice, [pair])
        assert strand.closed == any(map(int.__and__, edge, loops))
        if strand.closed or pair[0] in ends:
            walked = as_edges(lattice, pairwise(strand.squares))
            assert walked == follow(lattice, edge, drawn, crossings)
            assert strand.squares[-1] == square_of(ends.get(pair[0], pair[0]))


@boards
def test_a_matching_is_found_just_when_there_is_one(seed):
    rng = random.Random(seed)
    pairs = rng.sample([(a, b) for a in "abc" for b in "xyz"], 7)
    needs = Counter(thing for pair in rng.sample(pairs, 4) for thing in pair)
    needs.update("ax" * (seed % 2))
    fits = [
        set(some)
        for some in combinations(pairs, needs.total() // 2)
        if Counter(thing for pair in some for thing in pair) == needs
    ]
    assert graph.matching(pairs, needs) in (fits or [None])


def test_closed_sets_are_those_that_arrows_only_enter_or_only_leave():
    found = set(graph.closed_sets([(0, 1), (1, 0), (1, 2), (2, 3), (4, 5), (5, 4)]))
    assert found == {(0b1000, True), (0b1100, True), (0b0011, False), (0b0111, False)}


@pytest.mark.parametrize("size", [(3, 150), (150, 3)])
def test_long_straight_lines_are_trimmed_and_traced_whole(size):
    lattice = Lattice(*size)
    loop = lattice.edges_within(lattice.border)
    rim = graph.strand(lattice, loop, 0, 1)
    assert rim.closed and sorted(rim.squares[1:]) == list(bits(lattice.border))
    middle = range(150, 270) if size[0] == 3 else range(1, 360, 3)
    tail = as_edges(lattice, pairwise(middle))
    assert closed_part(lattice, (loop[0] | tail[0], loop[1] | tail[1]), 0) == loop
    assert closed_part(lattice, (loop[0] & ~1, loop[1]), 0) == (0, 0)
