"""The checker refuses a trace that has been tampered with, and says where and why."""

import json
from copy import deepcopy
from functools import cache
from random import Random

import pytest
from kit import CLASSIC, SMALL, blank

import deduce
from deduce.core.facts import negation
from deduce.genres.catalogue import offered
from deduce.puzzles.examples import example
from deduce.puzzles.modelling import set_up
from deduce.rules.registry import techniques

every_kind = pytest.mark.parametrize("kind", offered())
SEVERAL = blank("sudoku", 4) | {"grid": ["1 2 3 4", "3 4 1 2", ". . . .", ". . . ."]}
NONE = blank("sudoku", 4) | {"grid": ["1 . . .", ". . . .", ". . 1 .", ". 2 3 4"]}
RECTANGLE = "deadly pattern(r3c1=2/4 r3c3=2/4 r4c1=2/4 r4c3=2/4)"


@cache
def puzzle_of(kind):
    if kind in ("cave", "yin-yang", "masyu", "underground"):  # their examples are slow to solve
        return next(deduce.generate(kind, size=6, tier=2, seed=1))
    return example(kind)


@cache
def _saved(kind, hardest):
    rivals = [each.id for each in techniques() if each.tier > 1 and each.id not in hardest]
    return deduce.solve(puzzle_of(kind), disable=rivals if hardest else ()).to_json()


def saved(kind, *hardest):
    """A trace of this kind; with `hardest`, using only those techniques above tier 1."""
    return deepcopy(_saved(kind, hardest))


def with_branches(technique="what-if"):
    trace = saved("sudoku", technique, "backtracking")
    steps = enumerate(trace["steps"], 1)
    return trace, [(number, step) for number, step in steps if "branches" in step]


def setup_of(trace):
    return set_up(deduce.load(trace["puzzle"]))


def up_to(trace, number):
    """The trace cut short after a step, so that only the steps are on trial."""
    ending = {"solution": None, "key": None, "keys": None, "rating": None, "status": "timeout"}
    return trace | ending | {"steps": deepcopy(trace["steps"][:number])}


def assert_fails(trace, step, reason=""):
    verdict = deduce.check(trace)
    assert (verdict.valid, verdict.step) == (False, step)
    assert reason in verdict.reason


@every_kind
def test_an_untouched_trace_is_valid(kind):
    trace = saved(kind)
    assert deduce.check(trace).checked >= len(trace["steps"]) > 0
    assert deduce.check(trace).valid


@every_kind
def test_a_flipped_conclusion_fails(kind):
    trace, rng = saved(kind), Random(1)
    model = setup_of(trace).model
    for number in rng.sample(range(1, len(trace["steps"]) + 1), 3):
        cut = up_to(trace, number)
        conclusions = cut["steps"][-1]["conclusions"]
        at = rng.randrange(len(conclusions))
        conclusions[at] = model.spell(negation(model.facts[conclusions[at]]))
        assert_fails(cut, number)


@every_kind
@pytest.mark.parametrize("field", ["premises", "constraints"])
def test_a_true_conclusion_that_cites_too_little_fails(kind, field):
    trace = saved(kind)
    numbers = [number for number, step in enumerate(trace["steps"], 1) if step[field]]
    # The rule of islands says itself that their clues are unshaded, though a step cites them too.
    setup = setup_of(trace)
    stated = {*map(setup.model.spell, setup.givens)} if kind == "nurikabe" else ()
    refusals = []
    for number in numbers[:: 1 + len(numbers) // 8]:
        cited = trace["steps"][number - 1][field]
        for at in [at for at, it in enumerate(cited) if it not in stated][:2]:
            cut = up_to(trace, number)
            del cut["steps"][-1][field][at]
            refusals.append(deduce.check(cut).step == number)
    # A step may cite a little more than the checker needs, for the reader's sake.
    assert sum(refusals) > len(refusals) / 2


@every_kind
def test_a_step_before_its_premises_fails(kind):
    trace = saved(kind)
    setup, steps = setup_of(trace), trace["steps"]
    unknown = [setup.start().news(map(setup.model.facts.get, step["premises"])) for step in steps]
    steps.insert(0, steps.pop(next(at for at, facts in enumerate(unknown) if facts)))
    assert_fails(trace, 1, "is not known yet")


@every_kind
def test_a_dropped_last_step_fails(kind):
    trace = saved(kind)
    # A finished line needs no crosses beside it, so the checker would not miss those.
    while all(
        fact.endswith("=off") or "!=" in fact for fact in trace["steps"].pop()["conclusions"]
    ):
        pass
    assert_fails(trace, None)


@every_kind
def test_a_wrong_solution_fails(kind):
    trace = saved(kind)
    grid = trace["solution"].get("puzzles", [trace["solution"]])[-1]["grid"]
    grid.append(grid.pop(0))
    assert_fails(trace, None, "its solution")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"key": "367594218,283749156"}, "its key"),
        ({"key": None}, "its key"),
        ({"rating": {"tier": 2}}, "its rating"),
        ({"solution": None}, "has no solution"),
        ({"solution": {"grid": ["1"]}}, "does not fit"),
        *(
            ({"status": status}, "has no solution")
            for status in ("multiple", "impossible", "stuck")
        ),
    ],
)
def test_a_wrong_ending_fails(change, reason):
    assert_fails(saved("sudoku") | change, None, reason)


