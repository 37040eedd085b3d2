"""The arithmetic of sums against listing every filling, and what their steps say."""

from itertools import combinations, product
from random import Random

import pytest
from kit import blank, set_up

import deduce
from deduce.core.bits import bits, has, mask_of
from deduce.core.constraints.houses import houses_with
from deduce.core.sieves import sieved
from deduce.core.tallies import Tally, Terms


def sums(count):
    rng = Random(4)
    for _ in range(count):
        size = rng.randint(1, 5)
        weights = tuple(rng.choice([1, 1, 1, 1, 2, -1, -10]) for _ in range(size))
        houses = tuple(rng.randrange(1 << size) for _ in range(rng.randint(0, 2)))
        domains = tuple(mask_of(rng.sample(range(1, 10), rng.randint(1, 4))) for _ in weights)
        total = sum(
            weight * rng.choice(bits(it)) for weight, it in zip(weights, domains, strict=True)
        )
        yield Terms(weights, total + rng.choice([0, 0, 1]), houses, ordered=True), domains


def fillings(terms, domains):
    pairs = [pair for house in terms.houses for pair in combinations(bits(house), 2)]
    return [
        digits
        for digits in product(*map(bits, domains))
        if sum(map(int.__mul__, terms.weights, digits)) == terms.total
        and all(digits[a] != digits[b] for a, b in pairs)
    ]


@pytest.mark.parametrize("narrow", [sieved, lambda *sum: Tally(*sum).narrowed])
def test_no_digit_of_a_filling_is_lost_and_most_others_are(narrow):
    idle = kept = 0
    for terms, domains in sums(600):
        left, found = narrow(terms, domains), fillings(terms, domains)
        assert all(all(map(has, left, digits)) for digits in found)
        for at, digits in enumerate(domains):
            unused = digits & ~mask_of(it[at] for it in found)
            idle, kept = idle + unused.bit_count(), kept + (unused & left[at]).bit_count()
    assert kept < idle / 5


def test_a_sieve_leaves_nothing_to_a_wrong_filling():
    for terms, domains in sums(300):
        digits = [bits(it)[0] for it in domains]
        if sum(map(int.__mul__, terms.weights, digits)) != terms.total:
            assert not all(sieved(terms, tuple(1 << digit for digit in digits)))


def row(number, start=1, end=9):
    return [f"r{number}c{column}" for column in range(start, end + 1)]


def cage(cells, total):
    return {"cells": cells, "sum": total}


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (blank("killer", 9, cages=[cage(row(1, 1, 3), 7)]), "That is 1+2+4"),
        (
            blank("killer", 9, cages=[cage(row(1, 1, 4), 20), cage(row(1, 5, 8), 21)]),
            "r1c9 is left over (an innie), so it is 45 − 41 = 4",
        ),
        (
            blank("arrow", 9, arrows=[{"circle": ["r1c1"], "line": row(1, 2, 4)}]),
            "make at least 1+2+3 = 6, so r1c1 is at least 6",
        ),
        (
            blank("arrow", 9, arrows=[{"circle": ["r1c3"], "line": ["r2c3", "r3c4"]}]),
            "make at least 1+1 = 2",
        ),
        (
            blank("arrow", 9, arrows=[{"circle": row(1, 1, 2), "line": [*row(2), "r3c9"]}]),
            "has 45 from row 2",
        ),
        (
            blank("sandwich", 9, rows=[23] + [None] * 8, cols=[None] * 9),
            "three make at most 21 and six make at least 27",
        ),
    ],
)
def test_a_step_gives_the_solvers_reason(puzzle, words):
    trace = deduce.solve(puzzle, max_tier=3)
    assert any(words in step.text for step in trace.steps)
    assert deduce.check(trace).valid


@pytest.mark.parametrize(
    ("puzzle", "clue"),
    [
        (blank("killer", 4, cages=[cage(row(1, 1, 2), 8), cage(row(3, 1, 2), 5)]), "r1c1"),
        (blank("killer", 9, cages=[cage([*row(1, 1, 5), *row(2, 1, 5)], None)]), "r1c1"),
        (blank("arrow", 4, arrows=[{"circle": ["r1c1"], "line": row(1, 2, 4)}]), "r1c1"),
        (blank("little-killer", 4, little_killers=[cage(["r1c2", "r2c1"], 2)]), "r1c2"),
        (blank("sandwich", 4, rows=[None, 4, None, 0], cols=[None] * 4), "row 2"),
        ({"genre": "kakuro", "grid": ["# # #", "\\18 . .", "\\9 . ."]}, "r2c1"),
    ],
)
def test_a_clue_that_cannot_be_met_is_the_clash(puzzle, clue):
    trace = deduce.solve(puzzle)
    (named,) = trace.clash
    assert trace.status == "impossible" and clue in named and deduce.check(trace).valid


def test_a_cage_is_a_house_whichever_rule_is_declared_first():
    dots = {"white": ["r1c1-r1c2", "r1c2-r1c3"], "negative": False}
    model = set_up(
        blank("kropki", 4, also=["killer"], cages=[cage(["r2c2", "r3c3"], 5)], **dots)
    ).model
    own = model.constraints["the cage at r2c2"]
    assert houses_with(model, own.mask) == [own]
