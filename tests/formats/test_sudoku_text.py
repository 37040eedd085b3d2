import pytest
from formats_kit import (
    FRAMED,
    LINE,
    OTHER,
    SUDOKU,
    doc_examples,
    drawn,
    one,
    outcomes,
    refusal,
    rows_of,
    sheet,
    sudoku,
)

import deduce
from deduce.formats import read_puzzles

PLAIN = drawn(LINE, "{}" * 9)
SPACED = drawn(LINE, "{} " * 9)
FULL = "".join(
    str((row * 3 + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9)
)
EMPTY_TOP = "." * 9 + LINE[9:]


@pytest.mark.parametrize(
    "text",
    [
        *(LINE.replace(".", blank) for blank in "0*_-xX·"),
        f"{LINE}  ED=7.2/1.2/1.2",
        f"{LINE}#hard",
        f'"{LINE}","{FULL}"',
        f"`{LINE}`",
        f"Puzzle: {LINE}",
        LINE.replace("...", "…"),
        " ".join(LINE),
        ",".join(LINE.replace(".", "0")),
        " ".join(rows_of(LINE)),
        " ".join(rows_of(LINE.replace(".", "0"))),
        "/".join(rows_of(LINE)),
        drawn(LINE, "{}{}{}!{}{}{}!{}{}{}", "---!---!---"),
        drawn(LINE, "{}{}{} {}{}{} {}{}{}", " "),
        drawn(LINE, " |{}{}{}|{}{}{}|{}{}{}|", " |---+---+---|", " *-----------*"),
        drawn(LINE.replace(".", " "), "| {} " * 9 + "|", "+---" * 9 + "+"),
        drawn(LINE.replace(".", "_"), "{} " * 9, "- - - + - - - + - - -"),
        drawn(LINE, "│ {} {} {} │ {} {} {} │ {} {} {} │", "├───┼───┼───┤"),
        drawn(LINE.replace(".", "0"), "[{}, {}, {}, {}, {}, {}, {}, {}, {}],"),
        str([[int(cell) for cell in row] for row in rows_of(LINE.replace(".", "0"))]),
        f"[code]{FRAMED.strip()}[/code]",
        f"Sudoku\n2016\n{FRAMED}",
        f"12.03.2016\n{PLAIN}",
        f"1482\n{PLAIN}7.2/1.2/1.2\n",
        f"{PLAIN[:30]}#middle band\n{PLAIN[30:]}",
        f"Challenge 123\n{PLAIN}",
        f"1 2 3 4 5 6 7 8 9\n{SPACED}",
        "  1 2 3 4 5 6 7 8 9\n"
        + "".join(
            f"{a} {row}" for a, row in zip("ABCDEFGHJ", SPACED.splitlines(True), strict=True)
        ),
        f"{FRAMED}\nSolution:\n{drawn(FULL, rule='---+---+---')}",
        sheet(LINE, ";"),
        "Monday,,,,,,,,\n,,,,,,,,\n" + sheet(LINE) + ",,,,,,,,\n",
        "".join(f",{row},\n" for row in sheet(LINE).split()),
        "A,B,C,D,E,F,G,H,I\n" + sheet(LINE),
        sheet(LINE).replace("7", "7.0"),
        "\n".join(row.rstrip() for row in sheet(LINE, "\t").splitlines()),
    ],
)
def test_layouts(text):
    assert one(text) == SUDOKU


def test_a_leading_id_is_kept_and_never_taken_for_the_puzzle():
    for name in ("00023f11679e", "1234123412341234", "0b9f6c1e-1234-4321-8123-123412341234"):
        assert one(f"{name} {LINE} 4.2") == {"id": name} | SUDOKU


def test_a_solution_is_never_taken_for_the_puzzle():
    puzzle = "." * 40 + FULL[40:]
    assert one(f"{FULL},{puzzle}") == sudoku(puzzle)
    assert "80 cells" in refusal(f"{puzzle[1:]},{FULL}")


def test_dashes_are_a_row_only_where_one_is_missing():
    dashed = EMPTY_TOP.replace(".", "-")
    row = "{} {} {} | {} {} {} | {} {} {}"
    assert one(drawn(dashed, row, "------+-------+------")) == sudoku(EMPTY_TOP)
    assert one(drawn(dashed, "{}" * 9)) == sudoku(EMPTY_TOP)
    short = drawn(LINE, rule="---|---|---").splitlines(True)[:-2]
    assert "7 rows" in refusal("".join(short))


def test_empty_sheet_rows():
    assert one(sheet(EMPTY_TOP, "\t")) == sudoku(EMPTY_TOP)
    assert one(sheet(EMPTY_TOP) + ",,,,,,,,\n") == sudoku(EMPTY_TOP)
    sparse = "." * 13 + "5" + "." * 67
    assert "not clear" in refusal(sheet(sparse) + ",,,,,,,,\n")


def test_several_grids_and_a_short_one():
    second = drawn(OTHER, "{}" * 9)
    assert outcomes(PLAIN + second) == [SUDOKU, sudoku(OTHER)]
    assert outcomes(f"{sheet(LINE)},,,,,,,,\n{sheet(OTHER)}") == [SUDOKU, sudoku(OTHER)]
    error, last = outcomes(f"{PLAIN[10:]}\n{second}")
    assert "8 rows" in error
    assert last == sudoku(OTHER)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN + PLAIN[:10], "10 rows"),
        (PLAIN.replace("6..4.....", "6..4...."), "line 3: row 3 has 8 cells"),
        (PLAIN.replace("6..4.....", "6..4.Z..."), "r3c6 holds 'Z'"),
        (sheet(LINE).replace("7", "17", 1), "r1c1 holds '17'"),
        (f"Killer Sudoku no. 4\n{FRAMED}", "Killer Sudoku"),
        (f"{FRAMED}\nAnti-knight rules apply.", "Anti-knight"),
        (f"Jigsaw Sudoku\n{FRAMED}", "regions"),
    ],
)
def test_refusals(text, cause):
    assert cause in refusal(text)


