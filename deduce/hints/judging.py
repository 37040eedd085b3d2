"""Judging what a learner picks against every move on offer."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from math import dist
from typing import Literal, NamedTuple

from deduce.core.bits import bits, mask_of
from deduce.core.errors import InputError
from deduce.core.facts import WALL, Fact, allowed_by, is_entry, var_of
from deduce.core.figure import Mark
from deduce.core.model import Model
from deduce.core.state import State
from deduce.core.trace import Step
from deduce.engine.agenda import Found
from deduce.engine.budget import Budget
from deduce.engine.counting import solutions_of
from deduce.engine.either_way import either_ways
from deduce.engine.plan import Options, Plan, plan_for
from deduce.engine.record import step_of
from deduce.engine.spread import on_offer
from deduce.engine.whatif import assumptions, denials
from deduce.hints.offers import LOOKED_AT
from deduce.positions import Position
from deduce.puzzles.marks import read_position, variables_at
from deduce.rules.deduction import Deduction
from deduce.rules.generic import BACKTRACKING, EITHER_WAY, LONG_WHAT_IF, NESTED_WHAT_IF, WHAT_IF
from deduce.rules.kit.figures import spelled_out
from deduce.rules.kit.words import listing, spelled
from deduce.rules.registry import Technique

Kind = Literal["right", "other", "later", "wrong", "known", "unclear"]
# These reach any true fact in the end, so their moves cannot be listed.
LAST_RESORTS = (NESTED_WHAT_IF, BACKTRACKING)
# A page judges with these too, and fills in the braces as `Judge` does.
SENTENCES = {
    "right": "Right: {technique}.",
    "other": "True, but by another technique: {technique}.",
    "elsewhere": "There is a move there, but by another technique: {technique}.",
    "later": "True, but it cannot be deduced yet, short of {harder}.",
    "idle": "Nothing can be deduced there yet, short of {harder}.",
    "open": "That cannot be deduced yet, short of {harder}.",
    "wrong": "No, that is not so in the solution.",
    "known": "That is settled already.",
    "unclear": "That was not understood. Type something like {example}.",
}
# What has not been looked for, by the highest tier that has.
HARDER = {1: "a harder move", 2: "a wider argument", 3: "a chain or a what-if", 4: "a what-if"}
MOST_IN_PATTERN = 12  # cells; a pick among more would be a lucky guess
_CLUE = re.compile(r"([AB]:)?((?:row|column|box|region) \d+|r\d+c\d+(?:[-|]r\d+c\d+)?)")
_IN_CELL = re.compile(r"((?:[AB]:)?r\d+c\d+)(?:!?=.*)?", re.IGNORECASE)


class Judgement(NamedTuple):
    kind: Kind
    text: str
    step: Step | None = None  # the move that was picked


class Basis(NamedTuple):
    """The places that a move starts from, as `plain` spells them. Each stands for the move."""

    clues: tuple[str, ...] = ()
    pattern: tuple[str, ...] = ()
    rule: tuple[str, ...] = ()  # the cell, edge or house of the first rule that it cites

    @property
    def places(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.clues + self.pattern + self.rule))

    @property
    def noun(self) -> str:
        """What a prompt calls them. A house has no clue to click."""
        if self.clues or self.pattern:
            return "its clue" if self.clues else "a cell of its pattern"
        if any("-" in place for place in self.rule):
            return "its clue"
        return "the cell that it starts from" * any(map(_IN_CELL.fullmatch, self.rule))


class FoundMove(NamedTuple):
    state: State  # as its rule saw it
    technique: Technique
    deduction: Deduction

    def step(self) -> Step:
        return step_of(*self)

    def basis(self) -> Basis:
        if self.technique.tier > 3:
            return Basis()
        reason = self.deduction.explain(self.state)
        marks = spelled_out(self.state.model, reason.figure, "")
        return basis_of(marks, [rule.name for rule in reason.constraints])


def basis_of(figure: Sequence[Mark], constraints: Sequence[str]) -> Basis:
    clues = (name for mark in figure if mark.role == "clue" for name in mark.places)
    drawn = (mark for mark in figure if mark.role in ("group", "strong"))
    named = (_IN_CELL.fullmatch(it) for mark in drawn for it in mark.places + mark.facts + mark.to)
    pattern = _places_in(cell[1] for cell in named if cell)
    is_small = len(pattern) <= MOST_IN_PATTERN
    return Basis(_places_in(clues), pattern * is_small, _places_in(constraints[:1]))


def _places_in(names: Iterable[str]) -> tuple[str, ...]:
    """The first place in each name of a clue or a constraint."""
    places: list[str] = []
    for name in names:
        if found := _CLUE.search(name):
            prefix, own = found[1] or name[:2] * (name[1:2] == ":"), re.split("[-|]", found[2])
            # Two cells may be the ends of a clue on an edge, or the start of a line.
            squares = sorted((int(r), int(c)) for r, c in re.findall(r"r(\d+)c(\d+)", found[2]))
            if squares[1:] and dist(*squares) == 1:
                own.insert(0, "-".join(f"r{r}c{c}" for r, c in squares))
            places += [plain(prefix + place) for place in own]
    return tuple(dict.fromkeys(places))


def plain(name: str) -> str:
    return "".join(name.lower().split()).replace("|", "-")


def instances(
    technique: Technique, state: State, solution: State, plan: Plan, budget: Budget
) -> Iterator[Deduction]:
    """Each move of a technique that is no last resort, whatever else gives the same facts."""
    false = assumptions(state, [solution])
    if technique is EITHER_WAY and plan.splits:
        yield from either_ways(state, false, plan, budget)
    elif technique in (WHAT_IF, LONG_WHAT_IF):
        yield from denials(state, false, plan, budget, is_long=technique is LONG_WHAT_IF)
    for task in plan.tasks:
        if task[0] is technique:
            yield from islice(on_offer(state, task), LOOKED_AT)


class Judge:
    """The moves of a position whose marks are right. With a technique, only its own are sought."""

    def __init__(
        self,
        position: Position,
        technique: Technique | None = None,
        first: Found | None = None,
        truths: Sequence[Fact] = (),
    ) -> None:
        """`first` is a move to list first. `truths` spare a search, if they settle everything."""
        self.position, self.technique, self.model = position, technique, position.model
        self.options = Options(assume_unique=bool(technique and technique.unique))
        self.top = min(4, max(3, technique.tier)) if technique else 4
        self._plan, self._first = plan_for(self.model, self.options), first
        self.truth = position.state.copy()  # all that is known to hold in every solution
        for fact in truths:
            self.truth.apply(fact)
        if self.truth.unplaced and len(found := solutions_of(self.truth, Budget())) == 1:
            self.truth = found[0]

    @cached_property
    def board(self) -> State:
        """The position as shown. What a glance tells is left out if that is the very lesson."""
        position, technique = self.position, self.technique
        if technique and technique.tier == 1:
            plain = (it.facts for it in self._instances(technique, position.marked))
            if any(not position.state.news(facts) for facts in plain):
                return position.marked
        return position.state

    @cached_property
    def sought(self) -> list[FoundMove]:
        """The technique's moves, the shortest first."""
        if not (technique := self.technique):
            return self._named(None)
        moves = [FoundMove(self.board, *self._first)] if self._first else []
        # Where the board leaves out what a glance tells, a learner may still have seen it.
        for state in {id(it): it for it in (self.board, self.position.state)}.values():
            found = sorted(self._instances(technique, state), key=lambda move: move.size)
            moves += [FoundMove(state, technique, deduction) for deduction in found]
        distinct: dict[frozenset[Fact], FoundMove] = {}
        told = set[Fact]()
        for move in moves:
            facts = frozenset(move.state.news(move.deduction.facts))
            if facts and (move.state is self.board or not facts <= told):
                distinct.setdefault(facts, move)
                told |= facts
        return list(distinct.values())

    @cached_property
    def others(self) -> list[FoundMove]:
        return self._named(self.technique) if self.technique else []

    def places_of(self, move: FoundMove) -> tuple[str, ...]:
        """Those that stand for a move. Other techniques' wider arguments are too many to draw."""
        is_drawn = move.technique.tier <= 2 or self.technique in (None, move.technique)
        return move.basis().places if is_drawn else ()

    def _instances(self, technique: Technique, state: State) -> Iterator[Deduction]:
        return instances(technique, state, self.truth, self._plan, Budget())

    def _named(self, but: Technique | None) -> list[FoundMove]:
        """The easiest first. Above tier 2, only those that tell something new."""
        state, moves, told = self.position.state, [], set[Fact]()
        for technique, _ in self._plan.tasks:
            if technique.tier <= self.top and technique is not but:
                for deduction in self._instances(technique, state):
                    if technique.tier <= 2 or not told.issuperset(deduction.facts):
                        told.update(deduction.facts)
                        moves.append(FoundMove(state, technique, deduction))
        return moves

    @property
    def prompt(self) -> str:
        count, task = len(self.sought), "Find a move."
        if self.technique:
            task = f"Find a move by this technique: {self.technique.name}."
            if self.technique not in LAST_RESORTS and count:
                there = f" There are {spelled(count)}, and any will do."
                task += there if count > 1 else " There is only one."
        facts = [fact for move in self.sought for fact in move.deduction.facts]
        basis = self.sought[0].basis().noun if self.sought else ""
        return f"{task} {what_to_pick(self.model, facts, basis)}"

    def verdict(self, pick: str) -> Judgement:
        """On a fact, a cell, an edge or a clue, as typed."""
        puzzle = self.position.puzzle
        try:
            if "=" in pick or "≠" in pick:
                setup, (fact,) = read_position(puzzle, [pick])
                if setup.model is not self.model and var_of(fact) != WALL:
                    fact = self.model.facts[setup.model.spell(fact)]
                return self._of_fact(fact)
            return self._of_place(plain(pick), variables_at(puzzle, self.model, pick))
        except (InputError, KeyError):
            return self._said("unclear", "unclear")

    def _of_fact(self, fact: Fact) -> Judgement:
        var = var_of(fact)
        if self.truth.denies(fact):
            return self._said("wrong", "wrong")
        if var == WALL or self.board.holds(fact):
            return self._said("known", "known")

        def gives(move: FoundMove) -> bool:
            left, own = (
                self.board.dom[var],
                [it for it in move.deduction.facts if var_of(it) == var],
            )
            for each in own:
                left &= allowed_by(each)
            return bool(own) and not left & ~allowed_by(fact)

        if found := self._first_of(filter(gives, (*self.sought, *self.others)), "other"):
            return found
        if not self.truth.holds(fact):
            return self._said("later", "open")
        return self._said(*("right",) * 2 if self.technique in LAST_RESORTS else ("later",) * 2)

    def _of_place(self, name: str, variables: int) -> Judgement:
        """A line or a box stands only for its clue, or half the board would be a right answer."""
        is_house = not re.search(r"r\d+c\d|^(.:)?[a-z]{1,2}\d+$", name)
        left = bits(0 if is_house else variables & self.board.unplaced)
        roles = self.model.variables
        place = mask_of(var for var in left if "-" not in name or roles[var].role == "edge")

        def picked(moves: Sequence[FoundMove]) -> Iterator[FoundMove]:
            yield from (move for move in moves if name in self.places_of(move))
            for move in moves:
                if any(place >> var_of(it) & 1 for it in self.board.news(move.deduction.facts)):
                    yield move

        for moves in (self.sought, self.others):
            if found := self._first_of(picked(moves), "elsewhere"):
                return found
        if not place and not is_house:
            return self._said("known", "known")
        is_right = place and self.technique in LAST_RESORTS
        return self._said("right", "right") if is_right else self._said("later", "idle")

    def _first_of(self, moves: Iterator[FoundMove], otherwise: str) -> Judgement | None:
        if not (move := next(moves, None)):
            return None
        step = self.position.trace_of([move.step()], self.options).steps[0]
        if self.technique in (None, move.technique):
            return self._said("right", "right", move.technique)._replace(step=step)
        return self._said("other", otherwise, move.technique)._replace(step=step)

    def _said(self, kind: Kind, sentence: str, by: Technique | None = None) -> Judgement:
        name = (by := by or self.technique) and by.name
        fields = {"harder": HARDER[self.top], "example": specimen(self.model), "technique": name}
        return Judgement(kind, SENTENCES[sentence].format_map(fields))


