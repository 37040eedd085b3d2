import json
import sys

import pytest
from samples import sudoku, written

from deduce.cli import main
from deduce.render.html import page
from deduce.render.markdown import markdown


@pytest.fixture
def saved(tmp_path):
    def save(*documents):
        path = tmp_path / "traces.jsonl"
        path.write_text("\n".join(map(json.dumps, documents)), encoding="utf-8")
        return str(path)

    return save


def test_piped_it_prints_the_walkthrough(saved, capsys):
    assert main(["replay", saved(sudoku().to_json())]) == 0
    assert capsys.readouterr().out == written(sudoku())


@pytest.mark.parametrize(("name", "make"), [("html", lambda t: page([t])), ("markdown", markdown)])
def test_other_formats_go_to_a_file(saved, tmp_path, name, make):
    out = tmp_path / "out"
    assert main(["replay", saved(sudoku().to_json()), "--format", name, "-o", str(out)]) == 0
    assert out.read_text(encoding="utf-8") == make(sudoku())


@pytest.mark.parametrize(("flags", "screens"), [([], 2), (["--format", "text"], 0)])
def test_a_terminal_gets_a_screen_for_each_trace(saved, monkeypatch, flags, screens):
    shown = []
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr("deduce.render.screen.Viewer.__init__", lambda self, trace: None)
    monkeypatch.setattr("deduce.render.screen.Viewer.run", lambda self: shown.append(self))
    assert main(["replay", saved(*[sudoku().to_json()] * 2), *flags]) == 0
    assert len(shown) == screens


@pytest.mark.parametrize(
    "damage",
    [
        {"steps": 3},
        {"solution": {}},
        {"solution": {"grid": [1]}},
        {"solution": {"grid": ["1 2"]}},
        {"solution": {"puzzles": "no"}},
    ],
)
def test_a_damaged_trace_costs_one_line_and_the_rest_are_shown(saved, capsys, damage):
    assert main(["replay", saved(sudoku().to_json() | damage, sudoku().to_json())]) == 2
    out, err = capsys.readouterr()
    assert out == written(sudoku())
    assert err.count("\n") == 1
    assert f"line 1: {next(iter(damage))}" in err


@pytest.mark.parametrize("name", ["text", "html"])
def test_facts_that_are_not_on_the_board_are_left_undrawn(saved, capsys, name):
    data = sudoku().to_json()
    data["steps"][2] |= {"conclusions": ["r9c9=1", ""], "constraints": ["cut(", "row 77"]}
    data["steps"][2]["branches"][0]["assume"] = "pigs fly"
    assert main(["replay", saved(data), "--format", name]) == 0
    assert "Suppose pigs fly." in capsys.readouterr().out
