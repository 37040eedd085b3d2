"""The floods and the implied constraints behind Tiger in the Woods."""

import re
from random import Random

import networkx as nx
import pytest
from kit import set_up

import deduce
from deduce.checking.steps import StepChecker
from deduce.core.bits import bits, mask_of
from deduce.core.constraints.cells import leaving
from deduce.core.constraints.routes import Order, Reach
from deduce.core.facts import NO, OFF, WALL, YES, differs, equals
from deduce.core.geometry import DIRECTIONS, opposite, step
from deduce.core.state import State
from deduce.rules.paths._gaps import Place, gap


def forest(seed, rows, cols, trees):
    black = set(Random(seed).sample(range(rows * cols), trees))
    grid = [" ".join(".#"[r * cols + c in black] for c in range(cols)) for r in range(rows)]
    return {"genre": "tiger", "grid": grid}


def next_ways(sheet, square, way):
    ways = [way] if sheet.exits[square][way] != WALL else [way ^ 1, way ^ 3]
    return [each for each in ways if sheet.exits[square][each] != WALL]


def paths(sheet):
    """Every solution, as its squares and its edges' values, straight from the rules."""
    white = set(sheet.tips["start"])

    def extend(squares, edges, way):
        edge, square = sheet.exits[squares[-1]][way], step(squares[-1], way)
        stopped = sheet.exits[square][way] == WALL
        if edge in edges or square == squares[0] or (stopped and square in squares):
            return
        squares, edges = [*squares, square], edges | {edge: leaving(way)}
        if stopped and set(squares) == white:
            yield squares, edges
        for onward in next_ways(sheet, square, way):
            yield from extend(squares, edges, onward)

    for start in sorted(white):
        for way in DIRECTIONS:
            if sheet.exits[start][way] != WALL:
                yield from extend([start], {}, way)


def facts_of(sheet, squares, edges):
    facts = [equals(edge, edges.get(edge, OFF)) for edge in sheet.edges()]
    for tip, place in (("start", squares[0]), ("end", squares[-1])):
        facts += [equals(var, YES if at == place else NO) for at, var in sheet.tips[tip].items()]
    return facts


@pytest.mark.parametrize("seed", range(10))
def test_floods_agree_with_networkx(seed):
    random = Random(seed)
    routes = set_up(forest(seed, 4, 6, 4)).model.all(Reach)[0].routes
    allowed = mask_of(move for move in bits(routes.every) if random.random() < 0.85)
    graph, straight = nx.DiGraph(), nx.DiGraph()
    graph.add_nodes_from(bits(allowed))
    straight.add_nodes_from(bits(routes.every))
    for move in bits(routes.every):
        square, way = routes.place(move)
        for onward in next_ways(routes.sheet, head := step(square, way), way):
            other = onward * routes.size + routes.sheet.lattice.index(head)
            assert onward != opposite(way)
            if move in graph and other in graph:
                graph.add_edge(move, other)
            if onward == way:
                straight.add_edge(move, other)
    for move in graph:
        assert routes.after(1 << move, allowed) == mask_of({move} | nx.descendants(graph, move))
        assert routes.before(1 << move, allowed) == mask_of({move} | nx.ancestors(graph, move))
        slide = mask_of({move} | nx.descendants(straight, move))
        assert routes.to_the_wall(1 << move) == slide
        assert routes.usable(allowed) >> move & 1 == (not slide & ~allowed)


def test_no_part_of_a_solution_breaks_an_implied_constraint():
    random, tried = Random(0), 0
    for seed in range(300):
        model = set_up(forest(seed, 4, 4, seed % 4)).model
        sheet, routes = model.sheets[0], model.all(Reach)[0].routes
        implied = [each for each in model.constraints.values() if each.implied]
        implied += [Order(routes, edge) for edge in sheet.edges()]
        for squares, edges in paths(sheet):
            facts, tried = facts_of(sheet, squares, edges), tried + 1
            for share in (0.3, 1):
                state = State(model)
                assert all(state.suppose(fact) for fact in facts if random.random() < share)
                assert not [each.name for each in implied if each.broken(state)]
    assert tried > 100


@pytest.mark.parametrize(("rows", "cols"), [(1, 1), (1, 2), (1, 6), (3, 3), (4, 5), (5, 5)])
def test_status_agrees_with_enumeration(rows, cols):
    for seed in range(16):
        puzzle = forest(seed, rows, cols, seed % (1 + rows * cols // 4))
        count = len(list(paths(set_up(puzzle).model.sheets[0]))) if rows * cols > 1 else 1
        trace = deduce.solve(puzzle)
        assert trace.status == ("impossible", "solved", "multiple")[min(count, 2)], puzzle
        assert deduce.check(trace), puzzle


def test_a_corridor_is_one_step():
    trace = deduce.solve({"genre": "tiger", "grid": [". . . . . . . .", "# # # # # # # ."]})
    corridor = {f"r1c{col}-r1c{col + 1}=on" for col in range(3, 7)}
    assert any(corridor <= set(step.conclusions) for step in trace.steps)


def test_a_door_omits_its_provisos_only_if_plain_slides_miss_the_cell():
    grid = [
        "# # . . . . . .",
        "# . . . . . # .",
        ". . . . . . . .",
        ". . . . . . . .",
        ". . . . . . . .",
        "# . . . . . . .",
        ". . . . # # . #",
        ". . . . . . . #",
    ]
    puzzle = {"genre": "tiger", "grid": grid}
    model, plain = set_up(puzzle).model, []
    routes, sheet = model.all(Reach)[0].routes, model.sheets[0]
    checker = StepChecker(model)
    for door in deduce.solve(puzzle, max_tier=3).steps:
        if door.technique == "one-way-door":
            state, (conclusion,) = State(model), checker.facts(door.conclusions)
            for fact in checker.facts(door.premises):
                state.suppose(fact)
            move = mask_of(
                m for m in bits(routes.every) if differs(*routes.edge_value(m)) == conclusion
            )
            allowed = routes.possible(state)
            reached = routes.visited(routes.before(move, allowed) | routes.after(move, allowed))
            cell = sheet.square_named(re.search(r"would miss (\w+)", door.text)[1])
            plain.append("could not retrace" not in door.text)
            assert not (plain[-1] and reached >> sheet.lattice.index(cell) & 1), door.text
            assert door.focus[0] == f"start()={sheet.name(cell)}"
    assert set(plain) == {True, False}


@pytest.mark.parametrize(
    ("grid", "origin", "target", "most", "words"),
    [
        ([". . ."] * 3, "r1c1", "r2c2", 8, "only the path's first slide could reach r2c2"),
        ([". . .", "# . #"], "r1c1", "r2c2", 8, "only the path's first slide could reach r2c2"),
        ([". . .", "# . #"], "r2c2", "r1c1", 8, "routes to r1c1 can turn only at r1c2"),
        ([". . .", "# . #"], "r2c2", "r1c1", 0, "routes to r1c1 can turn only at marked cells"),
        (
            [". . # . .", "# # # . ."],
            "r1c1",
            "r1c4",
            8,
            "slides from r1c1 on can stop only at r1c2",
        ),
    ],
)
def test_a_gap_is_told_from_its_simpler_side(grid, origin, target, most, words):
    routes = set_up({"genre": "tiger", "grid": grid}).model.all(Reach)[0].routes
    sheet = routes.sheet
    first, second = (1 << sheet.lattice.index(sheet.square_named(it)) for it in (origin, target))
    places = Place(origin, routes.out_of(first)), Place(target, routes.into(second))
    assert gap(routes, *places, routes.every).words(routes, most) == words
