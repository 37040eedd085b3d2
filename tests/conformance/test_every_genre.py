"""What every genre, style and pair must do. A new one needs only its rules in the reference."""

import io
import json
import pickle
from functools import cache
from random import Random
from xml.etree import ElementTree

import pytest
from kit import write_board
from soundness.judging import Judge
from soundness.positions import true_positions
from soundness.reference import filling_of, obeys, problem

import deduce
from deduce.clues.cells import Digits
from deduce.clues.labels import Regions
from deduce.clues.settings import KEY_MARKS, Setting
from deduce.clues.shapes import Areas
from deduce.core.board import Board, Polyline, Stamp
from deduce.core.trace import Trace
from deduce.engine.budget import Budget
from deduce.formats import links, write_puzzle
from deduce.formats.aside import Aside
from deduce.generating.order import order_for
from deduce.generating.setting import job_for
from deduce.genres.base import Grid
from deduce.genres.catalogue import offered
from deduce.genres.persistence import PAIRS
from deduce.puzzles.editing import clue_names, clues_true_of, keeping
from deduce.puzzles.examples import example
from deduce.puzzles.grids import grids_of, puzzle_of
from deduce.puzzles.modelling import boards_of, set_up
from deduce.render.markdown import markdown
from deduce.render.summary import title_of
from deduce.solving import only_solution

from .trials import PLUGGED, TRIALS

KINDS = [*offered(styles=True), *(rules.id for rules in TRIALS), *PLUGGED]
every_kind = pytest.mark.parametrize("kind", KINDS)
every_single = pytest.mark.parametrize("kind", [kind for kind in KINDS if kind not in PAIRS])


def small_order(kind):
    making = order_for(kind).genres[0].making
    return order_for(kind, min((side for side in making.sides if side > 4), default=None))


def tier_for(kind):
    """A small grid of digits seldom needs more than singles, and most others always do."""
    return 1 if isinstance(order_for(kind).genres[0].cells, Digits) else 2


@cache
def made(kind):
    return next(deduce.generate(kind, size=small_order(kind).size, tier=tier_for(kind), seed=1))


@cache
def sketch_of(kind, seed=0):
    order = small_order(kind)
    (genre,) = order.genres
    jobs = (job_for(order, 0, Random(f"{seed} {n}"), Budget()) for n in range(100))
    return next(filter(None, (genre.sketch(job, Grid(genre, job.size)) for job in jobs)))


def samples(kind):
    """Puzzles with the usual clues, with none, and with all that a solution allows."""
    found = [example(kind), made(kind), puzzle_of(keeping(grids_of(made(kind)), ()))]
    return found if kind in PAIRS else [*found, puzzle_of((sketch_of(kind).clued(),))]


def clues_in(puzzle):
    """All that a puzzle says, however its file orders it or leaves out what says nothing."""
    return [
        (grid.genre.ids, grid.size, {kind.fields: grid[kind] for kind in grid.kinds if grid[kind]})
        for grid in grids_of(puzzle)
    ]


@every_kind
def test_its_example_is_solved_and_the_trace_holds(kind):
    trace = deduce.solve(example(kind))
    assert trace.status == "solved"
    assert trace.tier <= 4
    assert deduce.check(deduce.load_trace(json.dumps(trace.to_json()))).reason is None


@every_kind
def test_it_is_made_with_one_solution_and_the_tier_ordered(kind):
    trace = deduce.solve(made(kind).to_json())
    assert (trace.status, trace.tier) == ("solved", tier_for(kind))
    assert deduce.check(trace).reason is None
    assert obeys(problem(made(kind).to_json()), filling_of(trace.solution))
    for half in made(kind).to_json().get("puzzles", ()):
        assert deduce.solve(half | {"highlight": None}).status == "multiple"


