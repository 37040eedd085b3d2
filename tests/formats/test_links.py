"""Links, and the files of the programs behind them."""

import json
from urllib.parse import quote

import pytest
from formats_kit import MASYU, SAMPLES, SMALL, fpuzzles, one, outcomes, packed, refusal
from lzstring import LZString

from deduce.formats import read_puzzles, write_puzzle
from deduce.puzzles.parsing import parse

BLANK = [". . .", ". . .", ". . ."]
BODIES = {
    "mashu/4/3/i039": MASYU,
    "yinyang/2/2/b9": {"genre": "yin-yang", "grid": ["w .", "b w"]},
    "cave/3/2/2i-10./": {"genre": "cave", "grid": ["2 . .", ". 16 ?"]},
    "simpleloop/3/3/g2": {"genre": "railway", "grid": ["# . .", ". . .", ". . #"]},
    "trainstations/3/3/g1h0jg0": {"genre": "railway", "grid": ["# 1 .", ". + .", ". . ."]},
    "doppelblock/4/4/3i0ik2p": {
        "genre": "doppelblock",
        "grid": [". . . .", ". 2 . .", ". . . .", ". . . ."],
        "cols": [3, None, None, None],
        "rows": [0, None, None, None],
    },
    "japanesesums/3/3/3/1.j5k": {
        "genre": "japanese-sums",
        "grid": BLANK,
        "digits": [1, 2, 3],
        "cols": [["?", 1], None, None],
        "rows": [[5], None, None],
    },
    "ubahn/2/2/2h0k1lg": {
        "genre": "underground",
        "grid": ["x .", ". ."],
        "cols": [{"L": 2, "+": 0}, None],
        "rows": [{"I": 1}, None],
    },
}
DOT = [{"cells": ["R2C1", "R1C1"]}]
CLONE = {"cells": ["R1C1", "R1C2"], "cloneCells": ["R3C3", "R3C4"]}


@pytest.mark.parametrize("body", BODIES)
def test_puzzlink_both_ways(body):
    link = f"https://puzz.link/p?{body}"
    assert one(link) == BODIES[body]
    assert write_puzzle(parse(BODIES[body]), "url") == link


@pytest.mark.parametrize(
    "text",
    [
        "http://pzv.jp/p.html?masyu_edit/4/3/i039",
        "puzz.link/p?pearl/4/3/i039000",
        "Try [this](https://puzz.link/p?masyu/4/3/i039), it is fun.",
        "<https://puzz.link/p?masyu%2F4%2F3%2Fi039>",
        "masyu/4/3/i039",
        "https://puzz.link/p?pzprv3/mashu/3/4/2%20.%20.%20./.%20.%20.%201/.%201%20.%20./",
        "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/pearl.html#4x3%3ABfWaWb",
        '<html><script type="application/x-janko">\n' + SAMPLES["janko"][0] + "</script></html>",
    ],
)
def test_spellings_of_one_puzzle(text):
    assert one(text) == MASYU


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://puzz.link/p?masyu/f/4/3/i039", "every cell"),
        ("https://puzz.link/p?masyu/v:/4/3/i039", "variant"),
        ("https://puzz.link/p?masyu/4/3/i03", "truncated"),
        ("https://puzz.link/p?doppelblock/4/4/3i0ik2", "truncated"),
        ("https://puzz.link/p?kropki/4/4/0", "no boxes"),
        ("https://puzz.link/p?lits/4/4/0", "lits"),
        ("https://puzz.link/p?trainstations/3/3/.n", "'?'"),
        ("https://puzz.link/p?cave/99999/99999/z", "too large"),
        ("pzprv3\nmashu\n3\n4\nf\n2 . . .\n. . . 1\n. 1 . .\n", "every cell"),
        ("pzprv3\nmashu\n3\n4\n2 . . .\n", "truncated"),
        ("https://tinyurl.com/abcdefgh", "short link"),
        ("https://sudokupad.app/sclN4IglgJiBcIIYDMB", "truncated"),
        ("https://example.org/penpa-edit/?m=solve&p=abc", "Penpa+"),
        ("https://www.janko.at/Raetsel/Masyu/001.a.htm", "save the page"),
        ("https://example.org/grid.png", "picture"),
        ("2x2k:p,a", "cages"),
        ("2x2#12345", "seed"),
        ("2x2:a1m", "truncated"),
        ("https://example.org/keen.html#4:a1n", "keen"),
        (SAMPLES["janko"][0].replace("masyu", "masyu, path"), "path"),
        (SAMPLES["janko"][0].replace("end\n", ""), "truncated"),
        ("3 4\nb - - -\n- - - w\n- w - -", "--genre"),
        ('<!DOCTYPE a [<!ENTITY b "c">]>\n<opensudoku><game data="&b;"/></opensudoku>', "entities"),
        ("<opensudoku>" + "<a>" * 40, "nested too deeply"),
    ],
)
def test_refusals(text, cause):
    assert cause in refusal(text)


