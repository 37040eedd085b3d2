"""The pictures, implied constraints and running structures behind Masyu and Railway."""

from functools import cache
from itertools import pairwise, product
from random import Random

import networkx as nx
import pytest
from kit import set_up

import deduce
from deduce.checking.proof import Prover
from deduce.core.bits import bits
from deduce.core.constraints.areas import ChessboardBalance, Cut
from deduce.core.constraints.loops import SingleLoop
from deduce.core.facts import OFF, ON, equals, unused
from deduce.core.geometry import EAST
from deduce.puzzles.examples import example
from deduce.rules.kit.figures import spelled_out
from deduce.rules.kit.words import word_count
from deduce.rules.loops import pearl_patterns
from deduce.rules.loops._corners import corners_of
from deduce.rules.loops._pearl_pictures import PearlPatterns
from deduce.rules.loops._strands import strand_ends
from deduce.rules.loops._track import DRAWN, OPEN, track_of
from deduce.rules.loops.closure import early_loop
from deduce.rules.loops.layouts import neighbour_layouts, walling_in

PICTURES = [
    picture
    for value in vars(pearl_patterns).values()
    if isinstance(value, PearlPatterns)
    for picture in value.pictures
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


def signs_of(picture, flips=(1, 1, 1)):
    """A drawing's signs one way round, by half cells, with a pearl in the middle of a board."""
    rows = enumerate(picture.drawing.replace("|", "-").splitlines())
    signs = [(r, c, sign) for r, row in rows for c, sign in enumerate(row) if sign != " "]
    top, left = next((r, c) for r, c, sign in signs if sign in "BW")
    down, right, swap = flips
    return {(10 + (r - top) * down, 10 + (c - left) * right)[::swap]: it for r, c, it in signs}


def drawn_picture(signs):
    """The state, the cells that a picture names, and the edges that it crosses off."""
    pearls = {(r // 2, c // 2): sign.lower() for (r, c), sign in signs.items() if sign in "BW."}
    state, track = board("masyu", 11, 11, pearls)
    targets = []
    for (r, c), sign in signs.items():
        edge = track.sheet.edge((r // 2, c // 2), EAST + r % 2)
        if sign == "o":
            targets.append(edge)
        elif sign in "-x":
            state.suppose(equals(edge, ON if sign == "-" else OFF))
    return state, track, [track.cells[track.lattice.index(at)] for at in pearls], targets


def can_be_used(state, cells, edge):
    state = state.copy()
    state.suppose(equals(edge, ON))
    return not Prover(cells, 100_000).refutes(state)


@pytest.mark.parametrize("picture", PICTURES, ids=lambda each: "/".join(each.drawing.split()))
def test_a_picture_is_true_needs_all_its_marks_and_is_found_every_way_round(picture):
    patterns = PearlPatterns(picture)
    for flips in product((1, -1), repeat=3):
        state, track, cells, targets = drawn_picture(signs_of(picture, flips))
        assert not any(can_be_used(state, cells, target) for target in targets)
        [deduction] = patterns.deductions(state, track.loop)
        assert {*map(unused, targets)} <= {*deduction.facts}
    signs = signs_of(picture)
    for place in (place for place, sign in signs.items() if sign in "-x"):
        state, track, cells, (target, *_) = drawn_picture(signs | {place: " "})
        assert can_be_used(state, cells, target)
        assert not list(patterns.deductions(state, track.loop))


def test_adjacent_black_pearls_are_one_step():
    trace = deduce.solve(puzzle("masyu", 7, 8, {(3, 3): "b", (3, 4): "b"}), max_tier=2)
    [step] = [step for step in trace.steps if step.technique == "adjacent-blacks"]
    assert {"r4c2-r4c3=on", "r4c6-r4c7=on"} <= {*step.conclusions}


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
    areas = [
        ChessboardBalance(track.sheet, random.getrandbits(20), track.loop.crossings)
        for _ in range(200)
    ]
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
        # A branch is a what-if, and takes the quick way. A copy is not.
        for position in (state.copy(), state):
            found = {frozenset(ends) for ends in strand_ends(position, track).items()}
            assert found == {frozenset(ends) for ends in strands if ends}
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


@pytest.mark.parametrize("genre", ["masyu", "railway"])
def test_each_layout_that_is_ruled_out_is_named_and_drawn_within_the_limit(genre):
    trace, seen = deduce.solve(example(genre)), 0
    setup = set_up(trace.puzzle)
    state, [loop] = setup.start(), setup.model.all(SingleLoop)
    for step in trace.steps[: len(trace.steps) // 2]:
        for fact in step.conclusions:
            state.apply(setup.model.facts[fact])
        for deduction in [*walling_in(state, loop), *neighbour_layouts(state, loop)]:
            reason, seen = deduction.explain(state), seen + 1
            cases = [cue for cue in reason.figure if cue.role == "case"]
            assert 1 <= len(cases) <= 3
            assert all(case.places and case.phrase in reason.text for case in cases)
            assert word_count(reason.text) <= 70
            assert " fails." not in reason.text
    assert seen


def test_two_ends_that_are_forced_on_side_by_side_are_one_step():
    trace = deduce.solve(puzzle("railway", 2, 9))
    [chase] = [step for step in trace.steps if step.technique == "early-loop"]
    assert {f"r1c{c}-r2c{c}=off" for c in range(3, 8)} <= {*chase.conclusions}
    assert deduce.check(trace)


def test_the_loop_that_would_close_early_is_drawn_through_its_crossing():
    state, track = board("railway", 5, 5, {(1, 1): "+"})
    eight = ["r1c2", "r1c1", "r2c1", "r2c2", "r2c3", "r3c3", "r3c2", "r2c2", "r1c2"]
    for ends in list(pairwise(eight))[1:]:
        state.apply(state.model.facts["-".join(sorted(ends)) + "=on"])
    [deduction] = early_loop(state, track.loop)
    reason = deduction.explain(state)
    [route] = [it for it in spelled_out(state.model, reason.figure, "") if it.role == "route"]
    assert route.places == ("r1c1", *eight[:0:-1])


def test_a_railway_with_a_walled_in_cell_is_impossible():
    trace = deduce.solve({"genre": "railway", "grid": [". # . .", "# . . .", ". . . ."]})
    assert trace.status == "impossible" and deduce.check(trace).valid