@pytest.mark.parametrize("status", ["multiple", "impossible", "stuck"])
def test_a_wrong_status_fails_even_with_the_solution_taken_away(status):
    assert_fails(up_to(saved("sudoku"), None) | {"status": status}, None, f"called {status}")


def test_a_key_under_the_other_half_of_a_pair_fails():
    trace = saved("persistence-network")
    assert trace["keys"][0] != trace["keys"][1]
    assert_fails(trace | {"keys": trace["keys"][::-1]}, None, "its key")


def test_several_solutions_must_be_two_real_ones():
    trace = deduce.solve(SEVERAL).to_json()
    first, second = trace["solutions"]
    assert deduce.check(trace).valid
    assert_fails(trace | {"solutions": [first, first]}, None, "are the same")
    assert_fails(trace | {"solutions": [first, {"grid": second["grid"][::-1]}]}, None, "rules")
    assert_fails(trace | {"undecided": trace["undecided"][1:]}, None, "'undecided'")
    solved = {"status": "solved", "solution": first, "rating": {"tier": 1}}
    assert_fails(trace | solved, None, "no step concludes")


def test_a_contradiction_must_follow():
    trace = deduce.solve(NONE).to_json()
    assert deduce.check(trace).valid
    baseless = trace["contradiction"] | {"premises": []}
    assert_fails(trace | {"contradiction": baseless}, None, "no contradiction")
    assert_fails(trace | {"clash": ["r1c2"]}, None, "not a clue")
    searched = {"text": "?", "constraints": [*setup_of(trace).model.constraints], "search": True}
    assert_fails(trace | {"puzzle": SEVERAL, "steps": [], "contradiction": searched}, None)


@pytest.mark.parametrize(
    "technique", ["what-if", "aic", "cell-forcing-chain", "house-forcing-chain"]
)
def test_a_dropped_branch_fails(technique):
    trace, branching = with_branches(technique)
    assert branching
    for number, step in branching[:4]:
        for at in range(len(step["branches"])):
            cut = up_to(trace, number)
            del cut["steps"][-1]["branches"][at]
            assert_fails(cut, number, "branches")


@pytest.mark.parametrize(
    "damage",
    [
        lambda branch: branch["steps"].clear(),
        lambda branch: branch["steps"][0]["premises"].clear(),
        lambda branch: branch["premises"].clear(),
        lambda branch: branch.update(assume=branch["assume"].replace("=", "!=").replace("!!", "")),
    ],
)
def test_a_damaged_branch_fails(damage):
    trace, branching = with_branches()
    number, step = branching[0]
    damage(max(step["branches"], key=lambda branch: len(branch["steps"])))
    assert_fails(trace, number, "assuming")


@pytest.mark.parametrize("tier", [0, 1, 2, 3, 7])
def test_a_step_with_branches_cannot_claim_a_low_tier(tier):
    trace, ((number, step), *_) = with_branches()
    step["tier"] = tier
    assert_fails(trace, number, "tier")


def test_a_long_what_if_cannot_pass_for_a_chain():
    trace, ((number, step), *_) = with_branches()
    inner = next(branch["steps"] for branch in step["branches"] if branch["steps"])
    inner += inner[-1:] * 12
    assert_fails(trace, number, "its shape is that of tier 5")


@pytest.mark.parametrize("tier", [1, 2, 3, 4, 5])
def test_backtracking_cannot_claim_a_lower_tier(tier):
    trace = saved("sudoku", "backtracking")
    number, *_ = deduce.check(trace).by_search
    trace["steps"][number - 1]["tier"] = tier
    assert_fails(trace, number)


def leap(puzzle, tier, spared):
    """One step from the givens to the solve's last conclusion, citing all but `spared` rules."""
    trace = deduce.solve(puzzle).to_json()
    setup = setup_of(trace)
    constraints = [name for name in setup.model.constraints if name not in spared]
    premises = [*map(setup.model.spell, setup.givens)]
    step = trace["steps"][-1] | {"tier": tier, "constraints": constraints, "premises": premises}
    return up_to(trace, 0) | {"steps": [step]}


