from concurrent.futures import ThreadPoolExecutor

import pytest
from kit import run

import deduce
from deduce import generating
from deduce.engine.budget import OutOfTimeError
from deduce.generating.order import order_for
from deduce.making.symmetry import SYMMETRIES
from deduce.puzzles.examples import example
from deduce.puzzles.grids import grids_of


def one(genre, **order):
    return next(deduce.generate(genre, **{"seed": 1} | order))


@pytest.mark.parametrize("tier", [1, 2, 3, 4])
def test_each_tier(tier):
    assert deduce.rate(one("doppelblock", size="5x5" if tier < 4 else 6, tier=tier)).tier == tier


def test_each_rule_of_a_combination_is_needed():
    data = one("no-touch+odd-sums", size=6, tier=1).to_json()
    assert data.pop("also") == ["odd-sums"]
    assert deduce.solve(data | {"genre": "odd-sums"}).status == "multiple"
    assert deduce.solve({"genre": "no-touch", "grid": data["grid"]}).status == "multiple"


def test_the_easier_techniques_get_stuck_where_the_ordered_one_moves():
    puzzle = one("sudoku", technique="Pointing")
    trace = deduce.solve(puzzle)
    assert trace.steps[generating.moment_of(trace, "pointing")].technique == "pointing"
    assert generating.moment_of(trace, "x-wing") is None
    assert deduce.solve(puzzle, max_tier=1).status == "stuck"


@pytest.mark.parametrize("symmetry", SYMMETRIES[1:])
@pytest.mark.parametrize("genre", ["sudoku", "cave"])
def test_symmetry(genre, symmetry):
    (grid,) = grids_of(one(genre, size=6, tier=1 + (genre == "cave"), symmetry=symmetry))
    places = set(grid[grid.genre.cells])
    image = {
        "rotational": lambda r, c: (5 - r, 5 - c),
        "quarter-turn": lambda r, c: (c, 5 - r),
        "left-right": lambda r, c: (r, 5 - c),
        "top-bottom": lambda r, c: (5 - r, c),
        "diagonal": lambda r, c: (c, r),
    }[symmetry]
    assert places == {image(*place) for place in places} != set()


def test_outside_clues_follow_the_symmetry_too():
    data = one("doppelblock", symmetry="rotational").to_json()
    for name in ("rows", "cols"):
        blanks = [clue is None for clue in data[name]]
        assert blanks == blanks[::-1]


def test_a_seed_decides_the_puzzles_whatever_runs_them(capsys):
    order = {"size": 6, "count": 4, "seed": 7}
    alone = list(deduce.generate("cave", **order))
    with ThreadPoolExecutor(2) as executor:
        assert list(deduce.generate("cave", **order, executor=executor)) == alone
    result = run(capsys, "generate", "cave", "--size", 6, "--count", 4, "--seed", 7, "--jobs", 2)
    assert result.lines == [puzzle.to_json() for puzzle in alone]
    assert "made 4 of 4" in result.err
    others = deduce.generate("cave", **order | {"seed": 8})
    assert len({str(deduce.solve(puzzle).solution) for puzzle in (*alone, *others)}) == 8


def test_no_puzzle_is_repeated_and_a_supply_that_runs_out_ends_the_order(monkeypatch):
    supply = [example("cave"), example("masyu")]
    monkeypatch.setattr(generating, "set_puzzle", lambda *given: given[2].choice(supply))
    puzzles = deduce.generate("cave", count=3, seed=1)
    assert {next(puzzles).genre, next(puzzles).genre} == {"cave", "masyu"}
    with pytest.raises(TimeoutError, match="made already"):
        next(puzzles)


@pytest.mark.parametrize("form", ["json", "html"])
def test_an_order_that_runs_out_of_time_keeps_what_it_made(capsys, monkeypatch, tmp_path, form):
    supply = [example("masyu")]

    def set_puzzle(*_):
        if not supply:
            raise OutOfTimeError
        return supply.pop()

    monkeypatch.setattr(generating, "set_puzzle", set_puzzle)
    path = tmp_path / "made"
    result = run(capsys, "generate", "masyu", "--count", 3, "--format", form, "-o", path)
    assert result.status == 1
    assert "made 1 of 3: found no 10x10 masyu" in result.err
    assert example("masyu").title in path.read_text(encoding="utf-8")


