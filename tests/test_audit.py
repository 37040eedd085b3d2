from functools import cache
from itertools import permutations

import pytest
from kit import CLASSIC, SMALL, blank, changed, run

import deduce
from deduce.puzzles.editing import clue_names, keeping
from deduce.puzzles.examples import example
from deduce.puzzles.grids import grids_of, puzzle_of


@cache
def small_sudokus():
    """Every filled 4×4 Sudoku, found without the engine."""
    grids = [()]
    for r in range(4):
        grids = [
            (*grid, row)
            for grid in grids
            for row in permutations("1234")
            if all(row[c] != above[c] for above in grid for c in range(4))
            and (r % 2 == 0 or set(row[:2]).isdisjoint(grid[-1][:2]))
        ]
    return [{f"r{i // 4 + 1}c{i % 4 + 1}": d for i, d in enumerate(sum(g, ()))} for g in grids]


def solutions_with(givens):
    return [grid for grid in small_sudokus() if givens.items() <= grid.items()]


def givens_of(line):
    return {f"r{i // 4 + 1}c{i % 4 + 1}": digit for i, digit in enumerate(line) if digit != "."}


def test_redundant_clues_are_those_that_brute_force_finds():
    line = "1234..1.2...4..1"
    givens = givens_of(line)
    spare = [
        cell
        for cell in givens
        if len(solutions_with({k: v for k, v in givens.items() if k != cell})) == 1
    ]
    assert 0 < len(spare) < len(givens)
    assert deduce.audit(line).redundant == dict.fromkeys(spare, 1)


@pytest.mark.parametrize("line", ["12..3....1......", "1..............."])
def test_an_ambiguous_draft_agrees_with_brute_force(line):
    givens, report = givens_of(line), deduce.audit(line)
    solutions = solutions_with(givens)
    values = {cell: {grid[cell] for grid in solutions} for cell in solutions[0]}
    forced = [f"{c}={min(v)}" for c, v in values.items() if len(v) == 1 and c not in givens]
    assert (report.status, report.forced) == ("multiple", forced)
    assert report.undecided == [cell for cell in values if len(values[cell]) > 1]
    assert report.solution_count == (len(solutions) if len(solutions) < 60 else None)
    mending = {
        (cell, digit)
        for cell in values
        for digit in values[cell]
        if len(solutions_with(givens | {cell: digit})) == 1
    }
    assert {each[:2] for each in report.suggestions} <= mending
    assert bool(report.suggestions) == bool(mending)


@pytest.mark.parametrize(
    "kind", ["cave", "masyu", "railway", "doppelblock", "japanese-sums", "persistence-shade"]
)
def test_a_draft_that_has_lost_a_needed_clue_is_mended(kind):
    whole = next(deduce.generate(kind, size=7 if kind == "railway" else 5, seed=1))
    spare, names = deduce.audit(whole).redundant, clue_names(grids_of(whole))
    needed = next(name for name in names if name not in spare)
    report = deduce.audit(puzzle_of(keeping(grids_of(whole), set(names) - {needed})))
    assert report.status == "multiple"
    assert report.suggestions
    for each in report.suggestions:
        trace = deduce.solve(each.puzzle)
        assert (trace.status, trace.tier) == ("solved", each.tier)


def test_the_command_on_a_sound_puzzle(capsys):
    result = run(capsys, "audit", CLASSIC, "--format", "json")
    (report,) = result.lines
    assert (result.status, report["status"], report["tier"]) == (0, "solved", 3)
    assert report["redundant"] == list(report["tier_without"]) != []
    assert report["break_in"][0]["technique"] in deduce.rate(CLASSIC).techniques


@pytest.mark.parametrize(
    ("line", "words"),
    [("12..3....1......", "makes it unique"), ("11..............", "r1c1 and r1c2")],
)
def test_a_flawed_draft_is_unwelcome(capsys, line, words):
    result = run(capsys, "audit", line)
    assert result.status == 1
    assert words in result.out


def test_a_solvers_marks_are_no_part_of_the_draft():
    marked = deduce.audit(changed("doppelblock", position=["r1c1=1", "r1c2=1"]))
    assert marked.to_json() == deduce.audit(example("doppelblock")).to_json()


def test_an_audit_that_is_cut_short_says_so():
    assert not deduce.audit(blank("sudoku", 16), timeout=0.05).complete


def test_the_lump_and_the_single_clues_that_move_the_tier():
    report = deduce.audit(CLASSIC)
    assert report.lump.share > 0.9
    assert [report.trace.steps[number - 1].technique for number in report.lump.steps] == [
        "skyscraper"
    ]
    assert report.easier and all(
        deduce.solve(it.puzzle).tier == it.tier < 3 for it in report.easier
    )
    easy = deduce.audit(report.easier[0].puzzle)
    assert report.easier[0].place in easy.harder
    assert deduce.audit(SMALL).lump is None
