"""Real traces of every genre and pair, drawn in every way."""

from xml.etree import ElementTree

import pytest
from samples import written

import deduce
from deduce.genres.catalogue import offered
from deduce.puzzles.examples import example
from deduce.render.diagram import Diagram
from deduce.render.moments import Replay
from deduce.render.picture import picture
from deduce.render.scene import state_after
from deduce.render.solution import solved
from deduce.render.svg import Artist
from deduce.render.text import write_steps


@pytest.mark.parametrize("kind", offered())
def test_a_real_trace_is_drawn_faithfully(kind):
    trace = deduce.solve(example(kind), max_tier=3)
    replay = Replay(trace)
    artist = Artist(replay.diagram)
    for moment in replay.moments:
        if moment.step:
            assert any(
                "as-conclusion" in each.markup or "as-removal" in each.markup
                for scene in (moment.scene, *(panel.scene for panel in moment.scene.panels))
                for each in artist.overlay(scene)
            )
    assert ElementTree.fromstring(picture(replay.moments[-1].scene)).tag.endswith("svg")
    text = written(trace) + written(trace, write_steps, range(1, len(trace.steps), 9))
    assert max(map(len, text.splitlines())) <= 80
    if trace.status == "solved":
        diagram = Diagram(trace.puzzle)
        reached = state_after(diagram, trace.steps).snapshot()
        assert drawn(diagram, reached) == drawn(diagram, solved(diagram, trace.solution))


def drawn(diagram, position):
    inks = diagram.inks(position)
    return {
        ink.pointer() if ink.kind == "line" else ink
        for ink in inks
        if ink.kind in ("value", "line", "tip")
    }
