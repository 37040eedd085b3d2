"""Finding a few clues of an impossible puzzle that cannot all hold."""

from collections.abc import Sequence

from deduce.core.errors import OutOfTimeError
from deduce.core.trace import Trace
from deduce.engine.budget import Allowance, Budget
from deduce.engine.counting import solutions_of
from deduce.puzzles.editing import clue_names, keeping
from deduce.puzzles.modelling import Setup, set_up

TOTAL_WORK = 600_000
USUAL_BOARD = 300  # variables; on a larger one a unit of work takes longer, so less is allowed
WORK_PER_TRIAL = (20_000, 120_000)  # every clue gets a quick trial before any gets a long one
WORK_PER_VARIABLE = 5  # for building a trial's model


def find_clash(setup: Setup, trace: Trace, budget: Budget) -> tuple[list[str], bool]:
    """Clues that are impossible on their own, and whether each was shown to be needed."""
    clash = clue_names(setup.grids)
    needed: set[str] = set()
    budget.doing = "there is no solution; finding the clues that clash"
    work = TOTAL_WORK * USUAL_BOARD // max(USUAL_BOARD, len(setup.model.variables))
    try:
        Allowance(budget, work).run(_shrink, setup, trace, budget, clash, needed)
    except OutOfTimeError:
        return clash, False
    return clash, needed.issuperset(clash)


def _shrink(setup: Setup, trace: Trace, budget: Budget, clash: list[str], needed: set[str]) -> None:
    """Drop clues from `clash` in place, each time after a proof that the rest are impossible."""

    witness: list[int] = []  # meets all the clues but one, so the next is likely to be close

    def impossible(clues: Sequence[str], work: int) -> bool | None:
        budget.spend(WORK_PER_VARIABLE * len(setup.model.variables))
        fewer = set_up(keeping(setup.grids, set(clues)))
        near = witness if len(witness) == len(fewer.model.variables) else ()
        if found := Allowance(budget, work).run(solutions_of, fewer.start(), budget, 1, near):
            witness[:] = found[0].dom
        return None if found is None else not found

    cited = _cited(trace, clash)
    if len(cited) < len(clash) and impossible(cited, WORK_PER_TRIAL[-1]):
        clash[:] = cited
    for work in WORK_PER_TRIAL:
        for clue in [clue for clue in clash if clue not in needed]:
            rest = [other for other in clash if other != clue]
            verdict = impossible(rest, work)
            if verdict:
                clash[:] = rest
            elif verdict is not None:
                needed.add(clue)
            elif work == WORK_PER_TRIAL[-1]:
                return  # the clash cannot now be shown to be minimal


def _cited(trace: Trace, clues: Sequence[str]) -> list[str]:
    """The clues that the way to the contradiction mentions: a guess, which is then tested."""
    words: set[str] = set()
    for part in (*trace.steps, trace.contradiction):
        for name in part.constraints if part else ():
            words.update(name.split(), [name, " ".join(name.split()[:2])])
        words.update(fact.partition("=")[0] for fact in (part.premises if part else ()))
    return [clue for clue in clues if clue in words]
