"""Penpa+ links as setters draw them. The links are built here, apart from the product's writer."""

import base64
import json
import zlib
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import deduce
from deduce.cli import main
from deduce.formats import read_puzzles, write_puzzle
from deduce.genres.catalogue import genres
from deduce.puzzles.examples import example
from deduce.solving import only_solution

# A page of 6×6, whose grid is by default the 4×4 in its middle. Rows and columns count from 1.
WIDTH, COUNT = 10, 100
MIDDLE = [(r, c) for r in range(1, 5) for c in range(1, 5)]
BLANK = [". . . ."] * 4


def cell(r, c):
    return (r + 2) * WIDTH + c + 2


def vertex(r, c):
    return COUNT + cell(r, c)


def below(r, c):
    return 2 * COUNT + cell(r, c)


def right(r, c):
    return 3 * COUNT + cell(r, c)


def corner(r, c, which=0):
    return 4 * (COUNT + cell(r, c)) + which


def text(written, colour=1, size="1"):
    return [written, colour, size]


BOXES = {f"{vertex(n, 2)},{vertex(n + 1, 2)}": 2 for n in range(4)}
BOXES |= {f"{vertex(2, n)},{vertex(2, n + 1)}": 21 for n in range(4)}
PEARL = {"symbol": {cell(1, 2): [1, "circle_L", 1]}}
NUMBER = {"number": {cell(1, 2): text("2")}}


def packed(content):
    return base64.b64encode(zlib.compress(content.encode(), wbits=-15)).decode()


def link(layers, work=None, answer=None, cells=MIDDLE, tags=(), title="", rules="", view="0,1,1"):
    indexes = [0, *(cell(*at) for at in cells)]
    lines = [
        f"square,6,6,38,{view},266,266,144,144,0,0,0,0,Title: {title},Author: ,,{rules},OFF,false",
        "[1,1,1,1]",
        '["1","2","1"]~"surface"~["",1]',
        json.dumps(layers).replace('"number"', "zN"),
        json.dumps(work) if work else "",
        json.dumps([indexes[at + 1] - indexes[at] for at in range(len(cells))]),
        *[""] * 11,
        json.dumps(tags),
    ]
    checked = f"&a={packed(json.dumps(answer))}" if answer else ""
    return f"https://example.org/penpa-edit/#m=solve&p={packed(chr(10).join(lines))}{checked}"


def entry(source, genre=None):
    (only,) = read_puzzles(source, genre)
    return only


def read(source, genre=None):
    assert not entry(source, genre).error
    return entry(source, genre).puzzle.to_json()


def lines_of(written):
    parts = dict(part.split("=", 1) for part in written.split("#")[1].split("&"))
    unpacked = (zlib.decompress(base64.b64decode(parts[key]), -15).decode() for key in "pa")
    page, answer = unpacked
    return page.replace("zZ", "z").split("\n"), answer


def sudoku(**layers):
    return layers | {"lineE": BOXES | layers.get("lineE", {})}


def outline(r, c):
    """Of a cage of one cell and the next to its right."""
    ring = [corner(r, c), corner(r, c, 1), corner(r, c + 1), corner(r, c + 1, 1)]
    ring += [corner(r, c + 1, 3), corner(r, c + 1, 2), corner(r, c, 3), corner(r, c, 2)]
    return {f"{ring[at - 1]},{ring[at]}": 10 for at in range(8)}


