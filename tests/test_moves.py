"""The moves on offer, the shortest reason, and solving on from a position."""

import json
from random import Random

import pytest
from kit import CLASSIC, changed, run
from test_hints import true_position

import deduce
from deduce.genres.catalogue import offered
from deduce.puzzles.examples import example
from deduce.rules.lookup import find_technique
from deduce.teaching.lessons import lesson_on, moment_in


def after(kind, count):
    """The example, marked as far as some steps of its walkthrough."""
    steps = deduce.solve(example(kind)).steps
    return changed(kind, position=[fact for step in steps[:count] for fact in step.conclusions])


def is_among(step, moves):
    wanted = set(step.conclusions)
    return any(wanted <= set(move.conclusions) for move in moves)


@pytest.mark.parametrize("kind", offered(styles=True))
def test_every_move_is_true_and_checks_and_the_next_step_is_one(kind):
    model, solution, facts = true_position(kind, Random(kind))
    puzzle = changed(kind, position=[model.spell(fact) for fact in facts[: len(facts) // 2]])
    found = deduce.moves(puzzle, max_tier=4)
    assert found.status == "moves"
    for move in found.moves:
        assert all(solution.holds(model.facts[fact]) for fact in move.conclusions)
        assert deduce.check(move.trace).reason is None, move.text
    tiers = [move.tier for move in found.moves]
    assert tiers == sorted(tiers)
    assert len({frozenset(move.conclusions) for move in found.moves}) == len(found.moves)
    assert is_among(deduce.solve(puzzle, from_position=True).steps[0], found.moves)


def test_a_shaded_cell_with_no_crosses_round_it_is_given_no_line():
    model, solution, _ = true_position("yajilin", Random(1))
    cells = (mark for mark in model.facts if mark.endswith("=b") and "!" not in mark)
    shaded = [mark for mark in cells if solution.holds(model.facts[mark])]
    found = deduce.moves(changed("yajilin", position=shaded), max_tier=3).moves
    assert shaded and found
    assert all(solution.holds(model.facts[it]) for move in found for it in move.conclusions)


def test_moves_can_be_narrowed_and_ranked():
    every = deduce.moves(CLASSIC, max_tier=1).moves
    assert {"r1c2=9", "r3c7=6", "r5c1=6", "r5c5=1"} <= {move.conclusions[0] for move in every}
    assert [move.conclusions for move in deduce.moves(CLASSIC, max_tier=1, at="r5c5").moves] == [
        ["r5c5=1"]
    ]
    in_row = deduce.moves(CLASSIC, max_tier=1, at="Row 5").moves
    assert len(in_row) > 1 and all(move.conclusions[0].startswith("r5") for move in in_row)
    assert {move.technique for move in deduce.moves(CLASSIC, technique="pointing").moves} == {
        "pointing"
    }
    ranked = deduce.moves(CLASSIC, max_tier=2, order="opens").moves
    plain = deduce.moves(CLASSIC, max_tier=2).moves
    assert ranked != plain and sorted(map(repr, ranked)) == sorted(map(repr, plain))


def test_a_long_list_of_chains_is_cut_and_says_so():
    found = deduce.moves(CLASSIC, technique="what-if")
    assert (found.cut, len(found.moves)) == (["what-if"], 8)
    assert "Only the shortest" in found.text


@pytest.mark.parametrize(
    ("technique", "cause"),
    [
        ("black-pearl", "has no use for black-pearl"),
        ("unique-rectangle", "--assume-unique"),
        ("backtracking", "not listed"),
        ("remote-pair", "No move of that kind"),
    ],
)
def test_an_empty_list_of_moves_says_why(technique, cause):
    assert cause in deduce.moves(CLASSIC, technique=technique).text


def test_moves_are_not_listed_on_wrong_or_finished_marks():
    assert deduce.moves(changed("sudoku", position=["r1c2=3"])).mistakes == ["r1c2=3"]
    assert deduce.moves(after("tiger", 999)).status == "done"


@pytest.mark.parametrize("options", [{"at": "r0c1"}, {"at": "row 12"}, {"order": "best"}])
def test_a_wrong_call_for_moves_is_refused(options):
    with pytest.raises(deduce.InputError):
        deduce.moves(CLASSIC, **options)


@pytest.mark.parametrize("technique", ["naked-quad", "w-wing", "skyscraper", "xy-chain"])
def test_why_names_the_one_step_that_does_it(technique):
    trace = lesson_on(find_technique(technique)).trace
    *earlier, step = trace.steps[: moment_in(trace)]
    marks = [*trace.position, *(fact for each in earlier for fact in each.conclusions)]
    hint = deduce.hint(trace.puzzle.to_json() | {"position": marks}, why=step.conclusions[0])
    (answer,) = hint.steps
    assert answer.tier <= step.tier and "what-if" not in answer.technique


@pytest.mark.parametrize("kind", ["sudoku", "cave", "masyu", "tiger", "underground"])
def test_why_answers_for_a_cell(kind):
    hint = deduce.hint(example(kind), why="r1c1")
    assert hint.status == "hint"
    assert any("r1c1" in fact for step in hint.steps for fact in step.conclusions)
    assert deduce.check(hint.steps[0].trace).reason is None


def test_a_hodoku_entry_with_sixteen_fields_is_no_small_grid():
    moves = deduce.solve(CLASSIC).steps
    entries = [it for step in moves for it in step.conclusions if "!" not in it][:16]
    gone = [f"{int(it[-1]) % 9 + 1}{it[1]}{it[3]}" for it in entries]
    assert deduce.hint(f":0000:1:{CLASSIC}:{' '.join(gone)}:::").status == "hint"


def test_a_hint_needs_no_crosses_beside_a_drawn_line():
    steps = deduce.solve(example("masyu")).steps
    lines = [fact for step in steps[:6] for fact in step.conclusions if fact.endswith("=on")]
    hint = deduce.hint(changed("masyu", position=lines))
    assert len(hint.steps) == 1 and not set(hint.steps[0].conclusions) & set(lines)
    assert deduce.check(hint.steps[0].trace).reason is None


def test_a_hint_points_at_its_hardest_step_and_says_how_hard():
    steps = deduce.solve(example("masyu")).steps
    puzzle = after("masyu", next(at for at, step in enumerate(steps) if step.tier > 1))
    assert "a small pattern" in deduce.hint(puzzle, level=1).text
    assert find_technique(deduce.hint(puzzle, level=2).technique).tier == 2


@pytest.mark.parametrize("kind", ["sudoku", "masyu", "persistence-shade"])
def test_a_solve_goes_on_from_a_position_or_says_that_it_did_not(kind):
    puzzle, whole = after(kind, 12), deduce.solve(example(kind))
    rest = deduce.solve(puzzle, from_position=True)
    assert rest.solution == whole.solution and not rest.warnings
    assert not {fact for step in rest.steps for fact in step.conclusions} & set(rest.position)
    assert deduce.check(rest.to_json()).valid
    assert "--from-position" in deduce.solve(puzzle).to_json()["warnings"][0]


def test_a_solve_goes_on_from_marks_that_are_typed(capsys):
    asked = "solve", "--example", "masyu", "--mark", "r8c1-r8c3", "--format", "json"
    assert json.loads(run(capsys, *asked).out)["position"] == ["r8c1-r8c2=on", "r8c2-r8c3=on"]


def test_a_solve_does_not_go_on_from_a_wrong_mark():
    with pytest.raises(deduce.InputError, match="r1c2=3"):
        deduce.solve(changed("sudoku", position=["r1c2=3"]), from_position=True)


def test_a_grid_typed_with_a_slip_is_told_how_to_set_entries_apart():
    assert "progress:" in deduce.hint("11" + "." * 14).text


@pytest.mark.parametrize(
    ("kind", "mark", "meant"),
    [
        ("masyu", "r8c3-r8c1", ["r8c2-r8c3=on", "r8c1-r8c2=on"]),
        ("masyu", "R7C1 – R8C1 – R8C2", ["r7c1-r8c1=on", "r8c1-r8c2=on"]),
        ("masyu", "r1c1-r3c1=off", ["r1c1-r2c1=off", "r2c1-r3c1=off"]),
        ("tiger", "D7-D5", ["r4c6-r4c7=on", "r4c5-r4c6=on"]),
        ("persistence-loop", "b:r1c1-r1c2", ["B:r1c1-r1c2=on"]),
    ],
)
def test_a_run_of_cells_is_its_edges(kind, mark, meant):
    assert deduce.load(changed(kind, position=[mark])).to_json()["position"] == meant


def test_tiger_takes_its_own_names_for_cells():
    assert deduce.hint(changed("tiger", position=["start=D7"])).status == "hint"
    assert deduce.hint(changed("tiger", position=["end()=D7"])).status == "mistake"


@pytest.mark.parametrize(
    ("kind", "mark"), [("masyu", "r1c1-r2c2"), ("masyu", "r1c1-r1c99"), ("sudoku", "D7=1")]
)
def test_a_mark_that_is_no_run_is_refused(kind, mark):
    with pytest.raises(deduce.InputError, match=mark):
        deduce.load(changed(kind, position=[mark]))


@pytest.mark.parametrize("command", ["hint", "moves"])
@pytest.mark.parametrize(("form", "sign"), [("html", "<svg"), ("markdown", "```"), ("text", "┌")])
def test_advice_comes_in_every_form(capsys, command, form, sign):
    result = run(capsys, command, "--example", "masyu", "--max-tier", 2, "--format", form)
    assert sign in result.out and "pearl" in result.out