def test_pzprv3_progress():
    cave = one("pzprv3/cave/2/2/- . /. 2 /. # /+ . /")
    assert (cave["grid"], cave["position"]) == (["? .", ". 2"], ["r1c2=b", "r2c1=w"])
    sums = one("pzprv3/japanesesums/2/2/3/. -2 . /3 q1 2 /. - +[1,,,] /")
    assert sums["grid"] == ["1 .", ". ."]
    assert (sums["rows"], sums["cols"]) == ([[3], None], [["?"], None])
    assert sums["position"] == ["r1c2=2", "r2c1=x", "r2c2!=x"]
    (entry,) = read_puzzles("pzprv3/mashu/2/2/1 . /. 2 /1 /")
    assert "left out" in entry.warnings[0]


@pytest.mark.parametrize(
    "saved",
    [
        "cave/3/3/2 . . /. . . /. 3 . /. . # /+ . . /. . . ",
        "yinyang/3/3/1 . . /. . . /. 2 . /. . 1 /2 . . /. . . ",
        "sudoku/4/. 1 . . /. . . 2 /3 . . . /. . 3 . /2 . . . /. . . . /. . . . /. . . . ",
        "mashu/2/3/. 1 . /. . 2 /0 0 /0 1 /0 0 0 ",
        "simpleloop/2/3/. . . /. . * /0 0 /0 1 /0 0 0 ",
        "doppelblock/3/3/. . 1 . /. . q1 . /. . . . /0 . . . ",
    ],
)
def test_a_pzprv3_row_of_clues_that_is_lost_or_doubled_is_refused(saved):
    lines = ["pzprv3", *saved.split("/")]
    at = next(at for at, line in enumerate(lines) if " " in line) + 1
    assert one("\n".join(lines))
    assert "row" in refusal("\n".join(lines[:at] + lines[at + 1 :]))
    assert "row" in refusal("\n".join(lines[: at + 1] + lines[at:]))


def test_opensudoku_progress_and_a_bad_game():
    data = "version: 1&#10;7|-|0|3|-|1|" + "0|1,2,|1|" * 79
    error, game = outcomes(f'<opensudoku><game data="12"/><game data="{data}"/></opensudoku>')
    assert "game 1" in error
    assert (game["grid"][0], game["position"]) == ("7 . . . . . . . .", ["r1c2=3"])


def test_solo_regions():
    assert one("3x2:1zi")["regions"][2:4] == ["1 1 2 2 3 3", "4 4 5 5 6 6"]
    assert one("4j:1o,l____________")["regions"] == [" ".join(label * 4) for label in "1234"]


def test_puzzlekit():
    assert one("3 4\nb - - -\n- - - w\n- w - -", "masyu") == MASYU
    found = one("4 4 2\n3 - - 0\n1 - - -", "doppelblock")
    assert (found["cols"], found["rows"]) == ([3, None, None, 0], [1, None, None, None])


