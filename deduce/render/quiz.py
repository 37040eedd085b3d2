"""What a page needs in order to judge a pick (see web/quiz.js).

A question is a position. A move, like a state of a variable, is saved once with the questions
through which it lasts, so a long solve costs little more than its steps.
"""

from collections.abc import Iterable, Iterator, Sequence

from deduce.core.bits import bits
from deduce.core.constraints.houses import House
from deduce.core.facts import NO, OFF, YES, Fact, Variable, allowed_by, var_of
from deduce.core.geometry import square_name
from deduce.core.model import Model
from deduce.core.puzzle import Json
from deduce.core.state import Snapshot, State
from deduce.core.trace import Trace
from deduce.hints.following import Follower, Offer
from deduce.hints.judging import (
    HARDER,
    LAST_RESORTS,
    SENTENCES,
    FoundMove,
    Judge,
    basis_of,
    plain,
    specimen,
    what_to_pick,
)
from deduce.render import summary
from deduce.render.diagram import Diagram, differences
from deduce.render.scene import state_after
from deduce.render.solution import solved

_UNWRITTEN = 1 << 30  # a further value, of a cell whose last candidate is not written in yet
_AT_A_GLANCE = "A glance"


class Quiz:
    def __init__(self, diagram: Diagram, truth: Snapshot, prompt: str) -> None:
        self.diagram, self.prompt = diagram, prompt
        self._truth = State(diagram.model)
        self._truth.rewind(truth)
        self._questions: list[list[int]] = []
        self._states: dict[
            int, list[int]
        ] = {}  # by variable: a question, its values from then, ...
        self._names: dict[str, int] = {}
        self._spans: list[tuple[Offer, list[int]]] = []
        self._open: dict[Offer, list[int]] = {}
        self._last: Snapshot | None = None

    def ask(self, board: State, offers: Iterable[Offer], sought: str, top: int) -> None:
        """Add a question. `sought` names its technique, and `top` is the highest tier listed."""
        number, position = len(self._questions), board.snapshot()
        self._questions.append([self._numbered(sought), top])
        changed = differences(self._last, position) if self._last else board.unplaced
        for var in bits(changed):
            unwritten = board.model.numbers >> var & 1 and not board.is_placed(var)
            self._states.setdefault(var, []).extend(
                (number, board.dom[var] | _UNWRITTEN * unwritten)
            )
        lasting, self._open, self._last = self._open, {}, position
        for offer in dict.fromkeys(offers):
            if not (span := lasting.get(offer)):
                self._spans.append((offer, span := [number, number]))
            span[1], self._open[offer] = number, span

    def _numbered(self, name: str) -> int:
        return self._names.setdefault(name, len(self._names))

    def to_json(self) -> Json:
        diagram, model = self.diagram, self.diagram.model
        kinds: dict[tuple[tuple[str, int], ...], int] = {}
        variables: list[list[object]] = []
        numbers = {}
        for var, variable in enumerate(diagram.variables):
            if variable.squares:
                kind = kinds.setdefault(tuple(_labels(variable).items()), len(kinds))
                numbers[var] = len(variables)
                states = self._states.get(var) or [0, self._truth.dom[var]]
                variables.append([self._name(variable), kind, self._truth.dom[var], *states])
        moves = [
            [self._numbered(offer.name), *span, " ".join(offer.clues), *_kept(offer.facts, numbers)]
            for offer, span in self._spans
        ]
        return {
            "prompt": self.prompt,
            "sentences": SENTENCES,
            "harder": HARDER,
            "example": specimen(model),
            "sizes": [[board.rows, board.cols] for board in diagram.boards],
            "houses": [*dict.fromkeys(map(plain, _houses(model)))],
            "lettered": any(grid.genre.lettered_rows for grid in diagram.setup.grids),
            "names": [summary.inert(name) for name in self._names],
            "kinds": [dict(kind) for kind in kinds],
            "variables": variables,
            "moves": moves,
            "questions": self._questions,
        }

    def _name(self, variable: Variable) -> str:
        """An edge's name, or those of the squares that a cell covers."""
        prefix, names = (
            self.diagram.sheets[variable.sheet].prefix,
            map(square_name, variable.squares),
        )
        if variable.role == "edge":
            return plain(prefix + "-".join(names))
        return " ".join(plain(prefix + name) for name in names)


def _houses(model: Model) -> Iterator[str]:
    for sheet in model.sheets:
        yield from (name for name, _ in sheet.lines())
        yield from (house.name for house in model.on(sheet, House))


def _labels(variable: Variable) -> dict[str, int]:
    """The values that each label stands for."""
    if variable.role in ("start", "end"):
        return {variable.role: 1 << YES, f"no {variable.role}": 1 << NO}
    labels = {label.lower(): 1 << value for value, label in enumerate(variable.labels) if label}
    return labels | {"off": 1 << OFF, "on": ~(1 << OFF)} if variable.role == "edge" else labels


def _kept(facts: Sequence[Fact], numbers: dict[int, int]) -> list[int]:
    """Each variable that some facts are about, and the values that they leave it."""
    kept: dict[int, int] = {}
    for fact in facts:
        if (number := numbers.get(var_of(fact))) is not None:
            kept[number] = kept.get(number, -1) & allowed_by(fact)
    return [each for pair in kept.items() for each in pair]


def of_trace(trace: Trace, diagram: Diagram) -> Json:
    """A question for each step. Its own move is the first of those that a question starts."""
    board, end = diagram.start(), state_after(diagram, trace.steps)
    for fact in _solution_facts(trace, diagram):
        end.suppose(fact)
    prompt = f"Find a move. {what_to_pick(diagram.model, ())}"
    quiz = Quiz(diagram, end.snapshot(), prompt)
    follower = Follower(board, len(trace.steps), trace.assume_unique)
    for step in trace.steps:
        name, facts = summary.technique_name(trace, step.technique), diagram.facts(step.conclusions)
        clues = basis_of(step.figure, step.constraints).places if step.tier <= 3 else ()
        own = Offer("", name, tuple(facts), clues)
        offers = [
            own,
            *follower.offers(step.tier, step.technique),
            *_glanced(board, follower.state),
        ]
        quiz.ask(board, offers, name, follower.top(step.tier))
        follower.learn(facts)
        for fact in facts:
            board.apply(fact)
    return quiz.to_json()


def _solution_facts(trace: Trace, diagram: Diagram) -> list[Fact]:
    """A walkthrough leaves out the crosses that it does not need."""
    if trace.solution is None or trace.status != "solved":
        return []
    state = State(diagram.model)
    state.rewind(solved(diagram, trace.solution))
    return [fact for var in bits(state.placed) for fact in state.knowledge(var)]


def _glanced(board: State, seen: State) -> list[Offer]:
    news = bits(seen.placed & ~board.placed)
    return [Offer("", _AT_A_GLANCE, tuple(seen.placements([var])), ()) for var in news]


def of_practice(judge: Judge, diagram: Diagram) -> Json:
    """One question, whose moves start with those that are sought."""

    def offer(move: FoundMove) -> Offer:
        technique, facts = move.technique, tuple(move.deduction.facts)
        return Offer(technique.id, technique.name, facts, judge.places_of(move))

    assert judge.technique
    quiz = Quiz(diagram, judge.truth.snapshot(), judge.prompt)
    offers = map(offer, (*judge.sought, *judge.others))
    quiz.ask(judge.board, offers, judge.technique.name, judge.top)
    return quiz.to_json() | {"takesAny": judge.technique in LAST_RESORTS}
