"""Files saved by a release have to open in every later one. Add to them; never change them."""

import gzip
import json
from pathlib import Path

from kit import CLASSIC

import deduce
from deduce.rules.registry import techniques


def test_traces_saved_by_a_release_open_whole_and_hold():
    paths = sorted(Path(__file__).with_name("released").glob("*.jsonl.gz"))
    lines = [line for path in paths for line in gzip.decompress(path.read_bytes()).splitlines()]
    assert lines
    for data in map(json.loads, lines):
        trace = deduce.load_trace(data)
        assert trace.to_json() == data
        assert deduce.check(trace).reason is None


def test_every_released_technique_id_still_names_a_technique():
    paths = Path(__file__).with_name("released").glob("*-techniques.txt")
    released = {id for path in paths for id in path.read_text().split()}
    known = {id for entry in techniques() for id in (entry.id, *entry.formerly)}
    assert len(released) > 100 and released <= known
    assert deduce.solve(CLASSIC, disable=released - {"hidden-single"}).steps
