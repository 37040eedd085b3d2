"""The arguments about room and about lines of sight, against brute force."""

from itertools import combinations, permutations
from random import Random

import pytest
from soundness.boards import random_puzzle
from soundness.reference import first_solutions, problem
from soundness.reference.grids import name
from soundness.reference.objects import visible

import deduce
from deduce.core.bits import bits, mask_of, union
from deduce.core.constraints.objects import Quota, Spacing, Surplus
from deduce.core.skylines import crowded, possibly_seen, supported, surely_seen
from deduce.puzzles.modelling import set_up


def test_what_is_seen_of_a_line_agrees_with_its_orders():
    rng, exact = Random(1), 0
    for _ in range(600):
        size = rng.randint(1, 6)
        heights, share = range(1, size + 1), rng.uniform(0.3, 1)
        line = tuple(mask_of(it for it in heights if rng.random() < share) for _ in heights)
        orders = [
            o
            for o in permutations(heights)
            if all(a >> b & 1 for a, b in zip(line, o, strict=True))
        ]
        assert bool(crowded(line)) == (not orders)
        front, back = rng.choice(heights), rng.choice([None, *heights])
        fit = [it for it in orders if visible(it) == front and back in (None, visible(it[::-1]))]
        assert supported(line, front, back) == tuple(
            mask_of(it[at] for it in fit) for at in range(size)
        )
        if counts := [*map(visible, orders)]:
            least, most = len(surely_seen(line)), len(possibly_seen(line))
            assert least <= min(counts) <= max(counts) <= most
            exact += (least, most) == (min(counts), max(counts))
    assert exact > 300


@pytest.mark.parametrize("kind", ["akari", "star-battle"])
def test_a_cover_is_found_whenever_there_is_one(kind):
    rng = Random(kind)
    for _ in range(30):
        (spacing,) = set_up(deduce.load(random_puzzle(kind, rng))).model.all(Spacing)
        cells = mask_of(rng.sample(spacing.scope, min(6, len(spacing.scope))))
        groups = {group & cells for cell in bits(cells) for group in spacing.groups[cell]}
        for most in range(5):
            tiles = spacing.tiler.cover(cells, most)
            some = (it for count in range(most + 1) for it in combinations(groups, count))
            assert (tiles is not None) == any(union(it) == cells for it in some)
            assert tiles is None or (sum(tiles) == cells and len(tiles) <= most)


@pytest.mark.parametrize("kind", ["akari", "star-battle"])
def test_any_room_that_a_step_could_cite_holds_in_every_solution(kind):
    rng, narrowed = Random(kind), 0
    for _ in range(12):
        puzzle = random_puzzle(kind, rng)
        setup = set_up(deduce.load(puzzle))
        model, (spacing,) = setup.model, setup.model.all(Spacing)
        needs, quotas = [*spacing.needs.values()], model.all(Quota)
        for filling in first_solutions(problem(puzzle), 2, rng, 1500)[0] if quotas else ():
            facts = [model.facts[f"{name(at)}={it}"] for at, it in filling.items() if it != "#"]
            for _ in range(40):
                base, cover = (rng.choices(it, k=rng.randint(1, 3)) for it in (needs, quotas))
                room = model.constraint(Surplus(base, cover[: rng.randint(0, 3)]).name)
                state = setup.marked(rng.sample(facts, rng.randint(0, len(facts))))
                assert not room.broken(state)
                for var, values in room.narrow(state):
                    assert setup.marked(facts).dom[var] & values
                    narrowed += 1
    assert narrowed


def test_an_unlit_cell_is_no_cover():
    model = set_up(deduce.load({"genre": "akari", "grid": [". .", ". 1"]})).model
    assert model.constraint("room(light-at-r1c1 less clue-r2c2)").surplus == 0
    with pytest.raises(deduce.InputError, match="exact counts"):
        model.constraint("room(clue-r2c2 less light-at-r1c1)")


def test_a_region_too_few_is_the_contradiction():
    puzzle = {"genre": "star-battle", "grid": [". . . ."] * 4, "stars": 1}
    trace = deduce.solve(puzzle | {"regions": ["a a b b"] * 2 + ["c c c c"] * 2})
    assert "The 4 rows need 4 stars, but there are 3 regions" in trace.contradiction.text
    assert deduce.check(trace).valid


def test_a_line_too_long_to_list_is_still_argued_about():
    size = 11
    rows = [[(r + c) % size + 1 for c in range(size)] for r in range(size)]
    grid = [" ".join(map(str, row)) for row in rows[:-2]] + [". " * size] * 2
    left, right = ([visible(row[::way]) for row in rows] for way in (1, -1))
    puzzle = {"genre": "skyscrapers", "grid": grid, "left": left, "right": right}
    trace = deduce.solve(puzzle | {"answer": {"rows": [size]}})
    assert (trace.status, trace.key) == ("solved", "11234567890")
    assert deduce.check(trace).valid
