"""The line reasoning behind Japanese Sums, Odd Sums and Doppelblock, against plain enumeration."""

import re
from functools import cache
from itertools import combinations, groupby, permutations, product
from random import Random

import pytest
from kit import blank, set_up

import deduce
from deduce.core.bits import bits, mask_of
from deduce.core.combinations import crossed
from deduce.core.constraints.quotas import BlockGrid, BlockQuota
from deduce.core.constraints.sums import GrandTotal, LineSum
from deduce.core.facts import equals
from deduce.core.state import State
from deduce.core.trace import MOST_WORDS, all_steps
from deduce.rules.kit.words import word_count
from deduce.rules.registry import breach_wording, techniques


def runs_of(line, member=bool):
    return [sum(run) for inside, run in groupby(line, member) if inside]


def between(line):
    first, second = (at for at, number in enumerate(line) if not number)
    return sum(line[first:second])


def puzzle_with(genre, size, rows, cols=None, **more):
    padding = [None] * size
    clues = {"rows": (rows + padding)[:size], "cols": cols or padding}
    return blank(genre, size, **clues, **more)


@cache
def fillings(genre):
    """Every line of six cells."""
    if genre == "odd-sums":
        return list(permutations(range(1, 7)))
    if genre == "doppelblock":
        return sorted(set(permutations([0, 0, 1, 2, 3, 4])))
    lines = product([0, 1, 3, 4, 8], repeat=6)
    return [line for line in lines if len(set(line) - {0}) == 6 - line.count(0)]


def meets(genre, clue, line):
    if genre == "doppelblock":
        return between(line) == clue
    sums = runs_of(line, lambda n: n % 2 == 1) if genre == "odd-sums" else runs_of(line)
    return len(sums) == len(clue) and all(c in ("?", s) for c, s in zip(clue, sums, strict=True))


def random_line(genre, random):
    """A clued line with random candidates, and the fillings that they allow, as values."""
    secret, more = random.choice(fillings(genre)), {}
    if genre == "doppelblock":
        clue = between(secret)
    elif genre == "odd-sums":
        clue = runs_of(secret, lambda n: n % 2 == 1)
    else:
        clue = ["?" if random.random() < 0.3 else total for total in runs_of(secret)]
        more = {"digits": [1, 3, 4, 8]}
    model = set_up(puzzle_with(genre, 6, [clue], **more)).model
    line, state, keep = model.all(LineSum)[0], State(model), random.uniform(0.3, 0.9)
    near = secret if random.random() < 0.7 else random.choice(fillings(genre))
    for cell, number in zip(line.scope, near, strict=True):
        kept = sum(1 << value for value in bits(state.dom[cell]) if random.random() < keep)
        state.restrict(cell, kept | 1 << line.numbers.index(number))
    met = [[*map(line.numbers.index, each)] for each in fillings(genre) if meets(genre, clue, each)]
    domains = line.read(state.dom)
    return line, state, [m for m in met if all(d >> v & 1 for d, v in zip(domains, m, strict=True))]


def holding(model, cells, values):
    state = State(model)
    for cell, value in zip(cells, values, strict=True):
        state.restrict(cell, 1 << value)
    return state


GENRES = ["japanese-sums", "odd-sums", "doppelblock"]
UNUSED = {"japanese-sums": set(), "odd-sums": {"missing-total"}, "doppelblock": set()}


@pytest.mark.parametrize("genre", GENRES)
def test_line_techniques_hold_in_every_filling(genre):
    random, fired, breaches = Random(1), set(), 0
    for _ in range(150):
        line, state, possible = random_line(genre, random)
        if line.broken(state):
            assert not possible
            assert all(map(state.holds, breach_wording(line)(state, line).premises))
            breaches += 1
        if any(not state.dom[var] & values for var, values in line.narrow(state)):
            assert not possible
        solved = [holding(state.model, line.scope, each) for each in possible]
        for technique in techniques():
            if isinstance(line, technique.on) and (not technique.when or technique.when(line)):
                for deduction in technique.find(state, line):
                    fired.add(technique.id)
                    assert not any(s.denies(fact) for s in solved for fact in deduction.facts)
                    reason = deduction.explain(state)
                    assert all(map(state.holds, reason.premises))
                    assert word_count(reason.text) <= MOST_WORDS
                    assert technique.tier == 1 or reason.figure
    assert breaches
    assert fired == {it.id for it in techniques() if it.on is type(line)} - UNUSED[genre]


