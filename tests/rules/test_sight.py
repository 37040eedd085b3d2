"""The arithmetic of a clue's layouts, against listing them all."""

from itertools import product
from random import Random

from deduce.core.bits import bits, mask_of
from deduce.core.constraints.sight import fitting
from deduce.rules.sight._arms import choices
from deduce.rules.sight._layouts import every, family, spelled_out, surviving, tightened, union


def clues(count):
    random = Random(2)
    for _ in range(count):
        lengths, number = tuple(random.randrange(1, 64) for _ in range(4)), random.randint(1, 16)
        layouts = [each for each in product(*map(bits, lengths)) if 1 + sum(each) == number]
        yield random, lengths, number, layouts


def measures(layout):
    north, east, south, west = layout
    return (*layout, north + south, east + west)


def test_a_length_fits_exactly_if_some_layout_has_it():
    for _, lengths, number, layouts in clues(500):
        fits = tuple(mask_of(layout[way] for layout in layouts) for way in range(4))
        assert fitting(lengths, number) == fits
        tight = tightened(every(lengths), number)
        assert (sorted(spelled_out(tight, number)) if tight else []) == layouts


def test_bans_remove_exactly_the_layouts_that_they_cover():
    for random, lengths, number, layouts in clues(500):
        bans = [
            family({index: random.getrandbits(11) for index in random.sample(range(6), 2)})
            for _ in range(random.randint(1, 3))
        ]
        left = [
            each
            for each in map(measures, layouts)
            if not any(
                all(allowed >> n & 1 for allowed, n in zip(ban, each, strict=True)) for ban in bans
            )
        ]
        expected = tuple(map(mask_of, zip(*left, strict=True)))
        assert union(surviving(every(lengths), number, bans)) == expected


def test_sets_of_numbers_read_as_ranges():
    assert choices(mask_of([3])) == "3"
    assert choices(mask_of([0, 1, 3, 4, 5, 9])) == "0, 1, 3 to 5 or 9"
