"""The arithmetic of a clue's layouts, against listing them all."""

from itertools import product
from random import Random

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.sight import fitting
from deduce.rules.sight._view import subtlety
from deduce.rules.sight.casework import layouts as listed


def clues(count):
    random = Random(2)
    for _ in range(count):
        lengths, number = tuple(random.randrange(1, 64) for _ in range(4)), random.randint(1, 16)
        layouts = [each for each in product(*map(bits, lengths)) if 1 + sum(each) == number]
        yield lengths, number, layouts


def test_a_length_fits_exactly_if_some_layout_has_it():
    for lengths, number, layouts in clues(500):
        fits = tuple(mask_of(layout[way] for layout in layouts) for way in range(4))
        assert fitting(lengths, number) == fits
        assert sorted(listed(lengths, number)) == layouts


def test_a_number_is_said_to_be_missed_only_if_no_layout_makes_it():
    verdicts = {
        (subtlety(lengths, number), bool(layouts)) for lengths, number, layouts in clues(500)
    }
    assert verdicts == {(0, False), (1, False), (2, False), (3, True)}