def worked_out(line, state, tier):
    """The candidates that a line's own techniques leave, up to a tier."""
    state = state.copy()
    own = [it for it in techniques() if it.on is type(line) and it.tier <= tier]
    finds = [it.find for it in own if not it.when or it.when(line)]
    before = None
    while before != state.dom:
        before = state.dom[:]
        for cell, left in zip(line.scope, crossed(line.read(state.dom)), strict=True):
            state.restrict(cell, left)
        for deduction in [each for find in finds for each in find(state, line)]:
            all(map(state.suppose, deduction.facts))
    return line.read(state.dom)


@pytest.mark.parametrize("genre", GENRES)
def test_knowing_more_of_a_line_never_loses_a_conclusion_or_a_breach(genre):
    random = Random(6)
    for _ in range(60):
        line, state, possible = random_line(genre, random)
        more, cell = state.copy(), random.choice(line.scope)
        kept = 1 << random.choice(possible)[line.scope.index(cell)] if possible else 0
        if not more.restrict(cell, kept | ~(1 << random.choice(bits(state.dom[cell])))):
            continue
        assert line.broken(more) or not line.broken(state)
        for tier in (1, 2, 3) if possible else ():
            wide, narrow = worked_out(line, state, tier), worked_out(line, more, tier)
            assert not any(new & ~old for old, new in zip(wide, narrow, strict=True))


@pytest.mark.parametrize("genre", GENRES)
def test_a_decided_line_is_broken_exactly_when_it_fails_its_clue(genre):
    random = Random(2)
    for _ in range(8):
        line, _, _ = random_line(genre, random)
        model = line.sheet.model
        clue = line.total if genre == "doppelblock" else [total or "?" for total in line.sums]
        repeats = [random.choices(line.numbers[1:], k=6) for _ in range(20)]
        for each in [*fillings(genre), *repeats]:
            state = holding(model, line.scope, map(line.numbers.index, each))
            legal = len(set(each) - {0}) == 6 - each.count(0)
            legal &= genre != "doppelblock" or each.count(0) == 2
            assert line.broken(state) != (legal and meets(genre, clue, each))


def random_grid(lines, size, random):
    """Rows from `lines` in which no number repeats down a column, nor a gap more than twice."""
    rows = []
    while len(rows) < size:
        fitting = [
            line
            for line in lines
            if all([row[at] for row in rows].count(n) < 1 + (not n) for at, n in enumerate(line))
        ]
        rows = [*rows, random.choice(fitting)] if fitting else []
    return rows


def test_every_doppelblock_meets_every_quota():
    random = Random(3)
    for _ in range(10):
        rows = random_grid(fillings("doppelblock"), 6, random)
        cols = [between(col) if random.random() < 0.7 else None for col in zip(*rows, strict=True)]
        model = set_up(puzzle_with("doppelblock", 6, [*map(between, rows)], cols)).model
        grids = model.all(BlockGrid)
        state = holding(model, grids[0].scope, [n for row in rows for n in row])
        for grid, width in product(grids, range(7)):
            for band in combinations(range(6), width):
                assert not model.constraint(BlockQuota(grid, band).name).broken(state)


def test_a_quota_breaks_when_the_rows_crowd_its_columns():
    model = set_up(puzzle_with("doppelblock", 5, [6, 6, 6])).model
    assert model.constraint("column-blocks(1 5)").broken(State(model))
    with pytest.raises(ValueError):
        model.constraint("column-blocks(1 6)")


def test_the_grand_total_finds_the_hidden_sum():
    random = Random(4)
    for _ in range(20):
        rows = random_grid(fillings("doppelblock"), 6, random)
        clues = [runs_of(line) for line in (*rows, *zip(*rows, strict=True))]
        clue = random.choice(clues)
        whole, clue[0] = tuple(clue), "?"
        puzzle = puzzle_with("japanese-sums", 6, clues[:6], clues[6:], digits=[1, 2, 3, 4])
        assert [total.line.sums for total in set_up(puzzle).model.all(GrandTotal)] == [whole]


def test_sixteen_large_numbers_are_explained_within_the_limits():
    digits, random = [9000 + 37 * n + n * n for n in range(16)], Random(5)
    top = random.sample(digits, 9)
    puzzle = {
        "genre": "japanese-sums",
        "digits": digits,
        "grid": [" ".join("." * 10)],
        "rows": [[sum(top[:5]), sum(top[5:])]],
        "cols": [[n] for n in top[:4]] + [None] * 2 + [[n] for n in top[5:8]] + [None],
    }
    trace = deduce.solve(deduce.load(puzzle))
    assert trace.status == "solved"
    assert deduce.check(trace)
    assert max(len(step.text) for step in all_steps(trace.steps)) <= 400