@pytest.mark.parametrize("tier", [1, 2, 3])
@pytest.mark.parametrize(
    ("puzzle", "spared"),
    [
        (SMALL, []),
        (CLASSIC, []),
        # The other houses imply these boxes, so leaving them out loses nothing.
        (CLASSIC, ["box 1", "box 5", "box 9"]),
        (CLASSIC, ["box 1", "box 2", "box 3", "box 4", "box 7"]),
    ],
)
def test_a_step_that_cites_the_whole_board_fails(puzzle, spared, tier):
    assert_fails(leap(puzzle, tier, spared), 1)


@pytest.mark.parametrize("kind", ["masyu", "cave", "yin-yang", "doppelblock", "tiger"])
def test_no_genre_lets_a_step_cite_the_whole_board(kind):
    assert_fails(leap(puzzle_of(kind), 3, []), 1, "too many")


def test_only_backtracking_may_cite_the_whole_board():
    verdict = deduce.check(leap(CLASSIC, 6, []))
    assert (verdict.valid, verdict.by_search) == (True, (1,))


@every_kind
def test_a_true_conclusion_from_far_ahead_fails(kind):
    trace = saved(kind)
    trace["steps"][0]["conclusions"] += trace["steps"][-1]["conclusions"]
    assert_fails(trace, 1)


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("sudoku", "cut(r1c1)"),
        ("sudoku", "row 10"),
        ("sudoku", "deadly pattern(r1c1=3/5 r1c2=3/5)"),
        ("sudoku", "deadly pattern(r1c1=3/5 r1c9=3/5 r9c1=3/5 r9c9=3/5)"),
        ("sudoku", "deadly pattern()"),
        ("sudoku", "fish()"),
        ("no-touch", "deadly pattern(r1c1=3/5 r1c3=3/5 r5c1=3/5 r5c3=3/5)"),
        ("masyu", "balance(r1c1)"),
        ("masyu", "cut(r0c0)"),
        ("underground", "cut(r1c1)"),
        ("doppelblock", "row-blocks(0)"),
        ("tiger", "order(r1c1-r2c2)"),
    ],
)
def test_a_constraint_that_the_rules_do_not_imply_fails(kind, name):
    trace = saved(kind)
    trace["steps"][0]["constraints"].append(name)
    assert_fails(trace, 1, "is not a constraint")


def test_uniqueness_cannot_be_argued_about_a_given():
    trace = saved("sudoku")
    trace["steps"][0]["constraints"].append("deadly pattern(r1c1=1/5 r1c3=1/5 r5c1=1/5 r5c3=1/5)")
    assert_fails(trace, 1, "about a given")


def test_uniqueness_is_reported_and_proves_nothing_about_a_broken_puzzle():
    trace = deduce.solve(SEVERAL).to_json()
    known = [f"r{r}c{c}!={digit}" for r in (3, 4) for c in (1, 3) for digit in (1, 3)]
    cited = {"text": "?", "constraints": [RECTANGLE], "premises": known}
    step = cited | {"technique": "unique-rectangle", "tier": 3, "conclusions": ["r3c1=2"]}
    verdict = deduce.check(up_to(trace, 0) | {"steps": [step]})
    assert (verdict.valid, verdict.assume_unique) == (True, (1,))
    assert_fails(trace | {"steps": [step]}, None, "unique")
    assert_fails(trace | {"status": "impossible", "contradiction": cited}, None, "unique")


JUNK = [None, True, -1, 6, 2.5, 10**30, "", "x", "r1c1", "r9c9=9", "cut(", "(", [], [[]], [""], {}]
JUNK += [{"grid": []}, {"grid": [7]}, {"puzzles": 7}, "fish(9 9)", "filling(x)", "\ud800", "²"]


def first_step_with_branches():
    trace, ((number, step), *_) = with_branches()
    marks = [fact for earlier in trace["steps"][: number - 1] for fact in earlier["conclusions"]]
    return up_to(trace, 0) | {"position": marks, "steps": [step]}


def places_in(node):
    """Every (container, key) of some JSON, with long lists cut short."""
    keys = list(node) if isinstance(node, dict) else range(len(node))[:3]
    for key in keys:
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places_in(node[key])


@pytest.mark.parametrize(
    "make",
    [
        lambda: deduce.solve(SMALL).to_json(),
        lambda: deduce.solve(SEVERAL).to_json(),
        lambda: deduce.solve(NONE).to_json(),
        lambda: deduce.solve(blank("tiger", 3)).to_json(),
        lambda: deduce.solve(blank("underground", 2)).to_json(),
        first_step_with_branches,
        lambda: saved("persistence-shade"),
    ],
)
def test_damaged_json_is_refused_and_never_crashes(make):
    text, rng, refused = json.dumps(make()), Random(1), 0
    for _ in range(120):
        trace = json.loads(text)
        node, key = rng.choice(list(places_in(trace)))
        node[key] = rng.choice(JUNK)
        if rng.random() < 0.2:
            del node[key]
        try:
            refused += not deduce.check(trace).valid
        except deduce.InputError:
            refused += 1
    assert refused > 40  # Titles, sentences and names can change without harm.
