"""Files saved by a release have to open in every later one. Add to them; never change them."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

from kit import CLASSIC

import deduce
from deduce.rules.registry import techniques
from tools.save_release import surface

RELEASED = Path(__file__).with_name("released")


def test_traces_saved_by_a_release_open_whole_and_hold():
    paths = sorted(RELEASED.glob("*.jsonl.gz"))
    lines = [line for path in paths for line in gzip.decompress(path.read_bytes()).splitlines()]
    assert lines
    for data in map(json.loads, lines):
        trace = deduce.load_trace(data)
        assert trace.to_json() == data
        assert deduce.check(trace).reason is None


def test_every_released_technique_id_still_names_a_technique():
    paths = RELEASED.glob("*-techniques.txt")
    released = {id for path in paths for id in path.read_text().split()}
    known = {id for entry in techniques() for id in (entry.id, *entry.formerly)}
    assert len(released) > 100 and released <= known
    assert deduce.solve(CLASSIC, disable=released - {"hidden-single"}).steps


def saved(ending):
    files = [json.loads(path.read_text()) for path in sorted(RELEASED.glob(f"*-{ending}.json"))]
    assert files
    return files


def test_puzzles_saved_by_a_release_open_whole():
    for each in (puzzle for file in saved("typed") for puzzle in file):
        data = json.loads(each["json"])
        assert deduce.load(each["json"]).to_json() == data
        assert deduce.load(each["text"]).to_json() == data


def test_every_released_function_parameter_and_flag_is_still_there():
    now = surface()
    for name, parts in (item for file in saved("surface") for item in file.items()):
        assert [part for part in parts if part not in now[name]] == [], name


def test_a_program_written_against_the_first_release(tmp_path):
    environment = os.environ | {"PYTHONPATH": str(Path(deduce.__file__).parent.parent)}
    command = [sys.executable, RELEASED / "program_1_0.py"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("fine\n", "")
