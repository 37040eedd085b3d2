"""A file as people save it reads like a clean one, and a bank survives its bad lines."""

import io
import json
import subprocess
import sys
from itertools import islice

import pytest
from formats_kit import LINE, MASYU, OTHER, SAMPLES, SUDOKU, one, outcomes, refusal, sudoku

import deduce
from deduce.core.errors import InputError
from deduce.formats import read_documents, read_puzzles, read_text

FULL_WIDTH = {ord("0") + digit: 0xFF10 + digit for digit in range(10)}
WAYS = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-no-bom": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no-final-newline": lambda text: text.rstrip("\n").encode(),
    "trailing-space": lambda text: text.replace("\n", " \n").encode(),
    "double-spaced": lambda text: text.replace("\n", "\n\n").encode(),
    "one-blank-line": lambda text: text.replace("\n", "\n\n", 3).encode(),
    "indented": lambda text: "".join(f"  {line}" for line in text.splitlines(True)).encode(),
    "nbsp": lambda text: text.replace(" ", "\xa0").encode(),
    "full-width": lambda text: text.translate(FULL_WIDTH).encode(),
    "title": lambda text: f"Café puzzle 12, 3 March 2016\n\n{text}".encode("cp1252"),
    "number-above": lambda text: f"No. 1482\n{text}".encode(),
    "quoted": lambda text: "".join(f"> {line}" for line in text.splitlines(True)).encode(),
    "comment": lambda text: f"# From the club\n{text}".encode(),
    "fence": lambda text: f"I am stuck:\n```text\n{text}```\n\nAny help?\n".encode(),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_every_way_of_saving_reads_alike(name, tmp_path):
    text, expected = SAMPLES[name]
    path = tmp_path / "puzzle.txt"
    for way, save in WAYS.items():
        path.write_bytes(save(text))
        assert outcomes(path) == [expected], way


@pytest.mark.parametrize("name", ["forum", "pencil", "typed", "pzprv3", "janko", "doppelblock"])
def test_tabs_and_capitals(name):
    text, expected = SAMPLES[name]
    assert one(text.replace(" ", "\t")) == expected
    assert one(text.upper()) == expected


def test_formats_may_follow_one_another():
    names = [name for name in SAMPLES if name != "pzprv3"] + ["pzprv3"]
    text = "\n".join(SAMPLES[name][0] for name in names)
    assert outcomes(text) == [SAMPLES[name][1] for name in names]


@pytest.mark.parametrize("good", [LINE, json.dumps(SUDOKU)])
@pytest.mark.parametrize(
    "bad",
    [
        LINE[:80],
        LINE[:30],
        "12345",
        "not a puzzle",
        LINE.replace("7", "Z"),
        '{"genre": "cave",',
        "{oops",
        "[1, 2",
        "https://example.org/p",
        "x" * 1_000_001,
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_line_is_reported_and_the_rest_run(good, bad):
    first, error, last = outcomes(f"{good}\n\n# note\n{bad}\n{good}\n")
    assert first == last == SUDOKU
    assert error.startswith("input, line 4")
    assert len(error) < 250


def test_json_lines_have_no_title():
    error, *rest = outcomes("oops\n" + f"{json.dumps(MASYU)}\n" * 2)
    assert (error, rest) == ("input, line 1: 'oops' is not valid JSON", [MASYU] * 2)


def test_titles_between_lines_are_not_errors():
    assert outcomes(f"Easy\n{LINE}\n\nHard\n{OTHER}\n") == [SUDOKU, sudoku(OTHER)]
    assert outcomes(f"Day 1\n{LINE}\nDay 2\n{OTHER}\n") == [SUDOKU, sudoku(OTHER)]


@pytest.mark.parametrize("line", [LINE, json.dumps(SUDOKU), f"a1 {LINE} 4.2"])
def test_an_endless_bank_is_streamed(line, monkeypatch):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            buffer[: len(line) + 1] = f"{line}\n".encode()
            return len(line) + 1

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    places = [entry.place for entry in islice(read_puzzles("-"), 3) if entry.puzzle]
    assert places == [f"standard input, line {number}" for number in (1, 2, 3)]


def test_the_size_limit_is_for_a_puzzle_and_not_for_a_bank():
    assert outcomes(f"{LINE} # {'note ' * 40_000}\n" * 8) == [SUDOKU] * 8
    assert "1 MB" in refusal(json.dumps(MASYU | {"title": "x" * 1_000_000}))
    assert "1 MB" in refusal("masyu\n" + "# a long remark\n" * 70_000)
    assert "10000 cells" in refusal("masyu\n" + (". " * 101 + "\n") * 101)


def test_containers_read_as_their_puzzles():
    trace = {"format": "deduce-trace/1", "puzzle": MASYU, "steps": [{"text": "x" * 1_100_000}]}
    assert one(json.dumps(trace)) == MASYU
    assert outcomes(json.dumps({"title": "Round", "puzzles": [MASYU, SUDOKU]})) == [MASYU, SUDOKU]
    first, error = outcomes(json.dumps([MASYU, {"genre": "cave"}]))
    assert first == MASYU
    assert error.startswith("input, puzzle 2: ")


def test_genre_option():
    assert one(LINE, "No Touch")["genre"] == "no-touch"
    assert one(json.dumps({"grid": MASYU["grid"]}), "masyu") == MASYU
    (entry,) = read_puzzles(json.dumps(MASYU), "cave")
    assert entry.puzzle.genre == "masyu"
    assert "--genre cave is ignored" in entry.warnings[0]
    assert "'fillomino' is not a genre" in refusal(LINE, "fillomino")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "pictures are not read"),
        (b"PK\x03\x04\x14\0", "save the sheet as CSV"),
        (b"\0" * 100, "not a text file"),
        ("masyu\n".encode("utf-16") + b"\0\xd8\0\0", "damaged"),
        (b"Dear diary\n", "holds no puzzle"),
        (b"b . . .\n. . . w\n. w . .\n", "--genre"),
    ],
)
def test_unreadable_files(content, cause, tmp_path):
    (tmp_path / "file").write_bytes(content)
    assert cause in refusal(tmp_path / "file")


