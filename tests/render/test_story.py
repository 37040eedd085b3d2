"""The outline, the shorthand, and what the default walkthrough leaves out."""

import io
import re
from functools import cache
from itertools import pairwise

import pytest

import deduce
from deduce import Step
from deduce.genres.catalogue import offered
from deduce.puzzles.examples import example
from deduce.render.diagram import Diagram
from deduce.render.scene import advance
from deduce.render.story import Detail, Illustration, Paragraph, walkthrough
from deduce.render.text import write_walkthrough
from deduce.story.outline import break_in, hardest
from deduce.story.regions import LONGEST_PART, parts_of
from deduce.story.shorthand import jots

CELL = re.compile(r"([AB]:)?r(\d+)c(\d+)")


@cache
def solved(kind):
    return deduce.solve(example(kind))


def steps_of(tiers):
    return [Step(f"t{tier}", tier, "", [], [], [f"r1c{n}=1"]) for n, tier in enumerate(tiers, 1)]


@pytest.mark.parametrize(
    ("tiers", "first", "worst"),
    [
        ([], None, None),
        ([1, 1], None, None),
        ([1, 2, 1, 1, 1, 3, 1, 1], 2, 6),
        ([2, 1, 3, 1, 1, 1, 4, 1], 3, 7),
        ([1, 1, 1, 1, 1, 3, 1, 1], None, 6),
    ],
)
def test_the_break_in_is_the_first_real_bottleneck(tiers, first, worst):
    assert (break_in(steps_of(tiers)), hardest(steps_of(tiers))) == (first, worst)


@pytest.mark.parametrize("kind", offered())
def test_an_outline_has_a_few_ideas_in_order_and_is_saved(kind):
    trace = solved(kind)
    numbers = [number for idea in trace.outline for number in idea.steps]
    assert 3 <= len(trace.outline) <= 6
    assert numbers == sorted(set(numbers)) and numbers[0] >= 1 and numbers[-1] <= len(trace.steps)
    assert deduce.load_trace(trace.to_json()).outline == trace.outline


def test_a_trace_saved_without_an_outline_is_told_with_one():
    data = solved("cave").to_json()
    del data["outline"]
    write_walkthrough(deduce.load_trace(data), old := io.StringIO())
    write_walkthrough(solved("cave"), new := io.StringIO())
    assert "Outline" in old.getvalue() and old.getvalue() == new.getvalue()


def cells_along(place):
    """Every cell of `r1c1–r1c3–r2c3`, in order."""
    corners = [(side, int(r), int(c)) for side, r, c in CELL.findall(place)]
    cells = corners[:1]
    for side, row, col in corners[1:]:
        while (at := cells[-1])[1:] != (row, col):
            assert row == at[1] or col == at[2]
            cells.append(
                (side, at[1] + (row > at[1]) - (row < at[1]), at[2] + (col > at[2]) - (col < at[2]))
            )
    return cells


def sides_of(place):
    """The sides that `r2c2↑←` names."""
    r, c = map(int, CELL.search(place).groups()[1:])
    beyond = {"↑": (r - 1, c), "→": (r, c + 1), "↓": (r + 1, c), "←": (r, c - 1)}
    pairs = (sorted([(r, c), it]) for way, it in beyond.items() if way in place)
    return ["|".join(f"r{row}c{col}" for row, col in pair) for pair in pairs]


@pytest.mark.parametrize("kind", offered())
def test_shorthand_gives_exactly_the_lines_and_cells_of_each_step(kind):
    trace = solved(kind)
    diagram = Diagram(trace.puzzle)
    state = diagram.start()
    for step in trace.steps:
        lines, cells = set(), set()
        for jot in jots(state, diagram.facts(step.conclusions), step.text):
            if diagram.sheets[0].on_vertices and not jot.before:
                lines.update(side for place in jot.places for side in sides_of(place))
            for run in map(cells_along, jot.places):
                if jot.after:
                    cells.update(f"{side}r{r}c{c}" for side, r, c in run)
                elif not jot.before:
                    ends = map(sorted, pairwise(run))
                    lines.update(f"{a[0]}r{a[1]}c{a[2]}-r{b[1]}c{b[2]}" for a, b in ends)
        subjects = {re.split("!?=", fact)[0]: fact for fact in step.conclusions}
        assert {name for name, fact in subjects.items() if fact.endswith("=on")} <= lines
        # The cells that a new star touches, or a new lamp lights, go without saying.
        seen = state.copy()
        for fact in diagram.facts(subjects[cell] for cell in cells & subjects.keys()):
            seen.apply(fact)
        seen.glance()
        cells.update(cell for line in lines for cell in line.split("-"))  # and those on a line
        unsaid = [subjects[cell] for cell in set(filter(CELL.fullmatch, subjects)) - cells]
        assert all(fact.endswith("=w") for fact in unsaid)
        assert all(map(seen.holds, diagram.facts(unsaid)))
        advance(diagram, state, step)
        assert all(state.holds(fact) for fact in diagram.facts(f"{line}=on" for line in lines))


def told(trace, **detail):
    return list(walkthrough(trace, Detail(**detail)))


@pytest.mark.parametrize("kind", ["yin-yang", "kropki", "masyu", "tiger"])
def test_every_step_is_accounted_for_once_and_in_order(kind):
    labels = [it.label for it in told(solved(kind)) if isinstance(it, Paragraph) and not it.depth]
    spans = [[*map(int, re.findall(r"\d+", it))] for it in labels if re.match(r"[\d–]+\.$", it)]
    numbers = [number for span in spans for number in range(span[0], span[-1] + 1)]
    assert numbers == list(range(1, len(solved(kind).steps) + 1))


def test_an_idea_is_proved_once_unless_the_whole_is_asked_for():
    trace = solved("yin-yang")
    proofs = [step.text for step in trace.steps if step.technique == "three-in-a-square"]

    def times(**detail):
        texts = [it.text for it in told(trace, **detail) if isinstance(it, Paragraph)]
        return sum(any(proof in text for text in texts) for proof in proofs)

    assert (times(), times(full=True), times(brief=True)) == (1, len(proofs), 0)
    assert len(proofs) > 3


def test_boards_are_drawn_at_turning_points_unless_more_are_asked_for():
    trace = solved("kropki")
    boards = {
        choice: sum(isinstance(it, Illustration) for it in told(trace, boards=choice))
        for choice in ("none", "key", "hard", "all")
    }
    assert boards["none"] == 1 and 2 < boards["key"] <= 8
    assert boards["hard"] == 2 + sum(step.tier > 1 for step in trace.steps)
    assert boards["all"] == 2 + len(trace.steps)


def test_a_long_what_if_is_cut_where_it_leaps():
    cells = [(1, 1), (1, 2), (1, 3), (2, 3), (8, 8), (8, 7), (7, 7), (7, 6), (6, 6), (6, 5)]
    moves = [Step("t", 1, "", [], [], [f"r{r}c{c}=1"]) for r, c in cells]
    assert list(parts_of(moves)) == [range(4), range(4, 10)]
    assert max(map(len, parts_of(moves * 9))) <= LONGEST_PART
