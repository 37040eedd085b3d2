"""What rating, hinting and checking return. Read their fields by name: more may be added."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from deduce.core.puzzle import Json
from deduce.core.trace import TIER_NAMES, Status, Step

HintStatus = Literal["hint", "mistake", "done", "multiple", "impossible", "stuck", "timeout"]


class Bottleneck(NamedTuple):
    """A moment at which the next move is hard to find."""

    progress: float  # the share of the solve that is done, from 0 to 1
    technique: str  # the easiest that applies
    moves: int  # how many such moves there are


class Rating(NamedTuple):
    """Only a puzzle with exactly one solution has a tier and a score."""

    id: str | int | None
    status: Status
    tier: int | None
    score: float | None
    hardest: str | None  # a technique's id
    techniques: Mapping[str, int]  # how often the walkthrough uses each, easiest first
    hardest_step: str | None = None
    bottlenecks: Sequence[Bottleneck] = ()
    profile: Sequence[float] = ()  # the score of each twentieth of the solve
    warnings: Sequence[str] = ()  # what the input held that was not used
    grade: str | None = None  # "easy" to "extreme", among puzzles of its genre and size

    @property
    def tier_name(self) -> str | None:
        return TIER_NAMES[self.tier] if self.tier else None

    def to_json(self) -> Json:
        data = self._asdict() | {"tier_name": self.tier_name, "profile": list(self.profile)}
        if warnings := data.pop("warnings"):
            data["warnings"] = list(warnings)
        return data | {"bottlenecks": [bottleneck._asdict() for bottleneck in self.bottlenecks]}


class Hint(NamedTuple):
    """Below level 3 it holds no step, so that it cannot give a conclusion away."""

    status: HintStatus
    text: str
    steps: Sequence[Step] = ()
    mistakes: Sequence[str] = ()  # the wrong marks, as they were written
    look: Sequence[str] = ()  # a house, or some cells
    technique: str | None = None  # of the next step, from level 2

    def to_json(self) -> Json:
        steps = [step.to_json() for step in self.steps]
        lists = {"steps": steps, "mistakes": list(self.mistakes), "look": list(self.look)}
        return {"status": self.status, "text": self.text, **lists, "technique": self.technique}


class Moves(NamedTuple):
    """The moves on offer in a position. Each step has a trace of its own."""

    status: Literal["moves", "mistake", "done", "impossible", "stuck", "timeout"]
    text: str
    moves: Sequence[Step] = ()
    cut: Sequence[str] = ()  # the techniques that have more moves than are listed
    mistakes: Sequence[str] = ()

    def to_json(self) -> Json:
        lists = {"cut": list(self.cut), "mistakes": list(self.mistakes)}
        return self._asdict() | lists | {"moves": [step.to_json() for step in self.moves]}


class Verdict(NamedTuple):
    """What checking a trace found. Steps are numbered from 1."""

    valid: bool
    step: int | None  # the step that fails; None if the fault is in how the trace ends
    reason: str | None
    checked: int  # steps, nested ones included
    assume_unique: tuple[int, ...]  # steps that rest on there being only one solution
    by_search: tuple[int, ...]  # backtracking, which the checker searched again for itself
    from_position: bool  # the steps start from marks that the trace takes on trust
    tiers: bool = False  # each step's technique and tier were confirmed too

    def __bool__(self) -> bool:
        return self.valid

    def to_json(self) -> Json:
        data: Json = {"valid": self.valid}
        if not self.valid:
            data |= {"step": self.step, "reason": self.reason}
        data["checked"] = self.checked
        notes = ("assume_unique", "by_search", "from_position", "tiers")
        return data | {name: getattr(self, name) for name in notes if getattr(self, name)}