def test_missing_files_and_folders(tmp_path):
    for name in ("bank.sdm", "some/where", f"{LINE}.txt", tmp_path / "gone", "a\0b"):
        assert "no such file" in refusal(name)
    assert "folder" in refusal(tmp_path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a": 1, "a": 2}', "given twice"),
        ('{"a": NaN}', "not a number"),
        ('{"a": 1e999}', "not a number"),
        ('{"a": ' + "9" * 5000 + "}", "not a number"),
        ('{"a": "\\ud800"}', "surrogate"),
        ('{"a": ' + "[" * 33 + "]" * 33 + "}", "nested too deeply"),
        ('{"a": ' + "[" * 100_000, "nested too deeply"),
        ('{\n"a": 1,\n}', "line 3: not valid JSON"),
        ('{"a": [1', "cut off"),
    ],
    ids=lambda text: text[:20],
)
def test_hostile_json(text, cause, tmp_path):
    path = tmp_path / "trace.json"
    path.write_text(text)
    ((_, error),) = read_documents(path)
    assert cause in str(error)
    assert cause in refusal(path)


def test_documents_are_read_one_by_one(tmp_path):
    path = tmp_path / "traces.jsonl"
    path.write_text('{"a": 1}\n{"a":\n[]\n{\n "a": "[[["\n}\n', encoding="utf-16")
    found = [value if isinstance(value, dict) else "bad" for _, value in read_documents(path)]
    assert found == [{"a": 1}, "bad", "bad", {"a": "[[["}]
    ((_, error),) = read_documents(path, limit=5)
    assert "too large" in str(error)


def test_read_text(tmp_path):
    path = tmp_path / "answers.txt"
    path.write_bytes("１\xa0OXO\r\n2 é".encode("utf-16"))
    assert read_text(path) == "1 OXO\n2 é\n"
    with pytest.raises(InputError, match=r"answers\.txt: too large"):
        read_text(path, limit=7)


def test_a_sudoku_line_imports_no_other_reader():
    code = (
        f"import sys, deduce.formats as f; list(f.read_puzzles({LINE!r})); "
        "print({'lzstring', 'defusedxml', 'deduce.formats.mixed'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout == "set()\n"


@pytest.mark.parametrize("name", ["ｙｉｎ－ｙａｎｇ", "Yin–Yang"])
def test_a_genre_in_other_characters_is_known_in_a_pair_too(name):
    halves = [{"genre": genre, "grid": [". .", ". ."]} for genre in ("cave", name)]
    pair = deduce.load({"genre": "persistence", "puzzles": halves})
    assert pair.to_json()["puzzles"][1]["genre"] == "yin-yang"