DRAWN = [
    (
        "railway",
        {"symbol": {cell(1, 1): [5, "line", 2]}, "number": {cell(1, 2): text("+")}},
        {"grid": ["+ + . .", *BLANK[1:]]},
    ),
    ("masyu", PEARL, {"grid": [". w . .", *BLANK[1:]]}),
    (
        "kurodoko",
        {"number": {cell(1, 1): text(3, 6), cell(1, 2): text("", 6)}},
        {"grid": ["3 ? . .", *BLANK[1:]]},
    ),
    ("tapa", {"number": {cell(1, 2): text("21", 1, "4")}}, {"grid": [". 1,2 . .", *BLANK[1:]]}),
    (
        "yajilin",
        {
            "number": {cell(1, 1): text("1_3", 1, "2"), cell(1, 2): text("0")},
            "symbol": {cell(1, 2): [[1, 0, 0, 0, 0, 0, 0, 0], "arrow_fouredge_B", 2]},
            "surface": {cell(1, 1): 3, cell(1, 4): 8},
            "lineE": {f"{vertex(1, 3)},{vertex(1, 4)}": 2},
        },
        {"grid": ["1S 0E . #", *BLANK[1:]]},
    ),
    (
        "akari",
        {"surface": {cell(1, 1): 4, cell(1, 3): 4}, "number": {cell(1, 3): text(2, 7)}},
        {"grid": ["# . 2 .", *BLANK[1:]]},
    ),
    (
        "kakuro",
        {
            "symbol": {cell(1, c): [1 + (c == 4), "kakuro", 2] for c in (1, 2, 4)},
            "numberS": {corner(1, 2, 1): ["4", 4], corner(1, 2, 2): ["7", 4]},
        },
        {"grid": ["# 7\\4 . #", *BLANK[1:]]},
    ),
    (
        "heyawake",
        {"lineE": BOXES, "numberS": {corner(1, 3): ["2", 1]}},
        {"grid": [". . 2 .", *BLANK[1:]], "regions": ["1 1 2 2"] * 2 + ["3 3 4 4"] * 2},
    ),
    (
        "star-battle",
        {"lineE": BOXES, "number": {cell(0, 1): text("(1 star)", 1, "8")}},
        {"stars": 1},
    ),
    (
        "japanese-sums",
        {
            "number": {
                cell(-1, 0): text("(1–3)", 1, "8"),
                cell(1, -1): text("1"),
                cell(1, 0): text("?"),
                cell(0, 2): text("0"),
            }
        },
        {"digits": [1, 2, 3], "rows": [[1, "?"], *[None] * 3], "cols": [None, [], None, None]},
    ),
    (
        "sudoku",
        sudoku(cage=outline(1, 1), numberS={corner(1, 1): [" 5", 1]}, thermo=[[], [43, 44]]),
        {"genre": "killer", "also": ["thermo"], "cages": [{"cells": ["r1c1", "r1c2"], "sum": 5}]},
    ),
    (
        "sudoku",
        sudoku(lineE={f"{vertex(n, n)},{vertex(n + 1, n + 1)}": 12 for n in range(4)}),
        {"genre": "diagonal", "diagonals": ["main"]},
    ),
    (
        "arrow",
        sudoku(symbol={cell(1, 1): [1, "sudokumore", 2]}, direction=[[cell(1, 2), cell(2, 3)]]),
        {"arrows": [{"circle": ["r1c1", "r1c2"], "line": ["r2c3"]}]},
    ),
    (
        "whispers",
        sudoku(line={f"{cell(1, 1)},{cell(2, 2)}": 5, f"{cell(2, 2)},{cell(2, 3)}": 5}),
        {"whispers": [["r1c1", "r2c2", "r2c3"]]},
    ),
    (
        "greater-than",
        sudoku(symbol={right(1, 1): [5, "inequality", 2]}, number={below(1, 1): text("∨")}),
        {"greater": [["r1c2", "r1c1"], ["r1c1", "r2c1"]]},
    ),
    (
        "little-killer",
        sudoku(number={cell(0, 2): text(3)}, symbol={cell(0, 2): [6, "arrow_S", 2]}),
        {"little_killers": [{"cells": ["r1c3", "r2c4"], "sum": 3}]},
    ),
    (
        "quadruple",
        sudoku(
            symbol={vertex(1, 1): [1, "circle_M", 2]},
            numberS={corner(1, 1, 3): ["3", 1], corner(2, 2): ["1", 1]},
        ),
        {"quadruples": [{"cells": ["r1c1", "r1c2", "r2c1", "r2c2"], "digits": [1, 3]}]},
    ),
]


@pytest.mark.parametrize(("genre", "layers", "fields"), DRAWN)
def test_clues_as_setters_draw_them(genre, layers, fields):
    assert ({"genre": genre} | fields).items() <= read(link(layers), genre).items()


@pytest.mark.parametrize(
    ("genre", "layers", "cause"),
    [
        ("cave", PEARL | NUMBER | {"surface": {cell(3, 3): 5}}, "blue shading at r3c3"),
        ("nurikabe", {"number": {cell(1, 1): text(2), cell(3, 3): text(3, 6)}}, "white circle"),
        ("nurikabe", {"number": {cell(1, 1): text(2), cell(3, 3): text(3, 10)}}, "coloured text"),
        ("heyawake", PEARL, "white circle at r1c2"),
        ("masyu", NUMBER, "the number '2' at r1c2"),
        ("masyu", {"lineE": BOXES}, "region border at r1c2-r1c3"),
        ("masyu", {"line": {f"{cell(1, 1)},{cell(1, 2)}": 2}}, "black line at r1c1"),
        ("masyu", {"number": {cell(0, 1): text("Full loop", 1, "8")}}, "caption 'Full loop'"),
        ("slitherlink", {"lineE": {f"{vertex(0, 0)},{vertex(0, 1)}": 2}}, "border outside"),
        ("railway", {"surface": {cell(1, 2): 4}} | NUMBER, "black cell at r1c2"),
        ("heyawake", {"lineE": dict([*BOXES.items()][:1])}, "region border at r1c2-r1c3"),
        ("skyscrapers", {"number": {cell(0, 0): text("(1-3)", 1, "8")}}, "caption '(1-3)'"),
        ("underground", {"number": {cell(0, 1): text("1")}}, "number '1' outside"),
        ("japanese-sums", {}, "does not state its digits"),
        ("star-battle", {"lineE": BOXES}, "does not state its stars"),
        ("sudoku", NUMBER, "no boxes"),
        ("sudoku", sudoku(symbol={right(1, 1): [2, "circle_SS", 2]}), "black circle at r1c1-r1c2"),
        ("sudoku", sudoku(cage=dict([*outline(1, 1).items()][1:])), "cage outline"),
        ("sudoku", sudoku(cage=outline(1, 1), numberS={corner(1, 1): ["6×", 1]}), "text '6×'"),
        ("clone", sudoku(surface={cell(1, 1): 3, cell(1, 2): 3}), "grey shading"),
        ("renban", sudoku(line={"33,34": 3, "53,54": 8}), "green line at r1c1 (and 1 more)"),
        ("masyu", {"hologram": {"1": 1}}, "'hologram'"),
    ],
)
def test_what_the_genre_has_no_use_for_is_refused_by_name(genre, layers, cause):
    assert cause in str(entry(link(layers), genre).error)


