"""The record of a solve, and its JSON form `deduce-trace/1`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from deduce.core.figure import Mark
from deduce.core.puzzle import Json, Puzzle, notebook_html

FORMAT = "deduce-trace/1"
Status = Literal["solved", "multiple", "impossible", "stuck", "timeout"]
TIER_NAMES = {1: "basic", 2: "pattern", 3: "advanced", 4: "chain", 5: "deep", 6: "search"}
MOST_CASES, MOST_WORDS = 6, 70  # in a step of tier 3 or below
CHAIN_SIZE, DEEP_SIZE = 12, 300  # the most nested steps at tiers 4 and 5
MAX_STEP_TEXT = 400


class Record:
    """Compares and prints by its JSON form."""

    __slots__ = ()

    def to_json(self) -> Json:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.to_json() == other.to_json()


class Step(Record):
    """One application of one technique. Its conclusions follow from what it cites alone."""

    __slots__ = (
        "branches",
        "conclusions",
        "constraints",
        "figure",
        "focus",
        "premises",
        "technique",
        "text",
        "tier",
        "trace",
    )

    def __init__(
        self,
        technique: str,
        tier: int,
        text: str,
        constraints: Sequence[str],
        premises: Sequence[str],
        conclusions: Sequence[str],
        branches: Sequence[Branch] = (),
        focus: Sequence[str] = (),
        figure: Sequence[Mark] = (),
    ) -> None:
        self.technique, self.tier, self.text = technique, tier, text
        self.constraints, self.premises, self.conclusions = constraints, premises, conclusions
        self.branches = branches
        self.focus = focus  # candidates that make up the pattern: things to look at, not claims
        self.figure = figure
        self.trace: Trace | None = None  # the one that holds it, whose board it is shown on

    @property
    def size(self) -> int:
        """The number of steps nested in this one, at every depth."""
        return sum(1 + step.size for branch in self.branches for step in branch.steps)

    def to_json(self) -> Json:
        data: Json = {
            "technique": self.technique,
            "tier": self.tier,
            "text": self.text,
            "constraints": list(self.constraints),
            "premises": list(self.premises),
            "conclusions": list(self.conclusions),
        }
        if self.focus:
            data["focus"] = list(self.focus)
        if self.figure:
            data["figure"] = [mark.to_json() for mark in self.figure]
        if self.branches:
            data["branches"] = [branch.to_json() for branch in self.branches]
        return data

    def __repr__(self) -> str:
        return f"<Step {self.technique}: {self.text}>"

    def _repr_html_(self) -> str:
        return notebook_html(self)


class Branch(Record):
    """Reasoning under an assumption.

    `constraints` and `premises` are those of its last inference: the contradiction if it has one,
    and otherwise the conclusions of the step that holds it.
    """

    __slots__ = ("assume", "constraints", "contradiction", "premises", "steps")

    def __init__(
        self,
        assume: str,
        steps: Sequence[Step],
        contradiction: str | None,
        constraints: Sequence[str],
        premises: Sequence[str],
    ) -> None:
        self.assume, self.steps, self.contradiction = assume, steps, contradiction
        self.constraints, self.premises = constraints, premises

    def to_json(self) -> Json:
        data: Json = {"assume": self.assume, "steps": [step.to_json() for step in self.steps]}
        if self.contradiction is not None:
            data["contradiction"] = self.contradiction
        return data | {"constraints": list(self.constraints), "premises": list(self.premises)}


class Contradiction(Record):
    """How an impossible puzzle's steps end. With `search`, backtracking found no solution."""

    __slots__ = ("constraints", "premises", "search", "text")

    def __init__(
        self, text: str, constraints: Sequence[str], premises: Sequence[str], search: bool = False
    ) -> None:
        self.text, self.constraints, self.premises = text, constraints, premises
        self.search = search

    def to_json(self) -> Json:
        cited = {"constraints": list(self.constraints), "premises": list(self.premises)}
        return {"text": self.text, **cited} | ({"search": True} if self.search else {})


class Idea(NamedTuple):
    """One sentence of a solve's outline. It claims nothing."""

    role: str  # "opening", "break-in", "idea" or "routine"
    text: str
    steps: tuple[int, ...]  # their numbers, from 1

    def to_json(self) -> Json:
        return self._asdict() | {"steps": list(self.steps)}


class Trace(Record):
    """A puzzle, the steps made on it, and how they ended."""

    def __init__(self, puzzle: Puzzle, status: Status, steps: Sequence[Step]) -> None:
        self.puzzle, self.status, self.steps = puzzle, status, steps
        self.tier: int | None = None  # of the hardest step, if the puzzle is solved
        self.solution: Json | None = None
        self.keys: Sequence[str | None] = ()  # one for each grid of a solved puzzle
        self.solutions: Sequence[Json] = ()  # two, when the status is "multiple"
        self.undecided: Sequence[str] = ()  # where those two differ
        self.contradiction: Contradiction | None = None
        self.clash: Sequence[str] = ()  # clues that cannot all hold
        self.clash_is_minimal = False
        self.outline: Sequence[Idea] = ()  # of a solved puzzle
        self.warnings: Sequence[str] = ()  # what the input held that was not used
        self.assume_unique = False
        self.names: dict[str, str] = {}  # of the techniques used, by id
        self.position: Sequence[str] = ()  # facts that the steps start from, beyond the givens
        self.lesson: Json | None = None  # {"technique": its id, "step": the number of its step}

    @property
    def steps(self) -> Sequence[Step]:
        return self._steps

    @steps.setter
    def steps(self, steps: Sequence[Step]) -> None:
        self._steps = steps
        for step in all_steps(steps):
            step.trace = self

    @property
    def key(self) -> str | None:
        """The answer key of a single puzzle. A pair has `keys`."""
        return self.keys[0] if len(self.keys) == 1 else None

    def to_json(self) -> Json:
        data: Json = {"format": FORMAT, "puzzle": self.puzzle.to_json(), "status": self.status}
        if self.solution is not None:
            data["solution"] = self.solution
        if self.key is not None:
            data["key"] = self.key
        elif len(self.keys) > 1:
            data["keys"] = list(self.keys)
        if self.solutions:
            data |= {"solutions": list(self.solutions), "undecided": list(self.undecided)}
        if self.contradiction is not None:
            data["contradiction"] = self.contradiction.to_json()
            data |= {"clash": list(self.clash), "clash_is_minimal": self.clash_is_minimal}
        if self.assume_unique:
            data["assume_unique"] = True
        if self.position:
            data["position"] = list(self.position)
        if self.lesson is not None:
            data["lesson"] = self.lesson
        if self.warnings:
            data["warnings"] = list(self.warnings)
        if self.outline:
            data["outline"] = [idea.to_json() for idea in self.outline]
        data |= {"rating": {"tier": self.tier}, "names": dict(self.names)}
        return data | {"steps": [step.to_json() for step in self.steps]}

    def __repr__(self) -> str:
        return f"<Trace {self.puzzle.genre}: {self.status}, {len(self.steps)} steps>"

    def _repr_html_(self) -> str:
        return notebook_html(self)


def all_steps(steps: Sequence[Step]) -> Iterator[Step]:
    """The steps and those nested in them, each before what it holds."""
    for step in steps:
        yield step
        for branch in step.branches:
            yield from all_steps(branch.steps)