def texts_for(genre, clue, candidates, technique, **more):
    """What a technique, or with None a breach, says of a top row with some candidates."""
    model = set_up(puzzle_with(genre, len(candidates.split()), [clue], **more)).model
    line, state = model.all(LineSum)[0], State(model)
    for cell, left in zip(line.scope, candidates.split(), strict=True):
        state.restrict(cell, mask_of(map(int, left.replace("x", "0"))))
    if technique is None:
        return [breach_wording(line)(state, line).text]
    find = next(each.find for each in techniques() if each.id == technique)
    return [deduction.explain(state).text for deduction in find(state, line)]


@pytest.mark.parametrize(
    ("clue", "candidates", "words"),
    [
        ([3, 7], "1234x " * 6, "the 7 (two or three cells) lies within r1c3 to r1c6"),
        ([4, 6], "1234x " * 5, "within r1c3 to r1c5. Then r1c1 and r1c2 can only be"),
    ],
)
def test_a_cell_is_told_why_other_runs_cannot_cover_it(clue, candidates, words):
    texts = texts_for("japanese-sums", clue, candidates, "run-combinations", digits=[1, 2, 3, 4])
    assert any(words in text for text in texts), texts


@pytest.mark.parametrize(
    ("candidates", "words"),
    [
        ("x x 1234x 1234x 1234x 1234x", "but r1c1 and r1c2 are blocks"),
        ("x 1234x 1234 1234 1234x 1234x", "but the block at r1c1 has no partner"),
        ("124 x 34 x 124 124", "r1c1, r1c5 and r1c6, but no cell there can be 3"),
    ],
)
def test_a_broken_sum_between_blocks_names_its_cause(candidates, words):
    assert words in texts_for("doppelblock", 4, candidates, None)[0]


def test_a_lone_unknown_sum_is_worked_out_in_the_text():
    rows, cols = [[7], ["?"], [3, 6], [5], [5]], [[4], [4], [6], [7, 3], [7, 2]]
    puzzle = puzzle_with("japanese-sums", 5, rows, cols, digits=[1, 2, 3, 4])
    trace = deduce.solve(deduce.load(puzzle))
    texts = [step.text for step in trace.steps if step.technique == "unknown-sum"]
    assert texts[0].startswith("The columns add up to 33 and the rows to 26, so the ? is 7.")
    assert deduce.check(trace)


def test_texts_name_the_listed_numbers_and_never_their_ranks():
    clues = (
        "70 110 90 80, ? 140 ?, 150 ?, 390, ? 50 110, 60 80 70, 170 220, ,"
        "80 ?, 80 120 90, ? 90 180, 240 70, ? 90, , ? ? 90, ? ? ? 120"
    )
    lines = [[t if t == "?" else int(t) for t in c.split()] or None for c in clues.split(",")]
    digits = [10, 30, 50, 60, 70, 80, 90]
    puzzle = puzzle_with("japanese-sums", 8, lines[:8], lines[8:], digits=digits)
    trace = deduce.solve(deduce.load(puzzle))
    assert trace.status == "solved"
    for step in all_steps(trace.steps):
        assert not re.search(r"\b\d\b", re.sub(r"(?i)(row|column) \d", "", step.text)), step.text


@pytest.mark.parametrize(
    ("genre", "clue", "candidates", "technique", "words"),
    [
        ("doppelblock", 7, "1234x " * 6, "between-or-outside", "An end of the line is never"),
        (
            "doppelblock",
            1,
            "1234x 1234x 1234x 1234 1234x 1234x",
            "between-or-outside",
            "The blocks can only be at r1c1 and r1c3, or r1c3 and r1c5.",
        ),
        (
            "japanese-sums",
            [4, 3],
            "1234x " * 6,
            "competing-sums",
            "it is 1+3, which uses the 3 that must stand alone elsewhere",
        ),
        (
            "japanese-sums",
            [7],
            "1234x 1234x 12x 12x",
            "squeezed-run",
            "at r1c3 and r1c4, where it needs 3+4, but r1c4 cannot be 3 or 4",
        ),
    ],
)
def test_a_step_names_what_it_rests_on(genre, clue, candidates, technique, words):
    more = {"digits": [1, 2, 3, 4]} if genre == "japanese-sums" else {}
    texts = texts_for(genre, clue, candidates, technique, **more)
    assert any(words in text for text in texts), texts


def test_a_step_lists_no_combination_that_an_entry_rules_out():
    model = set_up(puzzle_with("doppelblock", 7, [10])).model
    line, state = model.all(LineSum)[0], State(model)
    state.apply(equals(line.scope[0], 4))
    find = next(each.find for each in techniques() if each.id == "between-or-outside")
    texts = [deduction.explain(state).text for deduction in find(state, line)]
    assert texts
    assert not any("+4" in text for text in texts), texts