@pytest.mark.parametrize(
    ("about", "genre", "outcome"),
    [
        ({"title": "Nurikabe #12"}, None, "nurikabe"),
        ({"title": "Tuesday", "tags": ["kuromasu", "noconflict"]}, None, "kurodoko"),
        ({"title": "Cave", "tags": ["slitherlink"]}, None, "cave"),
        ({"tags": ["slitherlink"]}, "cave", "cave"),
        ({"tags": ["slitherlink"]}, None, "pass --genre"),
        ({"title": "Liar Cave"}, None, "pass --genre"),
        ({"title": "Cave", "tags": ["tapa"]}, None, "disagree"),
        ({"tags": ["tapa"]}, "cave", "another genre, tapa"),
        ({"tags": ["kurotto"]}, "kurodoko", "'kurotto'"),
        ({"cells": MIDDLE[1:]}, "cave", "not a rectangle"),
    ],
)
def test_the_genre_is_taken_only_when_beyond_doubt(about, genre, outcome):
    found = entry(link(NUMBER, **about), genre)
    assert outcome in str(found.error) if found.error else found.puzzle.genre == outcome


def test_a_title_adds_a_sudoku_rule_that_is_not_drawn_and_a_strange_one_is_quoted():
    assert read(link(sudoku(), title="Anti-Knight Sudoku"), "sudoku")["genre"] == "anti-knight"
    assert "'Liar Cave'" in entry(link(NUMBER, title="Liar Cave"), "cave").warnings[0]


def test_the_rules_say_whether_every_dot_is_given():
    dots = sudoku(symbol={right(1, 1): [2, "circle_SS", 2]})
    assert read(link(dots, rules="Not all dots are given."), "kropki")["negative"] is False
    assert "`negative: yes` is assumed" in entry(link(dots), "kropki").warnings[0]


@pytest.mark.parametrize(
    ("view", "row", "tokens"),
    [("90,1,1", 1, ". . . 1W"), ("0,-1,1", 0, ". . 1S ."), ("0,1,-1", 3, ". 1N . .")],
)
def test_a_turned_page_is_read_as_it_is_shown(view, row, tokens):
    layers = {"number": {cell(1, 2): text("1_3", 1, "2")}}
    assert read(link(layers, view=view), "yajilin")["grid"][row] == tokens


def test_progress_becomes_the_position_and_never_a_given():
    work = {"line": {f"{cell(1, 1)},{cell(1, 2)}": 3, below(1, 2): 98}, "surface": {cell(4, 4): 6}}
    found = entry(link(PEARL, work), "masyu")
    assert found.puzzle.to_json()["position"] == ["r1c1-r1c2=on", "r1c2-r2c2=off"]
    assert "red shading at r4c4" in found.warnings[0]
    work = {"number": {cell(1, 1): text("3", 9), cell(1, 2): text("1", 9, "5")}}
    assert read(link(sudoku(), work), "sudoku") == {
        "genre": "sudoku",
        "grid": BLANK,
        "position": ["r1c1=3"],
    }


def test_an_answer_that_breaks_the_rules_gives_a_variant_away():
    def warnings(shaded):
        answer = [[str(cell(*at)) for at in shaded], [], [], [], [], []]
        return entry(link({"number": {cell(1, 1): text(4)}}, answer=answer), "kurodoko").warnings

    assert warnings([(1, 2)]) == ()
    assert "no solution of this Kurodoko" in warnings([(2, 2)])[0]


