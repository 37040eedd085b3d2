"""The implied constraints and the line arguments behind Underground."""

from collections import Counter
from itertools import pairwise, product
from random import Random

import pytest
from kit import set_up

import deduce
from deduce.core.bits import bits
from deduce.core.constraints.cells import Shape, type_of
from deduce.core.constraints.fillings import CountedLine
from deduce.core.constraints.lanes import (
    BranchParity,
    EvenBranches,
    LaneCapacity,
    StretchEnds,
    Totals,
)
from deduce.core.facts import OFF, ON, TIP, WALL, equals
from deduce.core.state import State
from deduce.genres.frames import TYPE_LABELS
from deduce.rules.kit.words import spelled
from deduce.rules.networks.knock_on import knock_on
from deduce.rules.networks.places import few_places
from deduce.rules.networks.stretches import few_stretches, placings
from deduce.rules.networks.totals import grand_total

IMPLIED = (LaneCapacity, Totals, BranchParity, StretchEnds, EvenBranches)


def underground(height, width, **fields):
    grid = [" ".join("." * width)] * height
    return {
        "genre": "underground",
        "grid": grid,
        "rows": [None] * height,
        "cols": [None] * width,
    } | fields


def drawing(model, drawn):
    """The state in which just some edges are drawn; None if a line stops dead."""
    state = State(model)
    for edge in model.sheets[0].edges():
        state.suppose(equals(edge, ON if edge in drawn else OFF))
    for shape in model.all(Shape):
        kind = type_of(tuple(way for way in range(4) if shape.scope[way] in drawn))
        if kind == TIP:
            return None
        state.suppose(equals(shape.scope[4], kind))
    return state


def drawings(model):
    edges = model.sheets[0].edges()
    for chosen in range(1 << len(edges)):
        if state := drawing(model, {edges[index] for index in bits(chosen)}):
            yield state


def some_counts(state, random):
    sheet, clues = state.model.sheets[0], []
    for _, squares in sheet.lines():
        found = Counter(TYPE_LABELS[state.value(cell)] for cell in sheet.cells_in(squares))
        clues.append({label: found[label] for label in "LIT+" if random.random() < 0.7})
    return {"rows": clues[: sheet.rows], "cols": clues[sheet.rows :]}


def test_the_rules_imply_the_implied_constraints():
    random, broken = Random(1), Counter()
    states = list(drawings(set_up(underground(3, 3)).model))
    for source in states:
        model = set_up(underground(3, 3, **some_counts(source, random))).model
        counts = [each for each in model.constraints.values() if hasattr(each, "count")]
        for other in states:
            state = drawing(model, {e for e in model.sheets[0].edges() if other.value(e) == ON})
            failing = {type(c) for c in model.constraints.values() if c.implied and c.broken(state)}
            assert not failing or any(count.broken(state) for count in counts)
            broken.update(failing)
    assert set(broken) == set(IMPLIED)


@pytest.mark.parametrize("seed", range(12))
def test_a_filling_exists_just_when_enumeration_finds_one(seed):
    random = Random(seed)
    clue = {label: random.randrange(3) for label in random.sample("LIT+", 2)}
    model = set_up(underground(3, 4, rows=[None, clue, None])).model
    (line,) = model.all(CountedLine)
    for _ in range(8):
        state = State(model)
        for var in random.sample(line.scope, 4):
            state.restrict(var, ~(1 << random.choice(bits(state.dom[var]))))
        options = map(bits, line.lane.layouts(state))
        exists = any(
            all(left >> 1 & 1 == right >> 3 & 1 for left, right in pairwise(row))
            and all(
                sum(TYPE_LABELS[type_of(tuple(bits(cell)))] == label for cell in row) == count
                for label, count in clue.items()
            )
            for row in product(*options)
        )
        assert line.filling.broken(state) != exists


