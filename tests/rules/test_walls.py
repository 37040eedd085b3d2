"""A wall parts its two places, and would not without any one of its premises."""

from random import Random

import networkx as nx
import pytest

from deduce.core.facts import BLACK, OFF, equals, var_of
from deduce.core.model import Model
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.rules.kit.walls import BORDER, corridor_wall, wall_of_cells, wall_of_edges


def scattered(sheet, variables, value, share):
    """Boards on which some variables have a value, and a few of the other variables."""
    random = Random(1)
    for _ in range(250):
        state, known = State(sheet.model), [it for it in variables if random.random() < share]
        for var in known:
            state.suppose(equals(var, value))
        yield state, known, random.sample([it for it in variables if it not in known], 3), random


def assert_tight(wall, known, parts):
    used = set(map(var_of, wall.premises))
    assert used <= set(known)
    assert parts(used)
    assert not any(parts(used - {var}) for var in used)


@pytest.mark.parametrize("to_border", [False, True])
@pytest.mark.parametrize("corridor", [False, True])
def test_walls_of_cells(to_border, corridor):
    sheet, walls = Sheet(Model(), 5, 6), 0
    sheet.add_cells("colour", ("b", "w"))
    grid = nx.relabel_nodes(nx.grid_2d_graph(5, 6), sheet.cell)
    if to_border:
        grid.add_edges_from(("border", cell) for cell, degree in list(grid.degree) if degree < 4)

    def square(cell):
        return BORDER if cell == "border" else 1 << cell - sheet.cell_base

    for state, known, (here, there, _), _ in scattered(sheet, [*sheet.cell.values()], BLACK, 0.45):
        goal = "border" if to_border else there

        def cut(cells, here=here, goal=goal):
            return not nx.has_path(nx.restricted_view(grid, cells, []), here, goal)

        free = [it for it in sheet.cell.values() if it not in (*known, here, goal)]
        doors = [it for it in free if cut([*known, it])][: 3 if corridor else 1]
        if doors and not cut(known):
            places = state, sheet, BLACK, square(here), square(goal)
            gates = [*map(square, doors)]
            wall = corridor_wall(*places, gates) if corridor else wall_of_cells(*places, *gates)
            assert_tight(wall, known, lambda used, ds=doors: all(cut([*used, it]) for it in ds))
            walls += 1
    assert walls > 15


def test_walls_of_edges():
    sheet, walls = Sheet(Model(), 5, 6), 0
    sheet.add_edges(blocked=[(1, 1), (3, 5)])
    ends = {edge: sheet.model.variables[edge].squares for edge in sheet.edges()}
    grid = nx.Graph(ends.values())
    for state, known, (door, *_), random in scattered(sheet, [*ends], OFF, 0.45):
        here, there = random.sample([*grid], 2)

        def parts(edges, here=here, there=there, door=door):
            shut = [ends[edge] for edge in (*edges, door)]
            return not nx.has_path(nx.restricted_view(grid, [], shut), here, there)

        if parts(known):
            places = (sheet.lattice.set_of([it]) for it in (here, there))
            assert_tight(wall_of_edges(state, sheet, *places, [door]), known, parts)
            walls += 1
    assert walls > 50