def test_fpuzzles_link_spellings():
    data = packed(fpuzzles(solution=list(range(200))))
    assert "+" in data
    for link in (
        f"https://sudokupad.app/fpuz{quote(data, safe='')}?setting-nogrid=1",
        f"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{data.replace('+', ' ')}",
        f"https://f-puzzles.com/?load={data.rstrip('=')} (hard)",
    ):
        assert one(link) == SMALL
    assert "truncated" in refusal(f"https://f-puzzles.com/?load={data[:-8]}")


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ({"antiking": True, "antiknight": False}, {"genre": "no-touch"}),
        ({"nonconsecutive": True}, {"genre": "non-consecutive"}),
        (
            {"ratio": DOT, "nonconsecutive": True, "negative": ["ratio"]},
            {"genre": "kropki", "white": [], "black": ["r1c1-r2c1"]},
        ),
        (
            {"difference": DOT, "antiking": True},
            {"genre": "kropki", "also": ["no-touch"], "negative": False}
            | {"white": ["r1c1-r2c1"], "black": []},
        ),
        ({"clone": [CLONE]}, {"genre": "clone", "shaded": [["r1c1", "r1c2"], ["r3c3", "r3c4"]]}),
    ],
)
def test_fpuzzles_rules_both_ways(theirs, ours):
    assert one(json.dumps(fpuzzles(**theirs))) == SMALL | ours
    assert one(write_puzzle(parse(SMALL | ours), "url")) == SMALL | ours


@pytest.mark.parametrize(
    ("theirs", "cause"),
    [
        ({"regionsumline": [{"lines": [["R1C1"]]}]}, "regionsumline"),
        ({"negative": ["entropy"]}, "entropy"),
        ({"whispers": [{"lines": [["R1C1", "R1C2"]], "value": "3"}]}, "value '3'"),
        ({"ratio": [DOT[0] | {"value": "3"}]}, "value '3'"),
        ({"clone": [CLONE | {"cloneCells": ["R3C4", "R3C3"]}]}, "shift"),
        ({"clone": [CLONE, {"cells": ["R2C1", "R2C2"], "cloneCells": ["R4C3", "R4C4"]}]}, "shape"),
        ({"grid": [[{"region": None}] * 4] * 4}, "no region"),
        ({"grid": [[{"fog": True}] * 4] * 4}, "fog"),
    ],
)
def test_fpuzzles_rules_that_we_lack(theirs, cause):
    assert cause in refusal(json.dumps(fpuzzles(**theirs)))


def test_fpuzzles_entries_and_drawings():
    data = fpuzzles(line=[{"lines": []}])
    data["grid"][3][0] = {"value": 2}
    (entry,) = read_puzzles(json.dumps(data))
    assert entry.puzzle.to_json() == SMALL | {"position": ["r4c1=2"]}
    assert "drawings (line)" in entry.warnings[0]


def test_a_rule_stated_only_in_words_gets_a_warning():
    (entry,) = read_puzzles(json.dumps(fpuzzles(ruleset="Digits a knight's move apart differ.")))
    assert "knight" in entry.warnings[0]


def test_a_decompression_bomb_never_reaches_the_library(monkeypatch):
    # Each code after the first names the entry that it defines, so the text grows quadratically.
    bits = "00" + "10000110" + "".join(f"{code:b}"[::-1] for code in range(4, 30_000))
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
    bomb = "".join(letters[int(bits[at : at + 6], 2)] for at in range(0, len(bits), 6))
    monkeypatch.setattr(LZString, "decompressFromBase64", pytest.fail)
    assert "too large once decompressed" in refusal(f"https://f-puzzles.com/?load={bomb}")


@pytest.mark.parametrize(
    "data",
    [
        {"genre": "tiger", "grid": BLANK},
        SMALL | {"also": ["anti-diagonal"]},
        {"genre": "underground", "grid": ["ES .", ". ."]},
        {"genre": "japanese-sums", "grid": BLANK, "digits": [1, 3]},
        {"genre": "japanese-sums", "grid": BLANK, "digits": [1], "rows": [[], [1], [1]]},
        {"genre": "japanese-sums", "grid": ["x .", ". ."], "digits": [1]},
    ],
)
def test_what_no_other_link_would_hold_is_written_for_penpa(data):
    link = write_puzzle(parse(data), "url")
    assert "/penpa-edit/" in link
    assert data.items() <= one(link).items()


@pytest.mark.parametrize(
    "text",
    [
        "[begin]\n[setup]\npuzzle yinyang\nsize 2\n[problem]\n1 -\n- 2\n[end]\n",
        "2 2\nw -\n- b\n",
    ],
)
def test_a_setup_section_and_a_grid_as_narrow_as_its_size_line(text):
    (entry,) = read_puzzles(text, "yin-yang")
    assert entry.puzzle.to_json()["grid"] == ["w .", ". b"]
