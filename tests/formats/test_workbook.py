"""Grids and banks in .xlsx workbooks."""

import datetime
import io
import sys
import zipfile

import pytest
from formats_kit import LINE, OTHER, rows_of, sudoku
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Border, PatternFill, Side

from deduce.formats import read_puzzles
from deduce.formats.reading import read_content

SHEET = "xl/worksheets/sheet1.xml"


def grid(line):
    return [[None if it == "." else int(it) for it in row] for row in rows_of(line)]


def saved(*sheets, hidden=()):
    book, out = Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Page {number + 1}", number)
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def edited(content, change):
    source, out = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target:
        for name in source.namelist():
            target.writestr(name, change(source.read(name)) if name == SHEET else source.read(name))
    return out.getvalue()


def outcomes(content, genre=None):
    entries = read_content(content, "book.xlsx", genre)
    return [it.puzzle.to_json() if it.puzzle else str(it.error) for it in entries]


def test_a_grid_on_each_sheet_that_is_shown(tmp_path):
    path = tmp_path / "grids.xlsx"
    path.write_bytes(saved(grid(LINE), grid(LINE), grid(OTHER), hidden=[1]))
    assert [it.puzzle.to_json() for it in read_puzzles(path)] == [sudoku(LINE), sudoku(OTHER)]


def test_a_bank_with_a_header():
    found = outcomes(saved([["puzzle", "set on"], [LINE, datetime.date.max], [OTHER, 2.5]]))
    assert [it["grid"] for it in found] == [sudoku(LINE)["grid"], sudoku(OTHER)["grid"]]


def test_another_genre():
    found = outcomes(saved([["b", None, None], [None, None, "w"], [None, "w", None]]), "masyu")
    assert found == [{"genre": "masyu", "grid": ["b . .", ". . w", ". w ."]}]


def test_a_formula_is_its_saved_result():
    rows = grid(LINE)
    rows[0][0] = "=3+4"
    assert "cell A1 of 'Page 1' is a formula" in outcomes(saved(rows))[0]
    done = edited(saved(rows), lambda xml: xml.replace(b"</f>", b"</f><v>7.0</v>"))
    assert outcomes(done) == [sudoku(LINE)]


@pytest.mark.parametrize(("value", "cause"), [(7.1e80, "lost digits"), ("#N/A", "N/A")])
def test_what_a_spreadsheet_has_changed_is_refused(value, cause):
    rows = grid(LINE)
    rows[5][1] = value
    assert cause in outcomes(saved(rows))[0]


@pytest.mark.parametrize(
    ("name", "cells", "told"),
    [
        ("border", "C1:C9", []),
        ("border", "C1:C4", ["the cell borders"]),
        ("fill", "A1:I1", []),
        ("fill", "B2:D4", ["the cell colours"]),
    ],
)
def test_formatting_that_could_be_part_of_the_puzzle_is_named(name, cells, told):
    styles = {"border": Border(right=Side("thick")), "fill": PatternFill("solid", "CCCCCC")}
    book, out = load_workbook(io.BytesIO(saved(grid(OTHER), grid(LINE), grid(OTHER)))), io.BytesIO()
    for cell in (cell for row in book["Page 2"][cells] for cell in row):
        setattr(cell, name, styles[name])
    book.save(out)
    entries = read_content(out.getvalue(), "book.xlsx")
    assert [[warning[:16] for warning in it.warnings] for it in entries] == [[], told, []]


def test_limits_hold_once_unpacked():
    content = saved(grid(LINE))
    assert "too large" in outcomes(edited(content, lambda xml: xml + b" " * 64_000_000))[0]
    far = edited(content, lambda xml: xml.replace(b'<row r="9"', b'<row r="999999999"'))
    assert "too large" in outcomes(far)[0]


def test_the_message_says_what_to_install(monkeypatch):
    content = saved(grid(LINE))
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    assert "pip install 'deduce[xlsx]'" in outcomes(content)[0]


CONTENT = saved(grid(LINE))


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.integers(4, 2000), st.sampled_from([b"", b"<", b"9", b'"', b"e99", b"\xff", b"-"]))
def test_no_damage_crashes_the_reader(at, piece):
    def damaged(content):
        return content[:at] + piece + content[at + 1 :]

    for content in damaged(CONTENT), edited(CONTENT, damaged):
        assert all(isinstance(it, dict) or it.isprintable() for it in outcomes(content))
