"""Progress, interruption, the quick screen, and confirming tiers."""

import json
import os
import signal
from random import Random

import pytest
from kit import CLASSIC, blank, run

import deduce
from deduce.core.bits import bits
from deduce.core.errors import OutOfTimeError
from deduce.core.facts import equals
from deduce.core.progress import watched_by
from deduce.engine import budget
from deduce.engine.budget import Budget
from deduce.engine.screen import Screening, screen_for
from deduce.engine.search import Search
from deduce.engine.whatif import assumptions
from deduce.genres.catalogue import offered
from deduce.puzzles.editing import clue_names, keeping
from deduce.puzzles.examples import example
from deduce.puzzles.modelling import set_up


@pytest.fixture
def often(monkeypatch):
    monkeypatch.setattr(budget, "WORK_PER_REPORT", 3)


def test_a_watcher_hears_how_much_is_solved_and_can_stop_the_work(often):
    shares = []

    def watcher(_, solved):
        shares.append(solved)
        if solved > 0.5:
            raise OutOfTimeError

    with watched_by(watcher):
        trace = deduce.solve(example("masyu"))
    assert shares == sorted(shares) and shares[0] < 0.5 < shares[-1]
    assert trace.status == "timeout" and trace.steps and deduce.check(trace).valid


def test_ctrl_c_prints_the_steps_so_far(often, capsys, monkeypatch):
    spend, calls = Budget.spend, []

    def interrupted(self, work):
        calls.append(work)
        if len(calls) == 15:
            os.kill(os.getpid(), signal.SIGINT)
        spend(self, work)

    monkeypatch.setattr(Budget, "spend", interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    result = run(capsys, "solve", CLASSIC, CLASSIC, "--format", "json")
    signal.signal(signal.SIGINT, before)
    (trace,) = result.lines
    assert (result.status, trace["status"]) == (130, "timeout") and trace["steps"]


@pytest.mark.parametrize(
    "kind", ["sudoku", "jigsaw", "kropki", "non-consecutive", "clone", "parquet", "arrow", "kakuro"]
)
def test_a_screen_counts_as_the_techniques_do_and_refutes_nothing_true(kind):
    rng, whole = Random(kind), set_up(example(kind))
    names = clue_names(whole.grids)
    for lost in (0, 1, 3):
        start = set_up(keeping(whole.grids, rng.sample(names, max(0, len(names) - lost)))).start()
        screen = start.model.derived(screen_for)
        assert screen.is_exact
        quick, slow = (Search(Budget(), random=it).run(start).solutions for it in (None, rng))
        assert len(quick) == len(slow) > 0
        for solution in quick:
            assert not any(rule.broken(solution) for rule in start.model.constraints.values())
            truths = [equals(cell, solution.value(cell)) for cell in bits(start.unplaced)]
            screening = Screening(screen)
            screening.look_at(start)
            assert all(screening.size(it) is None for it in truths)


def test_an_order_that_a_small_board_cannot_fill_is_given_up():
    with pytest.raises(TimeoutError, match="may have none"):
        next(deduce.generate("sudoku", size=4, technique="swordfish", seed=1))


def test_one_cell_is_no_path():
    trace = deduce.solve(blank("tiger", 1))
    assert trace.status == "impossible" and deduce.check(trace).valid


@pytest.mark.parametrize("kind", offered(styles=True))
def test_the_tiers_of_our_own_traces_are_confirmed(kind):
    verdict = deduce.check(deduce.solve(example(kind)), tiers=True)
    assert (verdict.reason, verdict.tiers) == (None, True)


def with_a_what_if():
    trace = deduce.solve(CLASSIC, disable=["hidden-single", "naked-single"], max_tier=4)
    assert deduce.check(trace, tiers=True).valid
    return json.loads(json.dumps(trace.to_json()))


def test_a_what_if_passed_off_as_a_basic_step_is_true_but_fails_its_tier():
    trace = with_a_what_if()
    at = next(n for n, step in enumerate(trace["steps"]) if step["tier"] == 4)
    del trace["steps"][at]["branches"], trace["steps"][at + 1 :]
    trace["steps"][at]["tier"] = 3
    trace = {name: trace[name] for name in ("format", "puzzle", "steps")} | {"status": "stuck"}
    assert deduce.check(trace).valid
    assert deduce.check(trace, tiers=True).step == at + 1


def test_a_step_under_another_name_fails():
    trace = deduce.solve(CLASSIC).to_json()
    at = next(n for n, step in enumerate(trace["steps"]) if step["technique"] == "hidden-single")
    trace["steps"][at]["technique"] = "full-house"
    assert deduce.check(trace).valid
    assert "full-house does not make" in deduce.check(trace, tiers=True).reason


@pytest.mark.parametrize("kind", ["sudoku", "kropki", "non-consecutive"])
def test_screening_on_from_earlier_stops_agrees_with_screening_afresh(kind):
    rng, whole = Random(kind), set_up(example(kind))
    names = clue_names(whole.grids)
    state = set_up(keeping(whole.grids, rng.sample(names, len(names) * 2 // 3))).start()
    screen = state.model.derived(screen_for)
    solution = Search(Budget(), 1).run(state).solutions[0]
    screening, verdicts = Screening(screen, patterns=False), set()
    for cell in rng.sample(bits(state.unplaced), 8):
        state.apply(equals(cell, solution.value(cell)))
        screening.look_at(state)
        for fact in assumptions(state):
            verdicts.add(size := screening.size(fact))
            assert size == screen.refutation(screen.glimpse(state), fact, patterns=False)[1]
    assert None in verdicts and len(verdicts) > 1