def test_a_forged_filling_is_not_a_constraint():
    model = set_up(underground(3, 3, rows=[{"L": 2}, None, None])).model
    assert WALL not in model.constraint("filling(row 1)").scope
    with pytest.raises(KeyError):
        model.constraint("filling(row 2)")


@pytest.mark.parametrize(("height", "width"), [(1, 1), (1, 5), (2, 2), (3, 4), (4, 3)])
def test_random_counts_give_traces_that_check(height, width):
    random = Random(height * width)

    def clues(lines):
        return [
            {k: random.randrange(3) for k in "LIT+" if random.random() < 0.2} for _ in range(lines)
        ]

    for _ in range(12):
        trace = deduce.solve(underground(height, width, rows=clues(height), cols=clues(width)))
        assert deduce.check(trace), trace.puzzle.to_json()


def test_a_count_reads_a_cells_type_off_its_lines():
    trace = deduce.solve(underground(2, 3, rows=[{"T": 1}, None]))
    assert trace.status == "solved"
    assert trace.steps[0].text == "Row 1 needs one branch, and only r1c2 can be one."
    assert not trace.steps[0].premises


def test_a_long_line_draws_its_cases_and_only_those_that_the_board_allows():
    counts = {"L": 18, "I": 1, "T": 0, "+": 0}
    model = set_up(underground(3, 19, rows=[None, counts, None])).model
    state, (line,) = State(model), model.all(CountedLine)
    for edge in ("r2c1-r2c2", "r2c3-r2c4", "r2c5-r2c6", "r2c7-r2c8", "r2c14-r2c15", "r2c16-r2c17"):
        state.suppose(model.facts[f"{edge}=on"])
    for edge in ("r2c2-r2c3", "r2c4-r2c5", "r2c13-r2c14", "r2c15-r2c16", "r2c17-r2c18"):
        state.suppose(model.facts[f"{edge}=off"])
    cases = placings(line.filling, line.lane.layouts(state))
    (found,) = few_stretches(state, line)
    reason = found.explain(state)
    assert len(cases) > 3
    assert len(reason.text) <= 400
    assert f"that leaves {spelled(len(cases))} ways" in reason.text
    assert sum(cue.role == "case" for cue in reason.figure) == len(cases)


def test_a_total_names_the_lines_that_its_clues_leave_out():
    one = {"L": 1}
    model = set_up(underground(3, 3, rows=[one, None, one], cols=[one, {"L": 0}, one])).model
    (found,) = grand_total(state := State(model), *model.all(Totals))
    assert "2 by rows, leaving out row 2, and to 2 by columns" in found.explain(state).text
    assert [*map(model.spell, found.facts)] == ["r2c1!=L", "r2c2!=L", "r2c3!=L"]


def test_a_knock_on_gives_its_one_cause():
    model = set_up(underground(3, 5, rows=[{"L": 4}, None, None])).model
    state, (line,) = State(model), model.all(CountedLine)
    state.suppose(model.facts["r1c4-r1c5=on"])
    (found,) = (it for it in knock_on(state, line) if it.facts == [model.facts["r1c3!=I"]])
    assert found.explain(state).text == (
        "If r1c3 is a straight, it has a line to r1c2 and r1c4, so r1c4 cannot be a turn. Then "
        "row 1 needs four turns, but has room for only three (r1c1, r1c2 and r1c5). "
        "So r1c3 is not a straight."
    )


def test_each_place_that_fails_is_named_and_drawn():
    model = set_up(underground(3, 5, rows=[{"T": 1, "I": 0}, None, None])).model
    state, (line,) = State(model), model.all(CountedLine)
    for fact in ("r1c3-r1c4=on", "r1c2!=I", "r1c3!=I", "r1c4!=I"):
        state.suppose(model.facts[fact])
    reason = next(iter(few_places(state, line))).explain(state)
    assert "one branch, among r1c2, r1c3 and r1c4. With r1c2, no type" in reason.text
    assert [bool(cue.places) for cue in reason.figure if cue.role == "case"] == [True, False, False]
