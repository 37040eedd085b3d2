"""Whatever a step's text names can be seen on its board, in text and in SVG."""

import pytest
from agreement import disagreements

import deduce
from deduce.core.trace import Step, Trace
from deduce.genres.catalogue import offered
from deduce.puzzles.examples import example
from deduce.render.scene import Scene
from deduce.rules.registry import techniques
from deduce.teaching.lessons import is_saved, lesson_on


@pytest.mark.parametrize("kind", offered())
def test_every_step_of_an_example(kind):
    assert not list(disagreements(deduce.solve(example(kind))))


def test_the_steps_of_every_lesson():
    faults = {}
    for lesson in map(lesson_on, filter(is_saved, techniques())):
        for number, showing in enumerate(filter(None, [lesson.example, *lesson.practice[:1]])):
            trace = showing.excerpt()
            found = disagreements(trace, lambda step, taught=trace.steps[-1]: step is taught)
            faults[lesson.technique.id, number] = list(found)
    assert len(faults) > 100
    assert not {name: found for name, found in faults.items() if found}


def test_a_place_that_is_cropped_away_is_noticed(monkeypatch):
    puzzle = deduce.load({"genre": "masyu", "grid": [" ".join("." * 30)] * 30})
    trace = Trace(puzzle, "stuck", [Step("t", 2, "See r30c30.", [], [], ["r1c1-r1c2=on"])])
    assert not list(disagreements(trace))
    monkeypatch.setattr(Scene, "involved", lambda scene: iter(scene.marks))
    assert list(disagreements(trace)) == ["step 1 (t): r30c30 is cropped away"]