def what_to_pick(model: Model, facts: Sequence[Fact], basis: str = "its clue") -> str:
    """For moves that conclude these facts; with none, for any move."""
    variables = model.variables
    roles = {variables[var_of(it)].role for it in facts} or {it.role for it in variables}
    verbs = {"fills" if is_entry(variables, it) else "takes a candidate from" for it in facts}
    verb = verbs.pop() if roles == {"number"} and len(verbs) == 1 else "decides"
    things = ["a cell"] * bool(roles - {"edge", "wall"}) + ["an edge"] * ("edge" in roles)
    return f"Pick {listing(things, 'or')} that it {verb}{f', or {basis}' if basis else ''}."


def specimen(model: Model) -> str:
    """How a place and a fact are typed for this puzzle, by examples that say nothing of it."""
    said = []
    for sheet in model.sheets:
        roles = {it.role: it for it in model.variables if it.sheet == sheet.index and it.squares}
        cell = f"{sheet.prefix}r3c4"
        if "edge" in roles:
            edge = f"{cell}{'|' if sheet.on_vertices else '-'}r3c5"
            said += [cell, f"{edge}=on"]
        elif "colour" in roles:
            said += [cell, f"{cell}={roles['colour'].labels[0]}"]
        else:
            said += [cell, f"{cell}=2", f"{cell}!=2"]
    return listing(said[:2] + said[2:][-1:], "or")