@every_single
def test_the_clues_read_off_a_solution_are_true_of_it(kind):
    sketch = sketch_of(kind)
    clued = deduce.load(sketch.clued().to_json())
    trace = deduce.solve(clued)
    solution = trace.solution or trace.solutions[0]
    if clue_names(grids_of(clued)):
        assert obeys(problem(clued.to_json()), sketch.solution)
    assert obeys(problem(clued.to_json()), filling_of(solution))


@every_kind
@pytest.mark.parametrize("form", ["json", "text"])
def test_nothing_is_lost_in_writing_it(kind, form):
    for puzzle in samples(kind):
        written = write_puzzle(puzzle, form)
        assert clues_in(deduce.load(written)) == clues_in(puzzle), written
        assert write_puzzle(deduce.load(written), form) == written
        assert clues_in(pickle.loads(pickle.dumps(puzzle))) == clues_in(puzzle)


def printed(puzzle):
    """Its name, and the board with which its walkthrough opens."""
    out = io.StringIO()
    write_board(Trace(puzzle, "stuck", []), out)
    return f"{title_of(puzzle)}\n\n{out.getvalue()}"


def shown_by(puzzle):
    """What a board shows: no key marks, no labels of regions, and no order among a line's ends."""
    shown = []
    for grid in grids_of(puzzle):
        board = Board("", *grid.size)
        for kind in grid.kinds:
            kind.draw(board, grid) if kind is not KEY_MARKS else None
        items = {
            it._replace(points=min(it.points, it.points[::-1]))
            if isinstance(it, Polyline) and it.start == it.end
            else it._replace(at=grid.cell_at(it.at))
            if isinstance(it, Stamp) and it.at in grid.squares
            else it
            for it in board.items
        }
        areas = {
            frozenset(area) for kind in grid.kinds if isinstance(kind, Areas) for area in grid[kind]
        }
        flags = [grid[kind] for kind in grid.kinds if isinstance(kind, Setting)]
        shown.append((sorted(grid.genre.ids), grid.size, items, areas, flags))
    return shown


@every_kind
def test_its_printed_board_reads_back(kind):
    for puzzle in (example(kind), made(kind)):
        assert shown_by(deduce.load(printed(puzzle))) == shown_by(puzzle), printed(puzzle)


@every_kind
def test_its_link_is_the_same_puzzle(kind):
    link = write_puzzle(made(kind), "url")
    assert len(clue_names(grids_of(deduce.load(link)))) == len(clue_names(grids_of(made(kind))))
    assert deduce.solve(link).solution == deduce.solve(made(kind)).solution


def unlabelled(puzzle):
    """A drawing has no labels for its regions, and no order for an area's cells."""

    def plain(kind, value):
        if isinstance(kind, Areas):
            return {frozenset(area): clue for area, clue in value.items()}
        return [*value.groups.values()] if isinstance(kind, Regions) else value

    return [
        (
            grid.genre.ids,
            grid.size,
            {it.fields: plain(it, grid[it]) for it in grid.kinds if grid[it]},
        )
        for grid in grids_of(puzzle)
    ]


@every_kind
def test_its_penpa_link_reads_back(kind):
    for puzzle in samples(kind):
        again = deduce.load(write_puzzle(puzzle, "penpa"))
        assert (unlabelled(again), again.warnings) == (unlabelled(puzzle), ())


@every_kind
def test_its_penpa_link_checks_the_answer_and_keeps_the_position(kind):
    puzzle, solution = made(kind), only_solution(made(kind))
    setup, aside = set_up(puzzle), Aside()
    links.read(write_puzzle(puzzle, "penpa", lambda _: solution), aside)
    true = [*map(setup.model.spell, setup.shown_by(solution))]
    assert {*aside.solution} <= {*true}
    # Lines alone are checked where there are any; otherwise, every cell that is not given.
    unchecked = {*true} - {*aside.solution, *map(setup.model.spell, setup.givens)}
    assert not [fact for fact in unchecked if not setup.model.sheets[0].exits or "=on" in fact]
    marked = deduce.load(puzzle.to_json() | {"position": aside.solution[::3]})
    again = deduce.load(write_puzzle(marked, "penpa"))
    assert sorted(again.to_json()["position"]) == sorted({*aside.solution[::3]})


