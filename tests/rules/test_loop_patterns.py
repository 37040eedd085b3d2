"""Each named pattern of Slitherlink, Yajilin and Masyu, on a board that shows nothing else."""

import pytest
from kit import set_up

from deduce.checking.steps import StepChecker
from deduce.engine.plan import all_tasks
from deduce.engine.spread import on_offer
from deduce.rules.kit.words import fits

# The technique, its genre, the clues of a 7×7 board, some marks, and what it must find.
PATTERNS = [
    ("number-corner", "slitherlink", "r1c1:3", "", "r0c1|r1c1=on r1c0|r1c1=on"),
    ("number-diagonal", "slitherlink", "r1c1:2", "", "r0c2|r1c2=on r2c0|r2c1=on"),
    ("adjacent-threes", "slitherlink", "r3c3:3 r3c4:3 r6c6:1", "", "r3c3|r3c4=on r2c3|r2c4=off"),
    ("diagonal-threes", "slitherlink", "r3c3:3 r4c4:3", "", "r2c3|r3c3=on r4c4|r5c4=on"),
    ("corner-chain", "slitherlink", "r2c2:3 r3c3:2 r4c4:3", "", "r1c2|r2c2=on r4c4|r5c4=on"),
    (
        "corner-chain",
        "slitherlink",
        "r2c2:3 r3c3:2 r4c4:2 r5c5:2 r6c6:2",
        "r6c7|r7c7=on",
        "r1c2|r2c2=on r7c6|r7c7=off",
    ),
    ("wall-ones", "slitherlink", "r1c3:1 r1c4:1", "", "r1c3|r1c4=off"),
    ("wall-three-one", "slitherlink", "r1c3:3 r1c4:1", "", "r0c3|r1c3=on r1c4|r2c4=off"),
    ("number-layouts", "slitherlink", "r1c3:3 r1c4:1", "", "r0c3|r1c3=on"),
    (
        "colouring-cells",
        "slitherlink",
        "r2c3:3",
        "r2c2|r3c2=off r3c2|r3c3=off r1c2|r2c2=on r0c2|r1c2=off r0c3|r1c3=on",
        "r1c3|r2c3=on r2c2|r2c3=on",
    ),
    ("tight-arrow", "yajilin", "r4c4:2E", "", "r4c5=b r4c7=b"),
    ("tight-arrow", "yajilin", "r4c3:2E", "", "r4c4-r4c5=off r4c6-r4c7=off"),
    ("stacked-arrows", "yajilin", "r4c1:2E r4c3:1E", "", "r4c2=b"),
    ("wall-spacing", "yajilin", "r1c3:2E", "", "r1c4=b r1c7=b"),
    ("squeezed-neighbours", "yajilin", "r4c4:#", "r1c4-r2c4=on r2c4-r2c5=on", "r1c6=w"),
    ("arrow-layouts", "yajilin", "r1c3:2E", "", "r1c4=b"),
    (
        "forced-turns",
        "masyu",
        "r2c7:w r5c7:w r7c1:b",
        "r1c7-r2c7=on r2c7-r3c7=on r4c7-r5c7=on r5c7-r6c7=on "
        "r1c6-r2c6=on r2c6-r3c6=on r3c6-r4c6=on r4c6-r5c6=on r5c6-r6c6=on",
        "r3c7-r4c7=off",
    ),
]


@pytest.mark.parametrize(("technique", "genre", "clues", "marks", "expected"), PATTERNS)
def test_a_pattern_is_found_and_proved(technique, genre, clues, marks, expected):
    tokens = dict(clue.split(":") for clue in clues.split())
    grid = [" ".join(tokens.get(f"r{r}c{c}", ".") for c in range(1, 8)) for r in range(1, 8)]
    setup = set_up({"genre": genre, "grid": grid})
    state, model = setup.start(), setup.model
    for mark in marks.split():
        state.apply(model.facts[mark])
    state.glance()
    [task] = [task for task in model.derived(all_tasks) if task[0].id == technique]
    found = set()
    for deduction in on_offer(state, task):
        reason = deduction.explain(state)
        assert all(map(state.holds, reason.premises)) and fits(reason.text)
        constraints = [*dict.fromkeys(reason.constraints)]
        StepChecker(model).prove(constraints, reason.premises, deduction.facts, task[0].tier)
        found.update(map(model.spell, deduction.facts))
    assert {*expected.split()} <= found