def test_a_title_that_names_a_rule():
    assert one(f"Killer Sudoku no. 4\n{FRAMED}", "sudoku") == SUDOKU
    found = outcomes(f"Non-Consecutive Sudoku\n{LINE}\n{OTHER}\n")
    assert [puzzle["genre"] for puzzle in found] == ["non-consecutive"] * 2
    (entry,) = read_puzzles(f"# like a killer sudoku\n{LINE}")
    assert "killer sudoku" in entry.warnings[0]


@pytest.mark.parametrize(
    "alphabet", ["123456789ABCDEFG", "0123456789abcdef", "ABCDEFGHIJKLMNOP", range(1, 17)], ids=str
)
def test_sixteen(alphabet):
    values = [
        (r * 4 + r // 4 + c) % 16 if (r + c) % 3 else None for r in range(16) for c in range(16)
    ]
    cells = ["." if value is None else str(alphabet[value]) for value in values]
    expected = sudoku(["." if value is None else str(value + 1) for value in values], 16)
    assert one("\n".join(map(" ".join, rows_of(cells, 16)))) == expected
    assert one(",".join(cells)) == expected
    if isinstance(alphabet, str):
        assert one("".join(cells)) == expected
        assert one("\n".join(map("".join, rows_of(cells, 16)))) == expected
        assert (
            one("\n".join(" ".join(rows_of(row, 4)) for row in rows_of("".join(cells), 16)))
            == expected
        )


def test_sixteen_small_lines_are_sixteen_puzzles():
    assert outcomes(".1...2.4......2.\n" * 16) == [sudoku(".1...2.4......2.", 4)] * 16
    assert one(".1..\n.2.4\n....\n..2.") == sudoku(".1...2.4......2.", 4)


def test_sdk_state_is_progress():
    text = f"[Puzzle]\n{PLAIN}[State]\n71{PLAIN[2:]}[Colours]\n{PLAIN}"
    assert one(text) == SUDOKU | {"position": ["r1c2=1"]}


def test_the_manual_s_examples():
    line, framed, pencil = map(one, doc_examples("formats.md"))
    assert line == {"id": "0a1b2c"} | sudoku(doc_examples("formats.md")[0].split()[1])
    assert deduce.solve(line).status == "solved"
    assert framed == sudoku(".1.....23.....3.", 4)
    assert {"r1c1!=1", "r1c1!=3", "r4c1=1"} < set(pencil["position"])


@pytest.mark.parametrize("length", [12, 16, 22, 36, 64])
@pytest.mark.parametrize("label", ["", "a7 "])
def test_a_line_cut_short_in_a_bank_is_not_a_smaller_sudoku(length, label):
    cut = "1..2.....3..14.....5..6....2..1..........3..4.6.....5....1.2....7"[:length]
    first, error, last = outcomes("".join(f"{label}{line}\n" for line in (LINE, cut, OTHER)))
    assert (first["grid"], last["grid"]) == (sudoku(LINE)["grid"], sudoku(OTHER)["grid"])
    assert "line 2" in error


def test_a_bank_may_mix_sizes_with_a_warning():
    small = ".1.....23.....3."
    for lines in ((LINE, small), (small, LINE)):
        entry = list(read_puzzles("\n".join(lines)))[lines.index(small)]
        assert entry.puzzle.to_json() == sudoku(small, 4)
        assert "cut short" in entry.warnings[0]
    assert outcomes(f"{LINE}\n\n11{'.' * 14}\n")[1] == sudoku("11" + "." * 14, 4)
