"""The pictures, implied constraints and running structures behind Masyu and Railway."""

from functools import cache
from itertools import product
from random import Random

import networkx as nx
import pytest
from kit import set_up

import deduce
from deduce.checking.proof import Prover
from deduce.core.bits import bits
from deduce.core.constraints.areas import Balance, Cut
from deduce.core.constraints.loops import SingleLoop
from deduce.core.facts import OFF, ON, equals, unused
from deduce.rules.loops._corners import corners_of
from deduce.rules.loops._flaws import Flaw
from deduce.rules.loops._layout_words import sentence
from deduce.rules.loops._strands import partners
from deduce.rules.loops._track import DRAWN, OPEN, track_of
from deduce.rules.pearls import patterns
from deduce.rules.pearls._pictures import Picture, matches

PICTURES = [
    picture
    for value in vars(patterns).values()
    if isinstance(value, list)
    for picture in value
    if isinstance(picture, Picture)
]


def puzzle(genre, rows, cols, clues=None):
    clues = clues or {}
    grid = [" ".join(clues.get((r, c), ".") for c in range(cols)) for r in range(rows)]
    return {"genre": genre, "grid": grid}


def board(*args):
    setup = set_up(puzzle(*args))
    return setup.start(), track_of(setup.model.all(SingleLoop)[0])


def fillings(state, constraints, edges):
    """Every way to decide the edges that breaks none of the constraints."""
    if any(constraint.broken(state) for constraint in constraints):
        return
    edge = next((edge for edge in edges if state.dom[edge] == OPEN), None)
    if edge is None:
        yield state
    for value in () if edge is None else (OFF, ON):
        branch = state.copy()
        branch.suppose(equals(edge, value))
        yield from fillings(branch, constraints, edges)


def loops(state, track):
    return list(fillings(state, [*track.cells.values(), track.loop], sorted(track.joins)))


