"""Whatever a step's text names can be seen on its board, in text and in SVG."""

import json
from pathlib import Path

import pytest
from agreement import disagreements

import deduce
from deduce.core.trace import Step, Trace
from deduce.formats.traces import read_trace
from deduce.genres.catalogue import offered
from deduce.puzzles.examples import example
from deduce.render.scene import Scene

TRACES = Path(__file__).parents[2] / "traces"


@pytest.mark.parametrize("kind", offered())
def test_every_step_of_an_example(kind):
    assert not list(disagreements(deduce.solve(example(kind))))


@pytest.mark.parametrize("folder", [TRACES, TRACES / "practice"], ids=["lessons", "practice"])
def test_the_step_of_every_lesson(folder):
    faults = {}
    for path in folder.glob("*.json"):
        trace = read_trace(json.loads(path.read_text(encoding="utf-8")))
        taught = trace.steps[trace.lesson["step"] - 1]
        faults[path.stem] = list(disagreements(trace, lambda step, taught=taught: step is taught))
    assert len(faults) > 100
    assert not {name: found for name, found in faults.items() if found}


def test_a_place_that_is_cropped_away_is_noticed(monkeypatch):
    puzzle = deduce.load({"genre": "masyu", "grid": [" ".join("." * 30)] * 30})
    trace = Trace(puzzle, "stuck", [Step("t", 2, "See r30c30.", [], [], ["r1c1-r1c2=on"])])
    assert not list(disagreements(trace))
    monkeypatch.setattr(Scene, "involved", lambda scene: iter(scene.marks))
    assert list(disagreements(trace)) == ["step 1 (t): r30c30 is cropped away"]
