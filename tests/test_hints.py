import json
from random import Random

import pytest
from kit import CLASSIC, blank, changed, run

import deduce
from deduce.core.bits import bits
from deduce.core.facts import differs, equals, negation
from deduce.engine.budget import Budget
from deduce.engine.counting import solutions_of
from deduce.genres.catalogue import offered
from deduce.puzzles.examples import example
from deduce.puzzles.modelling import set_up


def true_position(kind, random):
    """A model, its solution, and some true marks of both signs."""
    setup = set_up(example(kind))
    start = setup.start()
    (solution,) = solutions_of(start, Budget())
    facts = [
        equals(var, value) if solution.value(var) == value else differs(var, value)
        for var in bits(start.unplaced)
        for value in bits(start.dom[var])
    ]
    return setup.model, solution, random.sample(facts, random.randint(1, len(facts) // 5))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", offered(styles=True))
def test_a_hint_is_true_and_new(kind, seed):
    model, solution, facts = true_position(kind, Random(seed))
    marks = [model.spell(fact) for fact in facts]
    hint = deduce.hint(changed(kind, position=marks))
    conclusions = [fact for step in hint.steps for fact in step.conclusions]
    assert hint.status == "hint"
    assert conclusions
    assert all(solution.holds(model.facts[fact]) for fact in conclusions)
    assert not set(conclusions) & set(marks)
    assert any("!=" not in fact and "=off" not in fact for fact in hint.steps[-1].conclusions)
    assert deduce.check(hint.steps[0].trace).reason is None


def test_the_hint_that_finishes_a_puzzle_holds():
    hint = deduce.hint(".234341221434321")
    assert deduce.check(hint.steps[0].trace).reason is None


@pytest.mark.parametrize("kind", offered(styles=True))
def test_exactly_the_wrong_mark_is_named(kind):
    model, _, (wrong, *facts) = true_position(kind, Random(kind))
    planted = model.spell(negation(wrong))
    marks = [model.spell(fact) for fact in facts if fact >> 6 != wrong >> 6]
    hint = deduce.hint(changed(kind, position=[*marks, planted]))
    assert (hint.status, hint.mistakes) == ("mistake", [planted])


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.parametrize("kind", ["sudoku", "masyu", "cave"])
def test_the_first_two_levels_give_nothing_away(capsys, kind, level):
    result = run(capsys, "hint", "--example", kind, "--level", level, "--format", "json")
    (hint,) = result.lines
    assert hint["look"]
    assert "=" not in json.dumps(hint)
    assert (hint["technique"] is not None) == (level == 2)


def test_a_finished_position_is_done():
    trace = deduce.solve(example("masyu"))
    lines = [fact for step in trace.steps for fact in step.conclusions if fact.endswith("=on")]
    assert deduce.hint(changed("masyu", position=lines)).status == "done"


def test_a_mistake_is_named_as_written_and_explained_when_that_is_short():
    hint = deduce.hint(changed("sudoku", position=["R1C1 = 8"]))
    assert hint.mistakes == ["R1C1 = 8"]
    assert "r1c4 is 8 and both are in row 1" in hint.text
    assert "r1c4" not in deduce.hint(changed("sudoku", position=["r1c1=8"]), level=1).text


def test_a_mark_may_name_the_type_of_a_line_cell():
    corner = deduce.solve(example("masyu")).solution["grid"][0].split()[0]
    wrong = "r1c1=L" if corner == "x" else "r1c1=x"
    assert deduce.hint(changed("masyu", position=[wrong])).mistakes == [wrong]
    assert deduce.hint(changed("masyu", position=[wrong.replace("=", "!=")])).status == "hint"


def test_why_gives_just_what_a_fact_rests_on():
    assert [step.conclusions for step in deduce.hint(CLASSIC, why="r1c2=9").steps] == [["r1c2=9"]]
    assert "row 1" in deduce.hint(CLASSIC, why="r1c1!=8").text
    assert deduce.hint(CLASSIC, why="r1c2!=9").status == "mistake"
    deep = deduce.hint(CLASSIC, why="r2c1!=2")
    assert deep.status in ("hint", "mistake")
    assert len(deep.steps) < len(deduce.solve(CLASSIC).steps)


def test_puzzles_without_one_solution():
    assert deduce.hint(blank("sudoku", 4)).status == "multiple"
    assert deduce.hint("11" + "." * 14).status == "impossible"
    assert deduce.hint(blank("sudoku", 4, position=["r1c1=1", "r1c2=1"])).mistakes == ["r1c2=1"]


@pytest.mark.parametrize("level", [1, 2])
def test_why_keeps_to_its_level(level):
    hint = deduce.hint(CLASSIC, why="r1c2!=3", level=level)
    assert (hint.status, list(hint.steps)) == ("hint", [])
    assert hint.look
    assert "9" not in hint.text


def test_why_a_false_fact_says_what_to_ask():
    assert "ask why r1c2!=3" in deduce.hint(CLASSIC, why="r1c2=3").text


def test_marks_that_contradict_each_other_are_said_to():
    hint = deduce.hint(changed("sudoku", position=["r1c2=9", "r1c2=3"]))
    assert hint.text.endswith("r1c2=3 goes against your own mark r1c2=9.")


def test_a_mistake_is_explained_without_a_what_if_where_none_is_allowed():
    hint = deduce.hint(changed("sudoku", position=["r1c2=3", "r1c2!=9"]), max_tier=1)
    assert [step.conclusions for step in hint.steps] == [["r1c2=9"]]


def test_level_two_points_at_the_clue_and_not_at_what_it_decides():
    puzzle = {"genre": "masyu", "grid": ["b . .", ". . .", ". . ."]}
    assert deduce.hint(puzzle, level=2).look == ["r1c1"]


def test_a_crossed_out_last_candidate_is_not_said_to_be_on_the_board():
    hint = deduce.hint(changed("sudoku", position=["r5c5!=1"]))
    assert hint.text.endswith("r5c5 is 1, because no other candidate is left there.")
