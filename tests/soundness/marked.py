"""Random lines, marks and regions, each true of a filling, odd shapes included."""

from itertools import pairwise, product

from .reference.grids import edges, grid_of, name


def walks(rng, filling, fits, tries=40, both_ends=False):
    """Lines that may cross, close, or pass a cell twice. `fits` is asked about their digits."""

    def around(at):
        near = product(range(at[0] - 1, at[0] + 2), range(at[1] - 1, at[1] + 2))
        return [it for it in near if it in filling and it != at]

    found = []
    for _ in range(rng.choice([tries // 8, tries // 4, tries // 2])):
        line = [rng.choice(list(filling))]
        for _ in range(rng.randint(1, 6)):
            ways = [[*line, tail] for tail in around(line[-1])]
            ways += [[head, *way] for way in ways for head in around(line[0]) if both_ends]
            ways = [way for way in ways if len(set(way)) == len(way) or rng.random() < 0.1]
            line = rng.choice([way for way in ways if fits(way)] or [line])
        found += [[*map(name, line)]] * (len(line) > 1)
    return found


def lines(field, holds, **options):
    def clues(rng, filling):
        size = len(set(filling.values()))

        def fits(line):
            return holds([int(filling[at]) for at in line], line, size)

        return {field: walks(rng, filling, fits, **options)}

    return clues


def is_run(digits, line, size):
    return len(set(line)) == len(set(digits)) == max(digits) - min(digits) + 1


def lie_between(digits, line, size):
    low, high = sorted([digits[0], digits[-1]])
    return all(low < digit < high for digit in digits[1:-1])


def signs(rng, filling):
    share = rng.choice([0.2, 0.5, 1])
    pairs = (sorted(edge, key=lambda at: -int(filling[at])) for edge in edges(filling))
    return {"greater": [[*map(name, pair)] for pair in pairs if rng.random() < share]}


def regions(rng, filling):
    """Scattered, and most often with every digit."""
    by_digit = {digit: [at for at in filling if filling[at] == digit] for digit in filling.values()}
    sizes = [len(by_digit) - rng.choice([0, 0, 1, 2]) for _ in range(rng.randint(1, 3))]
    chosen = (rng.sample(sorted(by_digit), size) for size in sizes)
    return {"extra": [[name(rng.choice(by_digit[it])) for it in digits] for digits in chosen]}


def parities(rng, filling):
    cells = [at for at in filling if rng.random() < 0.4]
    return {
        field: [name(at) for at in cells if int(filling[at]) % 2 == left]
        for left, field in enumerate(("even", "odd"))
    }


def fives_and_tens(rng, filling):
    negative = rng.random() < 0.4
    pairs = [edge for edge in edges(filling) if negative or rng.random() < 0.7]
    return {"xv_negative": negative} | {
        field: ["-".join(map(name, it)) for it in pairs if sum(int(filling[at]) for at in it) == n]
        for field, n in (("x", 10), ("v", 5))
    }


def quadruples(rng, filling):
    blocks = ([(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)] for r, c in filling)
    return {
        "quadruples": [
            {
                "cells": [*map(name, block)],
                "digits": [
                    int(filling[at]) for at in rng.sample(block, rng.choice([1, 2, 3, 4, 4]))
                ],
            }
            for block in blocks
            if block[-1] in filling and rng.random() < 0.35
        ]
    }


def candidates(rng, filling):
    digits = sorted(set(filling.values()))
    shown = {at: {digit, *rng.choices(digits, k=len(digits))} for at, digit in filling.items()}
    return {"candidates": grid_of({at: "/".join(sorted(it)) for at, it in shown.items()})}


CLUES = {
    "thermo": lines("thermos", lambda it, *_: all(a < b for a, b in pairwise(it)), tries=24),
    "renban": lines("renbans", is_run, tries=24),
    "whispers": lines(
        "whispers",
        lambda it, _, size: all(2 * abs(a - b) >= size for a, b in pairwise(it)),
        tries=24,
    ),
    "palindrome": lines("palindromes", lambda it, *_: it == it[::-1], both_ends=True, tries=16),
    "between": lines("betweens", lie_between, both_ends=True, tries=24),
    "greater-than": signs,
    "extra-regions": regions,
    "odd-even": parities,
    "xv": fives_and_tens,
    "quadruple": quadruples,
    "sukaku": candidates,
}
