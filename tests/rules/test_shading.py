"""The pictures, the implied constraints and the floods behind Cave and Yin-Yang."""

from itertools import product
from random import Random

import networkx as nx
import pytest
from kit import set_up

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.shading import (
    BorderArcs,
    BorderParity,
    BorrowedSquare,
    Connected,
    NoChecker,
)
from deduce.core.facts import BLACK, WHITE, equals
from deduce.core.state import State
from deduce.rules.shading import blocks
from deduce.rules.shading._pictures import poses
from deduce.rules.shading._walls import cuts, fence
from deduce.rules.shading.parity import border_parity

PICTURES = [
    blocks.THREE_IN_A_SQUARE,
    blocks.CHECKERBOARD,
    blocks.THREE_CORNERS,
    *blocks.CROWDED_CENTRES,
]


def blank(genre, rows, cols, **more):
    return {"genre": genre, "grid": [" ".join("." * cols)] * rows, **more}


def colourings(model):
    cells = range(1, len(model.variables))
    for colours in product((BLACK, WHITE), repeat=len(cells)):
        state = State(model)
        for cell, colour in zip(cells, colours, strict=True):
            state.suppose(equals(cell, colour))
        yield state


def conclusion_follows(picture, marks):
    """Whether every filling that avoids the cited blocks has the capital's colour."""
    for colours in product("xo", repeat=len(marks)):
        filling = dict(zip(marks, colours, strict=True))

        def block(r, c, filling=filling):
            return "".join(filling[r + down, c + right] for down in (0, 1) for right in (0, 1))

        if (
            all(filling[at] == mark for at, mark in marks.items() if mark.islower())
            and all(block(*at) not in ("xxxx", "oooo") for at in picture.squares)
            and all(block(*at) not in ("xoox", "oxxo") for at in picture.checkers)
            and any(filling[at] != mark.lower() for at, mark in marks.items() if mark.isupper())
        ):
            return False
    return True


@pytest.mark.parametrize("picture", PICTURES, ids=lambda picture: "/".join(picture.rows))
def test_a_picture_holds_and_needs_every_cell(picture):
    marks = {(r, c): mark for r, row in enumerate(picture.rows) for c, mark in enumerate(row)}
    assert conclusion_follows(picture, marks)
    for at in (at for at, mark in marks.items() if mark.islower()):
        assert not conclusion_follows(picture, marks | {at: "."})


def test_a_picture_is_posed_once_for_each_orientation_and_colour_that_fits():
    assert len(poses(blocks.THREE_IN_A_SQUARE, 5, 5)) == 8
    assert len(poses(blocks.THREE_CORNERS, 5, 5)) == 16
    assert len(poses(blocks.THREE_CORNERS, 2, 5)) == 8
    assert not poses(blocks.THREE_CORNERS, 1, 5)


TWINNED = {
    "genre": "persistence",
    "puzzles": [
        blank("cave", 2, 3, highlight=[["r1c2", "r1c3", "r2c2", "r2c3"]]),
        blank("yin-yang", 3, 2, highlight=[["r1c1", "r1c2", "r2c1", "r2c2"]]),
    ],
}


@pytest.mark.parametrize(
    ("puzzle", "kinds"),
    [
        (blank("cave", 3, 4), {NoChecker}),
        *(
            (blank("yin-yang", *size), {NoChecker, BorderArcs, BorderParity})
            for size in ((3, 4), (2, 5), (3, 3), (2, 2), (6, 2), (4, 4))
        ),
        (TWINNED, {NoChecker, BorderArcs, BorderParity, BorrowedSquare}),
    ],
)
def test_the_rules_imply_the_implied_constraints(puzzle, kinds):
    model = set_up(puzzle).model
    rules = [each for each in model.constraints.values() if not each.implied]
    implied = [each for each in model.constraints.values() if each.implied]
    assert set(map(type, implied)) == kinds
    solutions = [it for it in colourings(model) if not any(rule.broken(it) for rule in rules)]
    assert len(solutions) > 5
    assert not [each.name for state in solutions for each in implied if each.broken(state)]


@pytest.mark.parametrize(
    ("grid", "conclusions"),
    [
        ([". b . .", ". . . .", ". . . .", ". . . ."], ["r1c3=b"]),
        (["b w . .", ". . . .", ". . . .", ". . . .", ". . . ."], ["r2c1=b"]),
        (["b w . .", ". . . .", ". . . w", ". . . .", ". . . ."], ["r4c4=w", "r2c1=b"]),
    ],
)
def test_the_border_keeps_its_colour_where_the_line_cannot_end(grid, conclusions):
    model = set_up({"genre": "yin-yang", "grid": grid}).model
    state = State(model)
    for r, row in enumerate(grid, 1):
        for c, mark in enumerate(row.split(), 1):
            if mark != ".":
                state.suppose(model.facts[f"r{r}c{c}={mark}"])
    found = border_parity(state, model.all(BorderParity)[0])
    assert [model.spell(fact) for each in found for fact in each.facts] == conclusions


def walled_grids(rule, count):
    """A random wall, the graph of what it leaves, and a node that the colour has to reach."""
    lattice, random = rule.sheet.lattice, Random(1)
    for _ in range(count):
        wall = mask_of(at for at in bits(lattice.full) if random.random() < 0.35)
        graph = nx.relabel_nodes(nx.grid_2d_graph(lattice.rows, lattice.cols), lattice.index)
        if rule.outside:
            graph.add_edges_from(("outside", at) for at in bits(lattice.border))
        graph.remove_nodes_from(bits(wall))
        root = "outside" if rule.outside else random.choice(list(graph))
        yield wall, graph, root, 0 if rule.outside else 1 << root


def connections():
    return [
        it for size in ((6, 7), (2, 9)) for it in set_up(blank("cave", *size)).model.all(Connected)
    ]


@pytest.mark.parametrize("rule", connections())
def test_cuts_are_the_articulation_points(rule):
    for wall, graph, root, anchor in walled_grids(rule, 150):
        whole = graph.subgraph(nx.node_connected_component(graph, root))
        expected = {}
        for gate in set(nx.articulation_points(whole)) - {root}:
            rest = whole.subgraph(set(whole) - {gate})
            expected[1 << gate] = mask_of(set(rest) - nx.node_connected_component(rest, root))
        assert dict(cuts(rule, anchor, rule.sheet.lattice.full & ~wall)) == expected


@pytest.mark.parametrize("rule", connections()[:3])
def test_a_fence_is_closed_and_has_no_cell_to_spare(rule):
    lattice, fences = rule.sheet.lattice, 0

    def joins(cell, wall, anchor):
        return lattice.flood(anchor or lattice.border, lattice.full & ~wall) & cell

    for wall, graph, root, anchor in walled_grids(rule, 100):
        for cell in set(graph) - nx.node_connected_component(graph, root):
            used = fence(rule, 1 << cell, wall, anchor)
            assert not used & ~wall
            assert not joins(1 << cell, used, anchor)
            assert all(joins(1 << cell, used ^ 1 << at, anchor) for at in bits(used))
            fences += 1
    assert fences > 20
