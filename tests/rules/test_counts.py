"""A count reads well whatever it counts."""

import pytest

from deduce.core.constraints.base import Count
from deduce.core.facts import BLACK, OFF, ON, equals, negation
from deduce.core.model import Model
from deduce.core.sheet import Sheet
from deduce.core.state import State
from deduce.rules.counts.tally import count_complete, last_places
from deduce.rules.kit.breaches import breach_reason


def edges(sheet):
    sheet.add_edges()
    return sheet.edges()


def colours(sheet):
    sheet.add_cells("colour", ("b", "w"), ("shaded", "clear"))
    return [*sheet.cell.values()][:3]


def digits(sheet):
    sheet.add_cells("number", ("", "1", "2", "3"))
    return [*sheet.cell.values()][:3]


def one_of_three(variables, value, **words):
    sheet = Sheet(Model(), 1, 4)
    count = sheet.model.add(Count("quota", sheet, variables(sheet), value, 1, **words))
    return count, [equals(var, value) for var in count.scope]


def knowing(count, facts):
    state = State(count.sheet.model)
    assert all(map(state.suppose, facts))
    return state


@pytest.mark.parametrize(
    ("variables", "value", "words", "opening", "noun", "place"),
    [
        (edges, ON, {}, 'The rule "quota"', "line", "r1c1-r1c2"),
        (edges, OFF, {"holder": "the 3"}, "The 3", "gap", "r1c1-r1c2"),
        (colours, BLACK, {"holder": "row 1"}, "Row 1", "shaded cell", "r1c1"),
        (colours, BLACK, {"holder": "row 1", "noun": "star"}, "Row 1", "star", "r1c1"),
        (digits, 2, {"holder": "the cage"}, "The cage", "2", "r1c1"),
    ],
)
def test_a_count_words_its_steps(variables, value, words, opening, noun, place):
    count, (first, *rest) = one_of_three(variables, value, **words)
    (found,) = count_complete(state := knowing(count, [first]), count)
    complete = found.explain(state).text
    assert complete == f"{opening} already has its {noun}, at {place}, so it has no more."
    (found,) = last_places(state := knowing(count, map(negation, rest)), count)
    assert found.explain(state).text == f"{opening} needs one {noun}, and only {place} can be one."
    too_many = breach_reason(knowing(count, rest), count).text
    assert too_many.startswith(f"{opening} has two {noun}s, at ")
