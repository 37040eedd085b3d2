"""The floods and the implied constraints behind Tiger in the Woods."""

from random import Random

import networkx as nx
import pytest
from kit import set_up

import deduce
from deduce.core.bits import bits, mask_of
from deduce.core.constraints.cells import Slide, leaving
from deduce.core.constraints.routes import SlideReach, VisitOrder
from deduce.core.facts import NO, OFF, WALL, YES, equals
from deduce.core.geometry import DIRECTIONS, opposite, step
from deduce.core.state import State
from deduce.puzzles.examples import example
from deduce.rules.paths.slides import slide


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
    routes = (
        set_up(forest(seed, *[(4, 6), (11, 3), (2, 12)][seed % 3], 4))
        .model.all(SlideReach)[0]
        .routes
    )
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
        assert routes.following(1 << move) & allowed == mask_of(graph.succ[move])
        assert routes.preceding(1 << move) & allowed == mask_of(graph.pred[move])
        slide = mask_of({move} | nx.descendants(straight, move))
        assert routes.to_the_wall(1 << move) == slide
        assert routes.usable(allowed) >> move & 1 == (not slide & ~allowed)


def test_no_part_of_a_solution_breaks_an_implied_constraint():
    random, tried = Random(0), 0
    for seed in range(300):
        model = set_up(forest(seed, 4, 4, seed % 4)).model
        sheet, routes = model.sheets[0], model.all(SlideReach)[0].routes
        implied = [each for each in model.constraints.values() if each.implied]
        implied += [VisitOrder(routes, edge) for edge in sheet.edges()]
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
        count = len(list(paths(set_up(puzzle).model.sheets[0])))
        trace = deduce.solve(puzzle)
        assert trace.status == ("impossible", "solved", "multiple")[min(count, 2)], puzzle
        assert deduce.check(trace), puzzle


def test_a_corridor_is_one_step():
    model = set_up({"genre": "tiger", "grid": [". . . . . ."]}).model
    state = State(model)
    state.suppose(model.facts["dir(r1c1-r1c2)=E"])
    (found,) = slide(state, model.all(Slide)[1])
    assert [*map(model.spell, found.facts)] == [f"dir(r1c{c}-r1c{c + 1})=E" for c in range(2, 6)]


WOOD = [". . # . . #", ". . . . . .", ". . . . # .", ". . . . . .", ". . . # . .", "# . . # . ."]


def test_a_pocket_is_shaded_with_what_shuts_it():
    steps = deduce.solve({"genre": "tiger", "grid": WOOD}, max_tier=3).steps
    pockets = [step for step in steps if "are closed" in step.text or "along r" in step.text[:25]]
    assert pockets
    for told in pockets:
        roles = {mark.role for mark in told.figure}
        assert "area" in roles, told.text
        assert roles & {"wall", "door"} or any(it.phrase == "closed" for it in told.figure)


def test_a_source_says_why_nothing_else_gets_in():
    trace = deduce.solve({"genre": "tiger", "grid": [". . ."] * 3}, max_tier=2)
    source = next(step for step in trace.steps if step.technique == "sole-source")
    assert source.text.startswith("r2c2 is reached only along r1c2–r3c2 or r2c1–r2c3, where no")
    assert set(source.figure[0].places) == {"r1c2", "r2c1", "r2c2", "r2c3", "r3c2"}


def test_a_text_denies_only_the_endpoints_that_its_step_does():
    steps = deduce.solve(example("persistence-network"), max_tier=3).steps
    borrowed = [step for step in steps if step.technique == "borrowed-passage"]
    assert borrowed
    for told in borrowed:
        assert ("neither starts nor ends" in told.text) == (len(told.conclusions) == 2)
