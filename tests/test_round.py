import json
from html import unescape

import pytest
from kit import blank, changed, run

from deduce.core.errors import InputError
from deduce.rounds import is_right, read_answers


def keys_of(capsys, name):
    (result,) = run(capsys, "round", "--example", name, "--format", "json").lines
    return result, {row["number"]: row["key"] for row in result["puzzles"]}


def marked(capsys, tmp_path, name, keys):
    path = tmp_path / "answers.txt"
    path.write_text("".join(f"{number} {key}\n" for number, key in keys.items()))
    arguments = "round", "--example", name, "--answers", path, "--format", "json"
    return run(capsys, *arguments).lines[0]["total"]


@pytest.mark.parametrize(("name", "total"), [("sudoku-gp", 600), ("puzzle-gp", 689)])
def test_the_practice_rounds_have_the_booklets_totals(capsys, tmp_path, name, total):
    result, keys = keys_of(capsys, name)
    assert result["total"] == marked(capsys, tmp_path, name, keys) == total
    assert len(set(keys.values())) == len(keys)


def test_no_malus_is_taken_when_half_of_a_pair_is_wrong(capsys, tmp_path):
    _, keys = keys_of(capsys, "puzzle-gp")
    assert marked(capsys, tmp_path, "puzzle-gp", keys | {10: "X"}) == 689 - 29 + 23


@pytest.mark.parametrize(
    ("answer", "key", "alphabet", "right"),
    [
        ("oxx, xo0", "OXX,XOO", "OX", True),
        ("wbb bww", "OXX,XOO", "OX", True),
        ("100011", "OXX,XOO", "OX", True),
        ("XOOOXX", "OXX,XOO", "OX", False),
        ("aaaaaa", "OXX,XOO", "OX", False),
        ("wbbbw", "OXX,XOO", "OX", False),
        ("-L.-", "ILXI", "ILX", True),
        ("2134", "1234", "", False),
        ("d3 a1", "D3,A1", "", True),
    ],
)
def test_how_a_key_may_be_written(answer, key, alphabet, right):
    assert is_right(answer, key, alphabet) is right


def test_answers_as_people_type_them():
    text = "My answers\n\n1. 123,456\n2)\tOX\n# later\n3\n4,ILX\n"
    assert read_answers(text, range(1, 5)) == {1: "123,456", 2: "OX", 4: "ILX"}


@pytest.mark.parametrize("text", ["1 A\n1 B", "1 A\n9 A", "1 A\nwhat"])
def test_unclear_answers_are_refused_with_their_line(text):
    with pytest.raises(InputError, match="line 2"):
        read_answers(text, range(1, 5))


def test_a_round_needs_points(capsys, tmp_path):
    path = tmp_path / "round.json"
    path.write_text(json.dumps({"title": "t", "puzzles": [changed("sudoku", points=None)]}))
    result = run(capsys, "round", path)
    assert result.status == 2
    assert "puzzle 1: the field 'points' is missing" in result.err


def test_an_answer_is_not_called_wrong_when_the_key_was_not_found(capsys, tmp_path):
    puzzle = blank("sudoku", 4, points=5, answer={"rows": [1]})
    (tmp_path / "round.json").write_text(json.dumps({"puzzles": [puzzle]}))
    arguments = "round", tmp_path / "round.json", "--answers", tmp_path / "keys"
    (tmp_path / "keys").write_text("1 1234\n")
    assert "unmarked" in run(capsys, *arguments).out
    (tmp_path / "keys").write_text("")
    assert "no answers" in run(capsys, *arguments).err


@pytest.mark.parametrize(
    "line", ['1.0,"OX,XO"', '"1";"OX";"XO";', '1,"OX,XO",', '"1 OX","XO"', "1.0X X0", "1.0\tOX\tXO"]
)
def test_answers_as_spreadsheets_save_them(line):
    assert is_right(read_answers(f"number,key\n{line}\n", range(1, 3))[1], "OX,XO", "")


def test_a_wrong_key_is_shown_as_it_was_read(capsys, tmp_path):
    (tmp_path / "round.json").write_text(json.dumps({"puzzles": [changed("cave", points=5)]}))
    (tmp_path / "keys").write_text("1,OXO,a remark\n")
    result = run(capsys, "round", tmp_path / "round.json", "--answers", tmp_path / "keys")
    assert "given    OXO,a remark" in result.out


def test_a_printed_round_has_the_numbers_by_which_keys_are_handed_in(capsys):
    page = run(capsys, "round", "--example", "puzzle-gp", "--format", "html").out
    assert "<h2>8. Tiger in the Woods</h2><span>26 points</span>" in page
    assert "<h2>15–16. " in unescape(page) and "173 + 115 points, less 108 for both" in page
    assert "<title>Practice round" in page
