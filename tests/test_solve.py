import json
import os
import subprocess
import sys

import pytest
from kit import CLASSIC, blank, changed, run, set_up

import deduce
from deduce.core.trace import all_steps
from deduce.puzzles.editing import keeping
from deduce.puzzles.examples import example
from deduce.puzzles.grids import grids_of, puzzle_of
from deduce.rules.kit.words import abridged


def test_the_booklet_classic_gives_its_key():
    assert deduce.solve(example("sudoku")).key == "367594218,283749165"


def test_a_solved_trace_keeps_only_eliminations_that_are_used():
    steps = deduce.solve(CLASSIC).steps
    eliminations = [n for n, step in enumerate(steps) if all("!=" in c for c in step.conclusions)]
    assert eliminations
    for number in eliminations:
        later = {fact for step in steps[number + 1 :] for fact in step.premises}
        assert later & set(steps[number].conclusions)


def test_max_tier_stops_with_the_steps_so_far():
    trace = deduce.solve(CLASSIC, max_tier=1)
    assert (trace.status, trace.tier) == ("stuck", None)
    assert {step.tier for step in trace.steps} == {1}
    assert deduce.check(trace).valid


def test_a_disabled_technique_is_used_nowhere():
    trace = deduce.solve(CLASSIC, disable=["Hidden Single"])
    assert trace.status == "solved"
    assert "hidden-single" not in {step.technique for step in all_steps(trace.steps)}


def test_backtracking_is_the_last_resort_and_says_so():
    from deduce.rules.registry import techniques

    trace = deduce.solve(CLASSIC, disable=[each.id for each in techniques() if 1 < each.tier < 6])
    (search, *_) = [step for step in trace.steps if step.tier == 6]
    assert "last resort" in search.text
    assert deduce.check(trace).by_search


def test_running_out_of_time_is_a_status():
    assert deduce.solve(CLASSIC, timeout=1e-9).status == "timeout"


def test_a_trace_does_not_depend_on_the_process():
    def trace_with(seed):
        command = [sys.executable, "-m", "deduce", "solve", "--example", "persistence-loop"]
        environment = os.environ | {"PYTHONHASHSEED": seed}
        return subprocess.check_output([*command, "--format", "json"], env=environment)

    assert trace_with("1") == trace_with("2")


def test_clashing_givens_are_named():
    trace = deduce.solve("5...5" + "." * 76)
    assert (trace.status, trace.steps) == ("impossible", [])
    assert trace.contradiction.text == "Row 1 has 5 twice, in r1c1 and r1c5."
    assert (trace.clash, trace.clash_is_minimal) == (["r1c1", "r1c5"], True)


def test_a_mistyped_clue_is_in_a_clash_that_needs_all_its_clues():
    puzzle = deduce.load("3" + CLASSIC[1:])
    trace = deduce.solve(puzzle)
    assert trace.status == "impossible"
    assert "r1c1" in trace.clash
    assert deduce.check(trace).valid
    assert deduce.solve(puzzle_of(keeping(grids_of(puzzle), trace.clash))).status == "impossible"
    for clue in trace.clash[:3]:
        fewer = puzzle_of(keeping(grids_of(puzzle), set(trace.clash) - {clue}))
        assert deduce.solve(fewer).status in ("solved", "multiple")


@pytest.mark.parametrize(
    "puzzle",
    [
        blank("doppelblock", 5, rows=[99, None, None, None, None]),
        blank("japanese-sums", 3, digits=[1, 2], rows=[[4], None, None]),
        blank("underground", 3, rows=[{"+": 1}, None, None]),
        {"genre": "cave", "grid": ["9 .", ". ."]},
        {"genre": "railway", "grid": ["+ .", ". ."]},
        {"genre": "masyu", "grid": ["w .", ". ."]},
    ],
    ids=lambda puzzle: puzzle["genre"],
)
def test_a_clue_that_cannot_be_met_is_impossible_not_an_error(puzzle):
    trace = deduce.solve(puzzle)
    assert trace.status == "impossible"
    assert deduce.check(trace).valid


