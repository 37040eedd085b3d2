"""The checker. It trusts no technique, and imports nothing from the rules or the engine."""

from deduce.checking.ending import check_ending
from deduce.checking.steps import FaultError, StepChecker
from deduce.core.results import Verdict
from deduce.core.trace import Trace
from deduce.puzzles.marks import read_position


def check(trace: Trace) -> Verdict:
    setup, marks = read_position(trace.puzzle, trace.position)
    known, checker = setup.marked(marks), StepChecker(setup.model, setup.givens)
    if marks or trace.status == "stuck":  # Only a whole solve has to spell everything out.
        known.glance()
    assumed, searched = [], []
    number: int | None = None
    reason = None
    try:
        for number, step in enumerate(trace.steps, 1):
            checker.assumed = checker.searched = False
            checker.check(step, known)
            assumed += [number] * checker.assumed
            searched += [number] * checker.searched
        number, checker.assumed, checker.searched = None, bool(assumed), False
        check_ending(trace, setup, known, checker)
        searched += [len(trace.steps) + 1] * checker.searched
    except FaultError as fault:
        reason = str(fault)
    notes = tuple(assumed), tuple(searched), bool(marks)
    return Verdict(reason is None, number, reason, checker.count, *notes)
