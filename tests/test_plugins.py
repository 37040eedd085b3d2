"""Plug-ins, as docs/extending.md describes them."""

import ast
import json
import multiprocessing
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest
from kit import CLASSIC, run

import deduce
from deduce import extend, plugins
from deduce.cli import COMMANDS
from deduce.formats import write_puzzle
from deduce.puzzles.examples import example

ROOT = Path(__file__).parent.parent
FUTOSHIKI = ROOT / "examples" / "futoshiki.py"
PAGE = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
GENRE, VARIANT, TECHNIQUE = re.findall(r"(?s)```python\n(.*?)```", PAGE)[:3]


@pytest.fixture(autouse=True)
def no_plugin_is_left():
    yield
    plugins.roll_back()


@pytest.fixture
def saved(tmp_path):
    def save(source):
        (path := tmp_path / "mine.py").write_text(source, encoding="utf-8")
        return path

    return save


def test_the_example_and_the_page_keep_to_the_public_names():
    imports = [n for n in ast.walk(ast.parse(FUTOSHIKI.read_text())) if type(n) is ast.ImportFrom]
    (ours,) = [node for node in imports if node.module.startswith("deduce")]
    assert ours.module == "deduce.extend"
    assert {alias.name for alias in ours.names} <= set(extend.__all__)
    assert [name for name in extend.__all__ if not re.search(rf"\b{name}\b", PAGE)] == []


def test_the_commands_of_the_tutorial_work(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        "deduce.teaching.lessons.SEARCH_SECONDS", 600
    )  # whatever the machine's load
    lines = re.search(r"(?s)```sh\n(.*?)```", PAGE)[1].splitlines()
    results = {}
    for line in lines:
        words = [FUTOSHIKI if word.endswith(".py") else word for word in shlex.split(line)[1:]]
        results[words[0]] = run(capsys, *words)
        assert results[words[0]].status == 0, line
    assert deduce.load("puzzle.txt").to_json()["less"]
    assert deduce.solve("puzzle.txt").solution == deduce.solve("puzzle.json").solution
    assert "(tier " in results["hint"].out
    assert "<svg" in Path("walkthrough.html").read_text()
    assert ": valid" in results["check"].out
    assert all(part in results["teach"].out for part in ("Why it", "greater than both", "Practice"))


def test_every_command_takes_a_plugin_on_either_side_of_its_name(capsys):
    for command in COMMANDS:
        with pytest.raises(SystemExit):
            run(capsys, command, "--help")
        assert "--plugin FILE" in capsys.readouterr().out
    rows = run(capsys, "--plugin", FUTOSHIKI, "techniques", "--format", "json").lines
    genres = {row["id"]: row["genres"] for row in rows}
    assert genres["two-smaller"] == ["futoshiki"]
    assert "futoshiki" in genres["x-wing"]
    assert "futoshiki" not in genres["black-pearl"]


@pytest.mark.parametrize("tier", [1, 2, 3])
def test_futoshiki_is_set_and_explained_at_each_tier(tier):
    extend.load_plugin(FUTOSHIKI)
    trace = deduce.solve(next(deduce.generate("futoshiki", size=5, tier=tier, seed=1)))
    assert (trace.status, trace.tier, deduce.check(trace).reason) == ("solved", tier, None)
    assert any(" is less than " in step.text for step in trace.steps)


def test_a_technique_is_used_cites_little_and_can_be_disabled():
    extend.load_plugin(FUTOSHIKI)
    trace = deduce.solve(example("futoshiki"))
    step = next(step for step in trace.steps if step.technique == "two-smaller")
    assert "r4c1 and r4c3 share row 4" in step.text
    assert (list(step.premises), deduce.check(trace).reason) == ([], None)
    without = deduce.solve(example("futoshiki"), disable=["two smaller"])
    assert "two-smaller" not in {step.technique for step in without.steps}