@pytest.mark.parametrize(
    "genre", ["sudoku", "cave", "yin-yang", "masyu", "railway", "underground", "tiger"]
)
def test_an_empty_grid_shows_two_solutions(genre):
    trace = deduce.solve(blank(genre, 3 if genre == "tiger" else 4))
    assert trace.status == "multiple"
    assert trace.solutions[0] != trace.solutions[1]
    assert trace.undecided
    assert deduce.check(trace).valid


def test_assuming_uniqueness_never_hides_a_second_solution():
    fewer = CLASSIC.replace("18.24", "...24")
    assert deduce.solve(fewer, assume_unique=True).status == deduce.solve(fewer).status


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        ({"genre": "masyu", "grid": [". . .", ". .", ". . ."]}, "row 2 has 2 cells"),
        ({"genre": "masyu", "grid": [". q", ". ."]}, "r1c2"),
        ({"genre": "masyo", "grid": [". ."]}, "did you mean 'masyu'"),
        (blank("masyu", 3, colour="red"), "unknown field 'colour'"),
        ({"genre": "sudoku", "grid": ["5 . . .", *[". . . ."] * 3]}, "from 1 to 4"),
        (blank("sudoku", 5), "needs 'regions'"),
        (blank("sudoku", 4, regions=["a a a a", "a b b b", "c c c c", "d d d d"]), "region 'b'"),
        (blank("kropki", 4, white=["r1c1-r2c2"]), "not neighbours"),
        (blank("clone", 4, shaded=[["r1c1"], ["r5c1"]]), "region 2: r5c1 is outside"),
        (blank("doppelblock", 4, rows=[1, 2]), "2 clues for 4 rows"),
        ({"genre": "railway", "grid": ["1 . 3", ". . ."]}, "station 2 is missing"),
        (blank("japanese-sums", 3, digits=[1, 1]), "listed twice"),
        (blank("underground", 2, rows=[{"Q": 1}, None]), "row 1: unknown field 'Q'"),
        (blank("cave", 3, also=["kropki"]), "only Sudoku variants"),
        (blank("cave", 101), "10,000 cells"),
        (blank("cave", 3, answer={"rows": [4]}), "answer: rows"),
        (blank("cave", 3, position=["r1c1=7"]), "position"),
        ({"genre": "persistence", "puzzles": [blank("cave", 3), blank("masyu", 3)]}, "paired"),
        (changed("parquet", tiles=[" ".join("a" * 12)] * 12), "more than one region"),
    ],
)
def test_bad_input_gets_one_line_with_the_place_and_the_cause(capsys, tmp_path, puzzle, words):
    path = tmp_path / "bad.json"
    path.write_text(json.dumps(puzzle))
    result = run(capsys, "solve", path)
    assert (result.status, result.out) == (2, "")
    (line,) = result.err.splitlines()
    assert "bad.json" in line
    assert words in line


def test_a_pattern_in_a_house_spares_no_candidate_on_the_readers_board():
    seen = 0
    for kind in ("arrow", "whispers", "non-consecutive"):
        trace, state = deduce.solve(example(kind)), set_up(example(kind)).start()
        model = state.model
        for step in trace.steps:
            for text in step.conclusions:
                state.apply(model.facts[text])
            if step.technique in ("pointing", "claiming"):
                first, second = (model.constraints[name].mask for name in step.constraints)
                assert not state.can[int(step.conclusions[0][-1])] & second & ~first
                seen += 1
    assert seen > 1


def test_a_text_that_cannot_be_worded_briefly_keeps_its_ends_and_says_so():
    text = abridged(f"Row 1 adds up to 45. That is {'1+2, ' * 90}or 3. So r1c1 is 4.")
    assert text == "Row 1 adds up to 45. The working is too long to give here. So r1c1 is 4."
    assert len(abridged("long " * 99)) == 400
