"""The registry of techniques, and of the sentences that say how a constraint is broken.

Every module of every package in `deduce.rules` is imported, so adding a technique is writing one
decorated function. A package lists the `KINDS` of part that it is about. It is imported, and its
techniques are used, only for a puzzle that has one of them, whatever was solved before.
"""

from collections.abc import Callable, Collection, Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from deduce.core.constraints.base import Constraint, Part
from deduce.core.state import State
from deduce.rules.deduction import Deduction, Reason

S = TypeVar("S", bound=Part)
C = TypeVar("C", bound=Constraint)
Finder = Callable[[State, S], Iterable[Deduction]]
Kinds = type[S] | tuple[type[S], ...]


class Technique(NamedTuple):
    id: str
    name: str
    tier: int
    cost: int
    summary: str
    argument: str
    on: Kinds[Part]
    find: Finder[Any]
    when: Callable[[Any], object] | None = None
    probe: bool = False
    unique: bool = False
    aliases: tuple[str, ...] = ()
    formerly: tuple[str, ...] = ()
    by_cases: bool = False


_KINDS_HOME = "deduce.core.constraints."
_TECHNIQUES: dict[str, Technique] = {}
_BREACHES: dict[type, Callable[[State, Any], Reason]] = {}


def technique(
    id: str,
    name: str,
    *,
    tier: int,
    cost: int,
    on: Kinds[S],
    summary: str,
    when: Callable[[S], object] | None = None,
    probe: bool | None = None,
    unique: bool = False,
    aliases: tuple[str, ...] = (),
    formerly: tuple[str, ...] = (),
    by_cases: bool = False,
) -> Callable[[Finder[S]], Finder[S]]:
    """Register `find(state, part)`, which yields every deduction that it can make there.

    It is called for each part of the kind `on` that passes `when`, and again whenever a
    variable in that part's scope changes. It yields only facts that are not known yet, leaves
    the state alone, and may meet a state that has no solution.

    summary: what to look for, in one sentence. The function's docstring says why it works.
    cost: how hard a person finds it, from 10 * tier up to 10 * tier + 9. Cheaper ones go first.
    probe: whether what-ifs may use it; by default, those of tiers 1 and 2.
    unique: whether it assumes that the puzzle has one solution.
    formerly: the released ids of techniques that it has taken over. They go on naming it.
    by_cases: whether it pencils cases in and drops those that fail.
    """

    def register(find: Finder[S]) -> Finder[S]:
        argument = " ".join((find.__doc__ or "").split())
        probes = tier <= 2 and not unique if probe is None else probe
        entry = Technique(id, name, tier, cost, summary, argument, on, find, when, probes)
        add(entry._replace(unique=unique, aliases=aliases, formerly=formerly, by_cases=by_cases))
        return find

    return register


def add(entry: Technique) -> Technique:
    if entry.id in _TECHNIQUES or entry.cost // 10 != entry.tier:
        raise ValueError(f"{entry.id} is registered twice, or its cost does not fit its tier")
    _TECHNIQUES[entry.id] = entry
    return entry


def remove(id: str) -> None:
    del _TECHNIQUES[id]


def breach(on: type[C]) -> Callable[[Callable[[State, C], Reason]], Callable[[State, C], Reason]]:
    """Register the function that says, in a short sentence, how a broken constraint fails."""

    def register(why: Callable[[State, C], Reason]) -> Callable[[State, C], Reason]:
        _BREACHES[on] = why
        return why

    return register


def breach_wording(constraint: Constraint) -> Callable[[State, Any], Reason] | None:
    return next((_BREACHES[kind] for kind in type(constraint).__mro__ if kind in _BREACHES), None)


def techniques(kinds: Collection[type] | None = None) -> list[Technique]:
    """Every technique, easiest first; with `kinds`, but for the families about none of them."""
    import_module(f"{__package__}.generic")
    idle, bases = set(), {base for kind in kinds or () for base in kind.__mro__}
    present = {f"{it.__module__.removeprefix(_KINDS_HOME)}.{it.__name__}" for it in bases}
    for family, about in _families().items():
        if kinds is None or not present.isdisjoint(about):
            _load(family)
        else:
            idle.add(family)
    entries = (entry for entry in _TECHNIQUES.values() if _family_of(entry) not in idle)
    return sorted(entries, key=lambda entry: (entry.cost, entry.id))


def technique_with(id: str) -> Technique:
    """A technique that has made a step, and so is loaded."""
    return _TECHNIQUES[id]


def _family_of(entry: Technique) -> str:
    return entry.find.__module__.rpartition(".")[0]


@cache
def _families() -> dict[str, tuple[str, ...]]:
    """Each with the names of its kinds. As classes, they would have every genre's imported."""
    paths = sorted(Path(__file__).parent.glob("*/__init__.py"))
    packages = [import_module(f"{__package__}.{path.parent.name}") for path in paths]
    return {package.__name__: package.KINDS for package in packages if hasattr(package, "KINDS")}


@cache
def _load(family: str) -> None:
    for path in sorted(Path(import_module(family).__path__[0]).glob("[!_]*.py")):
        import_module(f"{family}.{path.stem}")
