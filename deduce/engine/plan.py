"""Which techniques look at which parts of a model."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from deduce.core.bits import bits
from deduce.core.constraints.base import Constraint
from deduce.core.constraints.houses import House
from deduce.core.model import Model
from deduce.engine.screen import Screen, screen_for
from deduce.rules import generic
from deduce.rules.registry import Technique, techniques

_GENERIC = (
    generic.EITHER_WAY,
    generic.WHAT_IF,
    generic.LONG_WHAT_IF,
    generic.NESTED_WHAT_IF,
    generic.BACKTRACKING,
)
HUGE_BOARD = 5_000  # variables; past it, a wide argument in every what-if costs more than it saves
Task = tuple[Technique, int]  # a technique, and the set of parts that it looks at


class Options(NamedTuple):
    max_tier: int = 6
    disabled: frozenset[str] = frozenset()
    assume_unique: bool = False
    by_area: bool = False  # whether the order of the steps matters, as it does to a reader

    def allows(self, technique: Technique) -> bool:
        if technique.unique and not self.assume_unique:
            return False
        return technique.tier <= self.max_tier and technique.id not in self.disabled


class Level(NamedTuple):
    """What one wave of a what-if does: test these constraints, then run these tasks."""

    checks: int
    tasks: Sequence[Task]


class Plan:
    def __init__(self, model: Model, options: Options) -> None:
        self.tasks = [task for task in model.derived(all_tasks) if options.allows(task[0])]
        quick, slow, self.wide = model.derived(_constraint_sets)
        self.constraints = quick | slow
        self.slow = slow
        top = 2 if len(model.variables) > HUGE_BOARD else 3
        probes = [task for task in self.tasks if task[0].probe and task[0].tier <= top]
        basic, pattern, advanced = ([t for t in probes if t[0].tier == n] for n in (1, 2, 3))
        # A level runs only when those before it have run dry.
        self.basic = [Level(quick, basic)]
        self.cascade = [*self.basic, Level(0, pattern), Level(slow, advanced)]
        self.glance = [Level(quick | slow, [*basic, *pattern])]
        # Between houses alone, every such argument is a wing or a turbot fish, and has its name.
        self.houses_only = all(isinstance(it, House) for it in model.constraints.values())
        self.splits = options.allows(generic.EITHER_WAY) and not self.houses_only
        self._model = model
        # Everything in every wave: slower, but it takes the shortest way to a contradiction.
        self.eager = [Level(quick | slow, probes)]

    @cached_property
    def screen(self) -> Screen | None:
        return self._model.derived(screen_for)

    @property
    def full_screen(self) -> Screen | None:
        """The screen, if it follows every rule, even the implied ones."""
        return self.screen if self.screen and self.screen.misses_no_rule else None


def plan_for(model: Model, options: Options) -> Plan:
    plans = model.derived(_plans)
    if options not in plans:
        plans[options] = Plan(model, options)
    return plans[options]


def _plans(_: Model) -> dict[Options, Plan]:
    return {}


def all_tasks(model: Model) -> list[Task]:
    """Every technique that has something to look at in this model, easiest first."""
    by_kind: dict[type, int] = {}
    for index, part in enumerate(model.parts):
        by_kind[type(part)] = by_kind.get(type(part), 0) | 1 << index
    tasks = []
    for technique in techniques(by_kind):
        parts = sum(mask for kind, mask in by_kind.items() if issubclass(kind, technique.on))
        if when := technique.when:
            parts = sum(1 << index for index in bits(parts) if when(model.parts[index]))
        if parts and technique not in _GENERIC:
            tasks.append((technique, parts))
    return tasks


def techniques_for(model: Model) -> list[Technique]:
    found = [*(technique for technique, _ in model.derived(all_tasks)), *_GENERIC]
    return sorted(found, key=lambda technique: technique.cost)


def _constraint_sets(model: Model) -> tuple[int, int, int]:
    """The constraints that are quick to test, the slow ones, and the parts that span a grid."""
    quick = slow = wide = 0
    for index, part in enumerate(model.parts):
        if not isinstance(part, Constraint) or part.wide:
            wide |= 1 << index
        if isinstance(part, Constraint):
            slow |= part.slow << index
            quick |= (not part.slow) << index
    return quick, slow, wide