def test_a_technique_joins_a_genre_that_has_been_solved_already(saved):
    before = deduce.solve(line := "..13........43..")
    extend.load_plugin(saved(TECHNIQUE))
    trace = deduce.solve(line)
    assert "row-ends" in {step.technique for step in trace.steps}
    assert (trace.solution, deduce.check(trace).reason) == (before.solution, None)
    plugins.roll_back()
    assert deduce.solve(line) == before


@pytest.mark.parametrize(("source", "genre"), [(GENRE, "futoshiki"), (VARIANT, "parity-lines")])
def test_the_genres_of_the_page_work(saved, source, genre):
    extend.load_plugin(saved(source))
    for puzzle in (example(genre), next(deduce.generate(genre, size=4, tier=1, seed=1))):
        trace = deduce.solve(write_puzzle(puzzle, "text"))
        assert (trace.status, deduce.check(trace).reason) == ("solved", None)


MARKS = """
from deduce.extend import *

def means(sheet, edge, _):
    require(sheet, "five", edge, lambda a, b: a + b == 5, "{0} and {1} add up to 5")

@register
class Fives(SudokuVariant):
    id, name, rules = "fives", "Fives", "The cells by an f add up to 5, and a corner's three to 6."
    mark = EdgeMark("an f", Symbol("text", "f"), "f")
    clues = (EdgeMarks({"fives": mark}, means=means, reads=lambda d: (sum(d) == 5 or None) and "fives"),)
    example = {"grid": [". . . ."] * 4, "fives": ["r1c1-r1c2"]}

@register
class Corner(SudokuVariant):
    id, name, rules = "corner", "Corner", "The first three cells add up to 6."
    formats = (FPuzzles(Key("corner")),)
    example = {"grid": [". . . ."] * 4}

    def declare(self, sheet, grid):
        super().declare(sheet, grid)
        squares = [(0, column) for column in range(3)]
        require(sheet, "corner", squares, lambda *d: sum(d) == 6, "{0}, {1} and {2} add up to 6")
"""  # noqa: E501


def test_variants_combine_and_bring_their_links(saved):
    extend.load_plugin(saved(MARKS))
    trace = deduce.solve(puzzle := next(deduce.generate("fives+corner", size=4, tier=1, seed=1)))
    assert (trace.solution["grid"][0][-1], deduce.check(trace).reason) == ("4", None)
    assert deduce.load(write_puzzle(example("corner"), "url")) == example("corner")
    assert deduce.solve(write_puzzle(puzzle, "url")).solution == trace.solution


