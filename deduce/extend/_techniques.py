"""Techniques from plug-ins. They speak in the names that traces use, which never change."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from deduce import plugins
from deduce.checking.steps import FaultError, StepChecker
from deduce.core.constraints.base import Constraint, Part
from deduce.core.errors import InputError, quoted
from deduce.core.facts import WALL, Fact
from deduce.core.model import Model
from deduce.core.state import State
from deduce.core.trace import MAX_STEP_TEXT
from deduce.genres import catalogue
from deduce.puzzles import modelling
from deduce.rules import registry
from deduce.rules.deduction import Deduction, Reason
from deduce.rules.kit.premises import fewest
from deduce.rules.lookup import technique_named


class Finding(NamedTuple):
    """Facts such as `r1c2=3` or `r1c2!=4`, the sentence that explains them, and its rules."""

    facts: Sequence[str]
    text: str
    rules: Sequence[str]


class Position:
    """What is known at one moment of a solve."""

    def __init__(self, state: State) -> None:
        self._state = state

    @property
    def rules(self) -> Mapping[str, Sequence[str]]:
        """Each rule by its name, such as `row 3`, with the cells or edges that it is about."""
        return self._state.model.derived(_rules)

    def candidates(self, place: str) -> set[Any]:
        """The values that a cell or an edge can still take. Numbers are integers."""
        values = self._state.model.derived(_values)[place]
        return {value for value, fact in values.items() if not self._state.denies(fact)}


def _rules(model: Model) -> dict[str, Sequence[str]]:
    return {
        name: tuple(model.name(var) for var in rule.scope if var != WALL)
        for name, rule in model.constraints.items()
    }


def _values(model: Model) -> dict[str, dict[int | str, Fact]]:
    places: dict[str, dict[int | str, Fact]] = {}
    for spelled, fact in model.facts.items():
        place, _, value = spelled.partition("=")
        places.setdefault(place, {})[int(value) if value.isdigit() else value] = fact
    return places


Finder = Callable[[Position], Iterable[Finding]]


def technique(
    id: str, name: str, *, tier: int, summary: str, genres: Collection[str] = ()
) -> Callable[[Finder], Finder]:
    """Add the technique `find(position)`, which yields a `Finding` wherever it applies.

    `summary` says what to look for, and the function's docstring why it works. It is tried on
    puzzles of the `genres` named, or else of any.
    """

    def add(find: Finder) -> Finder:
        if not id.replace("-", "").isalnum() or id != catalogue.spelled(id):
            raise InputError(f"a technique's id is lower-case words and hyphens, not {quoted(id)}")
        if other := technique_named(id) or technique_named(name):
            raise InputError(f"the technique {id!r} clashes with the technique {other.id!r}")
        if tier not in (1, 2, 3):
            raise InputError(f"a plug-in's technique is of tier 1, 2 or 3, not {quoted(tier)}")
        if not find.__doc__:
            raise InputError(f"the technique {id!r} needs a docstring that says why it works")
        names = [genres] if isinstance(genres, str) else genres
        wanted = {catalogue.genre_id(each, catalogue.genres()) for each in names}

        def watch(model: Model, ids: Collection[str]) -> None:
            if not wanted or wanted.intersection(ids):
                model.add(_Look(model, id, tier, find))

        def remove() -> None:
            registry.remove(id)
            modelling.finishers.remove(watch)

        argument = " ".join(find.__doc__.split())
        entry = registry.Technique(id, name, tier, 10 * tier, summary, argument, _Look, _Look.at)
        registry.add(entry._replace(when=lambda look: look.id == id))
        modelling.finishers.append(watch)
        plugins.added(find.__module__, remove)
        return find

    return add


class _Look(Part):
    """One technique's view of a whole puzzle. Whatever it finds is proved before it is used."""

    def __init__(self, model: Model, id: str, tier: int, find: Finder) -> None:
        super().__init__(model.sheets[0], range(len(model.variables)))
        self.id, self._tier, self._find, self._checker = id, tier, find, StepChecker(model)

    @staticmethod
    def at(state: State, look: "_Look") -> Iterator[Deduction]:
        for finding in look._find(Position(state)):
            state.mind_the_clock()
            try:
                yield from look._proved(state, finding)
            except FaultError as fault:
                code = look._find.__code__
                place = f"plug-in {code.co_filename}, line {code.co_firstlineno}"
                step = f"{look.id} finds {quoted(finding.text, 100)}"
                raise InputError(f"{place}: {step}, but {fault}") from None

    def _proved(self, state: State, finding: Finding) -> Iterator[Deduction]:
        if facts := state.news(self._checker.facts(finding.facts)):
            if not 0 < len(finding.text) <= MAX_STEP_TEXT:
                raise FaultError(f"a step's text has 1 to {MAX_STEP_TEXT} characters")
            rules = self._checker.constraints(finding.rules)
            places = [*dict.fromkeys(var for rule in rules for var in rule.scope if var != WALL)]
            self._checker.prove(rules, _known(state, places), facts, self._tier)
            yield Deduction(facts, self._why, facts, finding.text, rules, places)

    def _why(
        self, state: State, facts: list[Fact], text: str, rules: list[Constraint], places: list[int]
    ) -> Reason:
        def suffice(premises: list[Fact]) -> bool:
            try:
                self._checker.prove(rules, premises, facts, self._tier)
            except FaultError:
                return False
            return True

        places = fewest(places, lambda some: suffice(_known(state, some)))
        return Reason(text, rules, fewest(_known(state, places), suffice))


def _known(state: State, places: Iterable[int]) -> list[Fact]:
    return [fact for var in places for fact in state.knowledge(var)]