@pytest.mark.parametrize(
    "change",
    [
        lambda it: it.replace("#", "?"),
        lambda it: it.replace("&", "&amp;").rstrip("="),
        lambda it: f"Try [this one]({it}), it is good.",
        lambda it: it.replace("+", "%2B"),
        lambda it: "https://example.org/out?to=" + quote(it, safe=""),
        lambda it: it.replace("+", " "),
    ],
)
def test_a_link_as_it_is_passed_on(change):
    written = write_puzzle(example("tiger"), "url", only_solution)
    assert read(change(written)) == read(written)


def test_a_cut_link_and_a_bomb_are_refused():
    assert "truncated" in str(entry(link(PEARL)[:-30], "masyu").error)
    bomb = f"https://example.org/penpa-edit/#m=solve&p={packed('0' * 5_000_000)}"
    assert "once decompressed: too large" in str(entry(bomb).error)


def test_what_is_written_is_what_penpa_expects():
    data = {"genre": "slitherlink", "grid": ["3 3"], "title": "<b>Zig, zag</b>"}
    written = write_puzzle(deduce.load(data), "penpa", only_solution)
    lines, answer = lines_of(written)
    assert lines[0].startswith("square,2,1,38,0,1,1,114,76,104,104,0,0,0,0,Title: &lt;b&gt;Zig%2C")
    assert (len(lines), lines[5], lines[7]) == (19, "[14,1]", '{"sol_loopedge":true}')
    sides = '"37,38,1","37,43,1","38,39,1","39,45,1","43,44,1","44,45,1"'
    assert answer == f"[[],[],[{sides}],[],[],[]]"
    assert read(written) == data


def test_an_ambiguous_drawing_is_spelled_out_and_must_stay_drawn():
    data = {"genre": "clone", "grid": BLANK, "shaded": [["r1c2"], ["r1c3"]]}
    assert read(write_puzzle(deduce.load(data), "penpa")) == data
    rules = "genre: clone%2Dshaded: r1c2; r1c3"
    assert "which is not drawn" in str(entry(link(sudoku(), rules=rules)).error)


def test_convert_says_what_a_penpa_link_lacks(capsys):
    data = {"genre": "sudoku", "grid": BLANK, "position": ["r1c1=1", "r2c3!=2"]}
    assert main(["convert", json.dumps(data), "--to", "penpa"]) == 0
    out, err = capsys.readouterr()
    assert read(out.strip())["position"] == ["r1c1=1"]
    assert "some of the solver's own marks" in err
    assert "checks no answer" in err


POINTS = st.integers(22, 77) | st.integers(0, 12 * COUNT)
WORDS = "1 2 4 7 8 12 ? x 0 1_3 2_7 (1-3) ² circle_L circle_SS star cross inequality kakuro"
ATOMS = st.integers(-1, 9) | st.sampled_from([*WORDS.split(), "arrow_S", "sudokumore", None, 98])
VALUES = ATOMS | st.lists(ATOMS | st.lists(st.integers(0, 1), max_size=9), max_size=3)
KEYS = st.lists(POINTS, min_size=1, max_size=2).map(lambda it: ",".join(map(str, it)))
TABLES = "surface number numberS symbol line lineE freeline cage deletelineE"
LAYERS = st.dictionaries(
    st.sampled_from(TABLES.split()), st.dictionaries(KEYS, VALUES, max_size=3), max_size=2
) | st.dictionaries(
    st.sampled_from(["thermo", "arrows", "direction", "nobulbthermo", "killercages", "number"]),
    st.lists(st.lists(POINTS, max_size=3), max_size=2),
    max_size=2,
)
FIELDS = "grid regions cages digits stars negative highlight answer rows genre"
TYPED = st.tuples(st.sampled_from(FIELDS.split()), VALUES.map(json.dumps)).map(": ".join)
QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def check(source, genre):
    found = entry(source, genre)
    assert found.puzzle or str(found.error).isprintable()


@QUICK
@given(st.sampled_from(DRAWN), st.none() | st.sampled_from(sorted(genres())), LAYERS, LAYERS)
def test_no_drawing_crashes_the_reader(seed, genre, more, work):
    check(link(seed[1] | more, work, [[*work.get("number", ())]] * 6), genre or seed[0])
    check(link(seed[1], work), seed[0])


@QUICK
@given(st.sampled_from(DRAWN), st.lists(TYPED, max_size=2), st.integers(0, 700), VALUES)
def test_no_damage_to_the_text_crashes_the_reader(seed, typed, at, value):
    rules = "%2D".join([f"genre: {seed[0]}", *typed]).replace(",", "%2C")
    start, _, data = link(seed[1], rules=rules).partition("p=")
    page = zlib.decompress(base64.b64decode(data), -15).decode()
    check(f"{start}p={data}", None)
    check(f"{start}p={packed(page[:at] + json.dumps(value) + page[at + 1 :])}", seed[0])
