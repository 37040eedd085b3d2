"""What a link holds besides its puzzle, and how far the word of that travels."""

import json
import pickle
from base64 import b64encode

import pytest
from formats_kit import MASYU, fpuzzles, one, packed, refusal
from kit import run

import deduce
from deduce.app import shelf

SOLUTION = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]
RULE = "Grey cells are even."


def link(givens=14, **fields):
    cells = [{"value": digit, "given": True} for digit in SOLUTION[:givens]] + [{}] * (16 - givens)
    cells[-1] = fields.pop("last", {})
    grid = [cells[at : at + 4] for at in range(0, 16, 4)]
    return f"https://f-puzzles.com/?load={packed(fpuzzles(grid=grid, **fields))}"


@pytest.mark.parametrize(
    "fields",
    [
        {"ruleset": "Normal sudoku rules apply."},
        {"ruleset": RULE, "solution": SOLUTION},
        {"metadata": {"solution": "".join(map(str, SOLUTION))}, "successMessage": "Well done"},
        {"solution": ["."] * 15 + [1]},
    ],
)
def test_no_warning(fields):
    assert not deduce.solve(link(**fields)).warnings


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"ruleset": RULE}, [RULE]),
        ({"metadata": {"rules": RULE}}, [RULE]),
        ({"cage": [{"value": f"rules: {RULE}"}]}, [RULE]),
        ({"ruleset": RULE, "solution": SOLUTION, "last": {"c": "#A8A8A8"}}, ["colours", RULE]),
        ({"ruleset": RULE, "solution": [*SOLUTION[:14], 1, 2]}, ["own solution", RULE]),
        ({"antiking": True, "solution": SOLUTION}, ["own solution"]),
    ],
)
def test_warnings(fields, said):
    warnings = deduce.load(link(**fields)).warnings
    assert [part in warning for part, warning in zip(said, warnings, strict=True)] == [True] * len(
        said
    )


def test_a_rule_in_the_metadata_is_not_dropped():
    assert "antiknight" in refusal(link(metadata={"antiknight": True}))
    assert one(link(metadata={"title": "Four"}))["title"] == "Four"


def test_the_rules_are_quoted_once_the_puzzle_proves_open(capsys):
    source = link(2, ruleset=RULE, solution=SOLUTION)
    puzzle = pickle.loads(pickle.dumps(deduce.load(source)))
    assert not puzzle.warnings
    assert RULE in deduce.solve(puzzle).to_json()["warnings"][0]
    assert RULE in deduce.rate(puzzle).to_json()["warnings"][0]
    assert RULE in deduce.hint(puzzle, why="r4c4").text
    assert RULE in shelf.read(b64encode(source.encode()), "pasted")["found"][0]["warnings"][0]
    assert RULE in run(capsys, "rate", source).err
    for format in ("text", "html"):
        assert "Grey cells" in run(capsys, "solve", source, "--format", format).out


def test_load_all_takes_what_load_does():
    puzzle = deduce.load(MASYU)
    assert list(deduce.load_all(MASYU)) == list(deduce.load_all(puzzle)) == [puzzle]
    good, bad = deduce.load_all({"title": "Round", "puzzles": [MASYU, {"genre": "cave"}]})
    assert (good, type(bad)) == (puzzle, deduce.InputError)
    assert list(deduce.load_all([json.dumps(MASYU), MASYU])) == [puzzle] * 2


@pytest.mark.parametrize("name", ["Tiger in the Woods", "tiger-in-the-woods", "TIGER"])
def test_a_genre_has_the_same_names_everywhere(name, capsys):
    assert deduce.load({"genre": name, "grid": [". #", ". ."]}).genre == "tiger"
    assert deduce.load(". #\n. .", genre=name).genre == "tiger"
    assert next(deduce.generate(name, size=5, seed=1)).genre == "tiger"
    assert '"tiger"' in run(capsys, "convert", "--example", name).out
    listed = run(capsys, "techniques", "--genre", name).out
    assert listed == run(capsys, "techniques", "--genre", "tiger").out