def drawn_picture(view, without=None):
    """A view in the middle of a board: the state, the cells that it names, and its `o`."""
    pearls = {(5 + r // 2, 5 + c // 2): mark.lower() for (r, c), mark in view.cells}
    state, track = board("masyu", 11, 11, pearls)
    for (r, c), mark in view.edges:
        edge = track.sheet.edge((5 + r // 2, 5 + c // 2), 1 + r % 2)
        if mark == "o":
            target = edge
        elif (r, c) != without:
            state.suppose(equals(edge, ON if mark == "-" else OFF))
    return state, track, [track.cells[track.lattice.index(at)] for at in pearls], target


def can_be_used(state, cells, edge):
    state = state.copy()
    state.suppose(equals(edge, ON))
    return not Prover(cells, 100_000).refutes(state)


@pytest.mark.parametrize("picture", PICTURES, ids=lambda each: "/".join(each.drawing.split()))
def test_a_picture_is_true_needs_all_its_marks_and_is_found_every_way_round(picture):
    for view in picture.views:
        state, track, cells, target = drawn_picture(view)
        assert not can_be_used(state, cells, target)
        found = [deduction.facts[0] for deduction in matches(state, track.loop, [picture])]
        assert equals(target, OFF) in found
    view = picture.views[0]
    for place, mark in view.edges:
        if mark != "o":
            state, track, cells, target = drawn_picture(view, without=place)
            assert can_be_used(state, cells, target)
            assert not list(matches(state, track.loop, [picture]))


def test_every_loop_crosses_every_cut_evenly():
    state, track = board("masyu", 3, 4)
    cuts = [Cut(track.sheet, area) for area in range(0, 1 << 12, 7)]
    found = loops(state, track)
    assert len(found) == 40
    assert not any(cut.broken(loop) for cut in cuts for loop in found)


@pytest.mark.parametrize("clues", [{}, {(0, 0): "#", (0, 1): "#"}, {(1, 1): "+", (2, 3): "+"}])
def test_every_railway_balances_every_area(clues):
    state, track = board("railway", 4, 5, clues)
    random = Random(1)
    areas = [Balance(track.sheet, random.getrandbits(20), track.loop.crossings) for _ in range(200)]
    found = list(fillings(state, list(track.cells.values()), sorted(track.joins)))
    assert found
    assert not any(area.broken(each) for area in areas for each in found)


@pytest.mark.parametrize("name", ["cut(r1c1)", "balance(r1c1)", "balance(r1c1..r2c1 r2c2)"])
def test_an_area_is_broken_when_one_line_leaves_it(name):
    state, _ = board("railway", 4, 4)
    area = state.model.constraint(name)
    for place, edge in enumerate(area.scope):
        state.suppose(equals(edge, OFF if place else ON))
    assert area.broken(state)


def test_an_area_is_found_again_by_its_name():
    state, track = board("railway", 5, 6)
    random = Random(2)
    for _ in range(50):
        cut = Cut(track.sheet, random.getrandbits(30) | random.getrandbits(30))
        assert state.model.constraint(cut.name).scope == cut.scope


@pytest.mark.parametrize("name", ["cut(r9c9)", "cut(r2c2..r1c1)", "cut(x)", "balance(r1c1)"])
def test_masyu_has_no_such_area(name):
    state, _ = board("masyu", 4, 4)
    with pytest.raises((KeyError, ValueError)):
        state.model.constraint(name)


@cache
def small_loops():
    state, track = board("masyu", 4, 4)
    return state, track, loops(state, track)


def reveals(seed):
    """A loop, uncovered one edge at a time."""
    start, track, found = small_loops()
    random, state = Random(seed), start.copy()
    loop = random.choice(found)
    for edge in random.sample(sorted(track.joins), len(track.joins)):
        state = state.branch()
        state.suppose(equals(edge, loop.value(edge)))
        yield state, track


def graph(state, track, domain):
    return nx.Graph(ends for edge, ends in track.joins.items() if state.dom[edge] == domain)


@pytest.mark.parametrize("seed", range(12))
def test_strands_and_bridges_agree_with_networkx(seed):
    for state, track in reveals(seed):
        lines = graph(state, track, DRAWN)
        strands = [
            {square for square in part if lines.degree[square] == 1}
            for part in nx.connected_components(lines)
        ]
        assert {frozenset(ends) for ends in partners(state, track).items()} == {
            frozenset(ends) for ends in strands if ends
        }
        corners = corners_of(track)
        doors = {track.joins[edge] for edge in corners.linked(state, corners.settled(state))}
        assert doors == {tuple(sorted(ends)) for ends in nx.bridges(graph(state, track, OPEN))}


def test_long_sets_list_their_members():
    members = sorted(Random(3).sample(range(3000), 900))
    assert list(bits(sum(1 << member for member in members))) == members


def test_a_railway_with_unequal_colours_is_impossible_at_once():
    trace = deduce.solve(deduce.load(puzzle("railway", 9, 9)), max_tier=1)
    assert (trace.status, trace.steps) == ("impossible", [])
    assert deduce.check(trace)


def test_a_corridor_is_one_step():
    ring = deduce.solve(deduce.load(puzzle("railway", 3, 8, {(1, c): "#" for c in range(1, 7)})))
    assert (ring.status, len(ring.steps)) == ("solved", 1)


@pytest.mark.parametrize("flaws", [1, 2, 3, 4])
def test_every_layout_is_named_however_long_its_flaw(flaws):
    _, track = board("masyu", 14, 14, {(11, 11): "b"})
    group = [track.cells[track.lattice.index(square)] for square in ((11, 11), (11, 12))]
    (north, east, south, _), other = group[0].scope[:4], group[1].scope
    against = list(product([(north, east), (east, south)], [(edge,) for edge in other[:3]]))
    briefs = [f"force a turn and leave odd ends at A:r100c10{n}" for n in range(flaws)]
    cases = [
        (it, Flaw(brief * 3, brief, [], [])) for it, brief in zip(against, briefs, strict=False)
    ]
    text = sentence(track, unused(east), group, 0, against, cases)
    assert len(text) <= 400
    assert all(brief in text for brief in briefs)
    assert "clash" in text
