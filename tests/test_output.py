"""Where results go: tables, files that must survive, and streams that fail."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from kit import CLASSIC, run

import deduce
from deduce.cli.tables import Column, table
from deduce.rules.lookup import find_technique
from deduce.teaching.lessons import lesson_on

BUFFERED = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}


def command(*arguments, **streams):
    line = [sys.executable, "-m", "deduce", *map(str, arguments)]
    streams = {"stderr": subprocess.PIPE, "env": BUFFERED} | streams
    return subprocess.run(line, text=True, timeout=120, **streams)


@pytest.mark.parametrize("name", ["rate", "solve", "convert"])
def test_an_input_is_not_overwritten_through_a_stream(tmp_path, name):
    (bank := tmp_path / "bank.sdm").write_text(text := f"{CLASSIC}\n" * 2)
    with bank.open() as reading, bank.open("a") as appending:
        runs = command(name, "-", "-o", bank, stdin=reading), command(name, bank, stdout=appending)
    assert [(done.returncode, "an input too" in done.stderr) for done in runs] == [(2, True)] * 2
    assert bank.read_text() == text


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
@pytest.mark.parametrize(
    "line", ["--help", "hint --example sudoku", "rate --example sudoku", "completion bash"]
)
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_full_disk_gets_one_line(line, unbuffered):
    with Path("/dev/full").open("w") as full:
        done = command(*line.split(), stdout=full, env=BUFFERED | {"PYTHONUNBUFFERED": unbuffered})
    assert done.returncode == 2
    assert done.stderr == "deduce: standard output: cannot be written: No space left on device\n"


def test_a_course_replaces_its_own_pages_and_no_others(capsys, tmp_path, monkeypatch):
    monkeypatch.setattr("deduce.cli.teach.course", lambda _: [lesson_on(find_technique("slide"))])
    course = ("teach", "--genre", "tiger", "--format", "html", "-o", tmp_path)
    (index := tmp_path / "index.html").write_text(mine := "<!doctype html>\n<title>Mine</title>")
    refused = run(capsys, *course)
    assert (refused.status, f"{index}: deduce did not write" in refused.err) == (2, True)
    assert (list(tmp_path.iterdir()), index.read_text()) == ([index], mine)
    index.unlink()
    assert [run(capsys, *course).status for _ in range(2)] == [0, 0]


def test_a_table_keeps_text_as_text_and_counts_wide_characters():
    rows = [("[bold]:smile:", 1), ("数独", 22), ("a\x1b[2J\nb", 3)]
    assert table([Column(), Column(justify="right")], rows).splitlines() == [
        "[bold]:smile:   1",
        "数独           22",
        "a\\x1b[2J b      3",
    ]


def test_the_last_column_wraps_to_a_width():
    assert table([Column(), Column()], [("a b", "one two three")], 12) == "a b  one two\n     three"


def test_a_piped_table_loses_nothing_and_can_be_resumed(capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    names = ["short", "数独 [red]", "long " * 60 + "end"]
    puzzles = [deduce.load(CLASSIC).to_json() | {"id": name} for name in names]
    (bank := tmp_path / "bank.jsonl").write_text("\n".join(map(json.dumps, puzzles)))
    run(capsys, "rate", bank, "-o", out := tmp_path / "table.txt")
    whole = out.read_bytes()
    rows = whole.decode().splitlines()[1:]
    assert all(name in row for name, row in zip(names, rows, strict=True))
    for cut in (whole[:-9], whole):
        out.write_bytes(cut)
        assert run(capsys, "rate", bank, "-o", out, "--resume").status == 0
        assert out.read_bytes() == whole


def test_rich_is_imported_only_for_a_table():
    code = (
        "import sys; from deduce.cli import main\n"
        "for format in ('json', 'csv', 'table'):\n"
        f"    main(['rate', *[{CLASSIC!r}] * (1 + (format == 'table')), '--format', format])\n"
        "    print('rich' in sys.modules, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stderr.split() == ["False", "False", "True"]