@every_kind
def test_every_clue_is_drawn_and_can_go_by_its_name(kind):
    def drawing(grids):
        return [board.items for board in boards_of(puzzle_of(grids))]

    grids = grids_of(made(kind))
    names = clue_names(grids)
    assert puzzle_of(keeping(grids, names), made(kind)) == made(kind)
    for name in names:
        fewer = keeping(grids, {*names} - {name})
        read_again = grids_of(deduce.load(puzzle_of(fewer).to_json()))
        assert clue_names(read_again) == [other for other in names if other != name]
        assert drawing(fewer) != drawing(grids)


@every_kind
def test_its_walkthrough_is_drawn(kind):
    trace = deduce.solve(made(kind))
    assert all(grid.genre.rules.split()[0] in markdown(trace) for grid in grids_of(made(kind)))
    picture = made(kind)._repr_html_()
    assert ElementTree.fromstring(picture[picture.index("<svg") :]).tag.endswith("svg")
    assert "<svg" in trace._repr_html_()


@every_single
def test_a_clue_can_be_entered_wherever_one_stands(kind):
    grid = sketch_of(kind).clued()
    for clues in grid.genre.placed:
        places = set(clues.places(grid))
        for place, value in grid[clues].items():
            assert place in places or clues.entered_at in ("line", "area")
            assert value in (clues.choices(place, grid) or [value])
        for place, value in list(grid[clues].items())[-1:]:
            emptied = grid.having(clues, clues.put(grid, place, None))
            assert place not in emptied[clues]
            assert place in clues.put(emptied, place, value)


@every_single
def test_a_false_clue_is_in_the_clash(kind):
    """The clues of one solution, with one that is true only of another."""
    first = sketch_of(kind).clued()
    if not clue_names((first,)):
        pytest.skip("it has no clues")
    solution = sketch_of(kind).solution
    wrong = (
        puzzle_of((first.having(clues, clues.put(first, place, value)),)).to_json()
        for seed in range(1, 9)
        for clues in first.genre.placed
        for place, value in sketch_of(kind, seed).clued()[clues].items()
        if clues.is_clue(value, first)
    )
    for data in wrong:
        try:
            puzzle = deduce.load(data)
        except deduce.InputError:
            continue
        if obeys(problem(data), solution) or (trace := deduce.solve(puzzle)).status != "impossible":
            continue
        # Where a clue takes up its cell, a new one may leave a board that is impossible by itself.
        if deduce.solve(puzzle_of(keeping(grids_of(puzzle), ()))).status == "impossible":
            continue
        assert trace.clash
        assert deduce.check(trace).reason is None
        assert (
            deduce.solve(puzzle_of(keeping(grids_of(puzzle), trace.clash))).status == "impossible"
        )
        return
    pytest.fail("no clue of another solution clashes")


@every_kind
def test_a_clue_that_is_suggested_keeps_the_solution(kind):
    solution = deduce.solve(made(kind)).solution
    for addition in list(clues_true_of(grids_of(made(kind)), solution))[::7]:
        assert addition.place in clue_names(addition.grids)
        assert obeys(problem(puzzle_of(addition.grids).to_json()), filling_of(solution))


@every_kind
def test_no_constraint_or_technique_removes_a_solution_of_the_reference(kind):
    rng, grids = Random(kind), grids_of(made(kind))
    loosened = puzzle_of(keeping(grids, clue_names(grids)[1:])).to_json()
    judge = Judge(loosened, rng, [filling_of(deduce.solve(made(kind)).solution)], patience=500)
    for state in true_positions(judge):
        for constraint in judge.model.constraints.values():
            judge.vouch_for(constraint, state)
        judge.examine(state)
    assert judge.exercised
