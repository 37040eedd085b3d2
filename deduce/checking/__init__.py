"""The checker. It trusts no technique, and imports nothing from the rules or the engine."""

from typing import NamedTuple

from deduce.checking.ending import check_ending
from deduce.checking.steps import FaultError, StepChecker
from deduce.core.puzzle import Json, fields
from deduce.core.trace import Trace
from deduce.genres.marks import read_position


class Verdict(NamedTuple):
    """What checking a trace found. Steps are numbered from 1."""

    valid: bool
    step: int | None  # the step that fails; None if the fault is in how the trace ends
    reason: str | None
    checked: int  # steps, nested ones included
    assume_unique: tuple[int, ...]  # steps that rest on there being only one solution
    by_search: tuple[int, ...]  # backtracking, which the checker searched again for itself
    from_position: bool  # the steps start from marks that the trace takes on trust

    def __bool__(self) -> bool:
        return self.valid

    def to_json(self) -> Json:
        data: Json = {"valid": self.valid}
        if not self.valid:
            data |= {"step": self.step, "reason": self.reason}
        data["checked"] = self.checked
        notes = ("assume_unique", "by_search", "from_position")
        return data | {name: getattr(self, name) for name in notes if getattr(self, name)}


def check(trace: Trace) -> Verdict:
    setup, marks = read_position(fields(trace.puzzle), trace.position)
    known, checker = setup.start(), StepChecker(setup.model)
    for fact in marks:
        known.apply(fact)
    assumed, searched = [], []
    number: int | None = None
    reason = None
    try:
        for number, step in enumerate(trace.steps, 1):
            checker.assumed = checker.searched = False
            checker.check(step, known)
            assumed += [number] * checker.assumed
            searched += [number] * checker.searched
        number, checker.searched = None, False
        check_ending(trace, setup, known, checker)
        searched += [len(trace.steps) + 1] * checker.searched
    except FaultError as fault:
        reason = str(fault)
    notes = tuple(assumed), tuple(searched), bool(marks)
    return Verdict(reason is None, number, reason, checker.count, *notes)
