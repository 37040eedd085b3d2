import io
import json
import os
import subprocess
import sys

import pytest
from kit import CLASSIC, SMALL, run

import deduce
from deduce.cli import COMMANDS, main


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_examples(capsys, command):
    with pytest.raises(SystemExit) as stop:
        run(capsys, command, "--help")
    assert stop.value.code == 0
    assert f"deduce {command}" in capsys.readouterr().out.partition("examples:")[2]


def test_version(capsys):
    with pytest.raises(SystemExit):
        run(capsys, "--version")
    assert capsys.readouterr().out == f"deduce {deduce.__version__}\n"


def test_completion_knows_the_commands_and_their_options(capsys):
    script = run(capsys, "completion", "bash").out
    assert "--max-tier" in script
    assert all(command in script for command in COMMANDS)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["solve"], "name a puzzle"),
        (["solve", "missing.json"], "no such file"),
        (["solve", CLASSIC, "--max-tier", "9"], "--max-tier"),
        (["solve", CLASSIC, "--timeout", "nan"], "--timeout"),
        (["solve", CLASSIC, "--disable", "xwnig"], "did you mean 'x-wing'"),
        (["solve", CLASSIC, "--frobnicate"], "--frobnicate"),
        (["solve", CLASSIC, "-o", "no/such/folder/out.txt"], "cannot be written"),
        (["solev"], "invalid choice"),
        (["check", "missing.json"], "no such file"),
        (["rate", CLASSIC, "--resume"], "-o FILE"),
    ],
)
def test_a_wrong_call_gets_one_line(capsys, arguments, words):
    result = run(capsys, *arguments)
    assert result.status == 2
    (line,) = result.err.splitlines()
    assert words in line


def test_a_line_may_start_with_a_dash_and_options_may_stand_between_inputs(capsys):
    result = run(capsys, "solve", CLASSIC.replace(".", "-"), "--format", "json", CLASSIC)
    assert [trace["status"] for trace in result.lines] == ["solved", "solved"]


def test_a_bad_line_is_reported_and_the_rest_still_run(capsys, tmp_path):
    bank = tmp_path / "bank.jsonl"
    good = json.dumps(deduce.load(CLASSIC).to_json())
    bank.write_text(f'{good}\n{{"genre": "nope"}}\n{good}\n')
    result = run(capsys, "solve", bank, "--format", "json", "--jobs", "2")
    assert [trace["status"] for trace in result.lines] == ["solved", "error", "solved"]
    assert "line 2" in result.lines[1]["error"]
    assert result.status == 2


def test_an_unwelcome_result_has_status_one(capsys):
    assert run(capsys, "solve", "." * 16).status == 1
    assert run(capsys, "solve", CLASSIC, "--max-tier", "1").status == 1


@pytest.mark.parametrize("command", ["solve", "rate"])
def test_a_failed_run_leaves_the_output_file_alone(capsys, tmp_path, command):
    out = tmp_path / "out.json"
    out.write_text("earlier")
    assert run(capsys, command, "missing.json", "--format", "json", "-o", out).status == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_an_input_is_never_overwritten(capsys, tmp_path):
    path = tmp_path / "puzzle.txt"
    path.write_text(CLASSIC)
    assert run(capsys, "solve", path, "-o", path).status == 2
    assert path.read_text() == CLASSIC


def test_check_names_the_step_that_fails(capsys, tmp_path):
    trace, path = deduce.solve(CLASSIC).to_json(), tmp_path / "traces.jsonl"
    sound = json.dumps(trace)
    trace["steps"][2]["premises"].pop()
    path.write_text(f"{sound}\n{json.dumps(trace)}\n")
    result = run(capsys, "check", path, "--format", "json")
    assert [(line["valid"], line.get("step")) for line in result.lines] == [
        (True, None),
        (False, 3),
    ]
    assert result.status == 1


def test_techniques_are_listed_by_genre(capsys):
    every = run(capsys, "techniques", "--format", "json").lines
    masyu = run(capsys, "techniques", "--genre", "Masyu", "--format", "json").lines
    assert all(each["genres"] and each["summary"] for each in every)
    assert masyu == [each for each in every if "masyu" in each["genres"]]
    assert "x-wing" in {each["id"] for each in every} - {each["id"] for each in masyu}


@pytest.mark.parametrize("command", ["solve", "rate", "hint"])
def test_a_console_that_is_not_utf8(command):
    arguments = [sys.executable, "-m", "deduce", command, "--example", "masyu"]
    done = subprocess.run(
        arguments, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.isascii()
    assert b"?" not in done.stdout


def test_a_closed_pipe_is_silent(tmp_path):
    bank = tmp_path / "bank.sdm"
    bank.write_text(f"{SMALL}\n" * 2000)
    command = [sys.executable, "-m", "deduce", "solve", bank, "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_solving_a_sudoku_imports_no_heavy_library():
    script = "import sys; from deduce.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    out = subprocess.check_output([sys.executable, "-c", script, "solve", CLASSIC], text=True)
    assert not {"rich", "networkx", "prompt_toolkit"} & set(out.splitlines()[-1].split())


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize(
    "command",
    [
        ("solve", "--example", "railway", "--format", "markdown"),
        ("techniques", "--genre", "yin-yang"),
        ("rate", CLASSIC),
    ],
)
def test_no_character_is_lost_on_a_narrow_console(monkeypatch, encoding, command):
    out = io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setattr(sys, "stdout", out)
    assert main(command) == 0
    assert out.buffer.getvalue()
    assert b"?" not in out.buffer.getvalue()


def test_boards_does_not_swallow_the_input_after_it(capsys):
    assert run(capsys, "solve", "--boards", SMALL) == run(capsys, "solve", SMALL, "--boards", "all")


@pytest.mark.parametrize("command", ["check", "replay"])
def test_a_file_that_is_no_json_at_all_gets_one_message(capsys, tmp_path, command):
    (tmp_path / "bank.sdm").write_text(f"{CLASSIC}\n" * 500)
    result = run(capsys, command, tmp_path / "bank.sdm")
    assert (result.status, result.err.count("\n")) == (2, 1)


def test_bad_lines_before_the_first_trace_keep_their_places(capsys, tmp_path):
    (tmp_path / "traces").write_text(f"a\nb\n{json.dumps(deduce.solve(SMALL).to_json())}\n")
    lines = run(capsys, "check", tmp_path / "traces", "--format", "json").lines
    assert [line.get("valid") for line in lines] == [None, None, True]


def test_a_trace_may_be_given_as_its_json():
    trace = deduce.solve(SMALL)
    assert deduce.load_trace(json.dumps(trace.to_json())) == trace


def test_boards_applies_to_markdown_too(capsys):
    command = "solve", "--example", "cave", "--format", "markdown", "--boards"
    none, hard, every = (
        run(capsys, *command, n).out.count("```text") for n in ("none", "hard", "all")
    )
    assert 1 == none < hard < every