def test_an_unfillable_order_ends_at_its_time_limit(capsys):
    result = run(capsys, "generate", "sudoku", "--size", 4, "--tier", 5, "--timeout", 0.2)
    assert (result.status, result.out) == (1, "")
    assert "found no 4x4 sudoku of tier 5 in 0.2 s" in result.err


def test_text_reads_back(capsys):
    order = "generate", "doppelblock", "--size", 5, "--count", 2, "--seed", 3
    text = run(capsys, *order, "--format", "text").out
    assert [puzzle.to_json() for puzzle in deduce.load_all(text)] == run(capsys, *order).lines


@pytest.mark.parametrize("name", ["cave+yin-yang", "Yin Yang, Cave", "persistence:cave+yin-yang"])
def test_spellings_of_a_pair(name):
    assert order_for(name).kinds == ("persistence-shade",)


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("persistence", "say which pair"),
        ("masu", "masyu"),
        ("cave+masyu", "cannot be paired"),
        ("capsules --also parquet", "different boards"),
        ("sudoku --size 7", "jigsaw has the sizes between"),
        ("sudoku --size 6x9", "square"),
        ("parquet --size 9", "always 12x12"),
        ("masyu --size 5000x5000", "sides of 4 to"),
        ("masyu --size big", "rows by columns"),
        ("non-consecutive --size 4", "sides of 6"),
        ("masyu --technique x-wing", "no use for x-wing; try sudoku"),
        ("sudoku --technique x-wing --tier 2", "of tier 3"),
        ("tiger --symmetry rotational", "never unique"),
        ("cave --size 6x8 --symmetry diagonal", "square grid"),
        ("cave --symmetry wonky", "unknown symmetry"),
    ],
)
def test_an_impossible_order_is_refused_with_its_cause(capsys, order, cause):
    result = run(capsys, "generate", *order.split())
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_the_api_refuses_before_it_is_iterated():
    with pytest.raises(deduce.InputError, match="tiers are 1 to 6"):
        deduce.generate("cave", tier=7)


def givens(puzzle):
    return [[token != "." for token in row.split()] for row in puzzle.to_json()["grid"]]


@pytest.mark.parametrize(("size", "least", "most"), [(9, 38, 44), (6, 9, 9)])
def test_a_number_of_clues(size, least, most):
    order = {"size": size, "clues": (least, most), "symmetry": "none", "count": 2, "seed": 1}
    for puzzle in deduce.generate("sudoku", **order):
        assert least <= sum(map(sum, givens(puzzle))) <= most
        assert deduce.solve(puzzle).status == "solved"


def test_a_score_a_grade_and_a_range_of_tiers():
    assert 4.5 <= deduce.rate(one("sudoku", score="4.5-5")).score <= 5
    assert deduce.rate(one("sudoku", grade="medium")).grade == "medium"
    puzzles = list(deduce.generate("doppelblock", size=5, tier="1-2", count=4, seed=1))
    assert {deduce.rate(puzzle).tier for puzzle in puzzles} == {1, 2}


@pytest.mark.parametrize("genre", ["sudoku", "yin-yang"])
def test_a_pattern(genre):
    rows = [".XX.X.", "X..X.X", "X....X", ".X..X.", "..XX..", "X..X.X"]
    puzzle = one(genre, pattern=rows)
    assert givens(puzzle) == [[sign == "X" for sign in row] for row in rows]
    assert deduce.solve(puzzle).status == "solved"


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"clues": "10-16"}, "at least 17 clues"),
        ({"clues": 82}, "room for 81"),
        ({"clues": "30-25"}, "runs backwards"),
        ({"tier": "2-9"}, "tiers are 1 to 6"),
        ({"grade": "fiendish"}, "the grades are easy"),
        ({"pattern": "X.X.\nX.X\n....\n...."}, "line 2 of the pattern has 3 cells"),
        ({"pattern": "X,,,\n,,,\n,,X,\n,,,"}, "at least 4 clues, not 2"),
    ],
)
def test_a_design_that_cannot_be_met_is_refused_at_once(order, message):
    with pytest.raises(deduce.InputError, match=message):
        deduce.generate("sudoku", **order)


def test_ids_differ_when_puzzles_do(capsys):
    orders = (
        ["sudoku", "--size", 4, "--tier", 1],
        ["sudoku", "cave", "--size", 6, "--tier", "1-2"],
    )
    made = [it for order in orders for it in run(capsys, "generate", *order, "--seed", 7).lines]
    assert [it["genre"] for it in made] == ["sudoku", "sudoku", "cave"]
    assert len({it["id"] for it in made}) == 3