def test_a_technique_that_no_puzzle_needs_is_taught_in_words(capsys, saved, monkeypatch):
    monkeypatch.setattr("deduce.teaching.lessons.SEARCH_SECONDS", 0.01)
    path = saved(TECHNIQUE.replace('startswith("row")', 'startswith("nothing")'))
    for form in ("text", "html"):
        lesson = run(capsys, "teach", "row-ends", "--plugin", path, "--format", form).out
        assert "Every row holds a 1." in lesson
        assert "There is no example" in lesson


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = (", "mine.py, line 1: SyntaxError"),
        ("\nimport no_such_module", "mine.py, line 2: ModuleNotFoundError"),
        ("raise SystemExit(3)", "line 1: SystemExit"),
        ("x = 1", "adds no genre and no technique"),
        (GENRE.replace('"futoshiki"', '"masyu"'), "line 4: 'masyu' is already a name"),
        (GENRE.replace('"Futoshiki"', '"Corral"'), "already a name of the genre 'cave'"),
        (GENRE.replace("rules =", "rule ="), "has no `rules`"),
        (GENRE.replace("r1c1", "r9c1"), "the example of futoshiki: less: r9c1 is outside"),
        (TECHNIQUE.replace('"row-ends"', '"x-wing"'), "clashes with the technique 'x-wing'"),
        (TECHNIQUE.replace("tier=1", "tier=5"), "tier 1, 2 or 3"),
        (TECHNIQUE.replace("tier=1", 'tier=1, genres=["masu"]'), "did you mean 'masyu'"),
        (GENRE + TECHNIQUE + "1 / 0", "ZeroDivisionError"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_broken_plugin_gets_one_message_and_leaves_nothing(capsys, saved, source, words):
    result = run(capsys, "solve", CLASSIC, "--plugin", saved(source))
    (line,) = result.err.splitlines()
    assert (result.status, result.out) == (2, "")
    assert words in line
    extend.load_plugin(saved(GENRE + TECHNIQUE))


def test_a_missing_plugin_is_named(capsys):
    assert "plug-in gone.py: cannot be read" in run(capsys, "techniques", "--plugin", "gone.py").err


@pytest.mark.parametrize("command", ["solve", "hint"])
@pytest.mark.parametrize(
    ("finding", "words"),
    [
        ('Finding(["r1c1!=4"], "A hunch.", ["row 1"])', "r1c1!=4 does not follow"),
        ('Finding(["r1c1!=4"], "A hunch.", ["row 12"])', "'row 12' is not a constraint"),
        ('Finding(["r0c0=1"], "A hunch.", ["row 1"])', "is not a fact"),
        ("position.candidates('r0c0')", "mine.py, line 7: KeyError"),
    ],
)
def test_a_technique_that_goes_wrong_makes_no_step(capsys, saved, command, finding, words):
    path = saved(TECHNIQUE.partition("    for name")[0] + f"    yield {finding}")
    result = run(capsys, command, "." * 15 + "1", "--plugin", path)
    (line,) = result.err.splitlines()
    assert (result.status > 0, result.out) == (True, "")
    assert words in line
    assert "mine.py, line" in line


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_workers_get_a_file_even_if_they_were_started_first(saved, method):
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        pool.submit(int).result()
        extend.load_plugin(path := saved(FUTOSHIKI.read_text()))
        path.unlink()
        puzzle = example("futoshiki")
        assert list(deduce.solve_all([puzzle], executor=pool)) == [deduce.solve(puzzle)]
        order = {"size": 4, "tier": 1, "seed": 1}
        made = deduce.generate("futoshiki", **order, executor=pool)
        assert next(made) == next(deduce.generate("futoshiki", **order))


def test_workers_import_a_module_that_was_imported_or_say_that_they_cannot(saved, monkeypatch):
    path = saved(GENRE)
    monkeypatch.syspath_prepend(path.parent)
    __import__(path.stem)
    del sys.modules[path.stem]

    def in_a_worker():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            return next(deduce.rate_all([example("futoshiki").to_json()], executor=pool))

    assert in_a_worker().status == "solved"
    path.unlink()
    assert "plug-in mine, in a worker: ModuleNotFoundError" in str(in_a_worker())


def installed(folder, source, *arguments):
    """Run Python with a package whose entry point is a plug-in."""
    (info := folder / "my_genres-1.0.dist-info").mkdir(exist_ok=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: my-genres\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[deduce.plugins]\nmine = my_genres\n")
    (folder / "my_genres.py").write_text(source)
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT)])}
    return subprocess.run([sys.executable, *arguments], env=env, capture_output=True, text=True)


def test_an_installed_plugin_serves_the_commands_and_the_api(tmp_path):
    line = "-m", "deduce", "rate", "--example", "futoshiki", "--jobs", "2", "--format", "json"
    rated = installed(tmp_path, FUTOSHIKI.read_text(), *line)
    assert "two-smaller" in json.loads(rated.stdout)["techniques"]
    code = "import deduce; print(deduce.load('futoshiki\\n1 .\\n. .').genre)"
    assert installed(tmp_path, FUTOSHIKI.read_text(), "-c", code).stdout == "futoshiki\n"
    broken = installed(tmp_path, "\nundefined", *line)
    assert broken.returncode == 2
    assert re.fullmatch(r".*my-genres, .*my_genres.py, line 2: NameError.*\n", broken.stderr)


def test_with_none_installed_the_search_imports_nothing_slow():
    code = f"import sys, deduce; deduce.solve({CLASSIC!r}); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert {"deduce.plugins", "importlib.metadata"} & {*done.stdout.split()} == {"deduce.plugins"}
