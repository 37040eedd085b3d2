"""A lesson: what a technique is, an example of it, and positions to practise on."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain

from deduce.core.errors import InputError
from deduce.core.puzzle import Puzzle
from deduce.core.trace import Trace
from deduce.curriculum import genres_by_technique
from deduce.generating import fill, order_for
from deduce.genres import catalogue, persistence
from deduce.hints.judging import LAST_RESORTS
from deduce.puzzles.examples import example
from deduce.puzzles.parsing import parse
from deduce.rules.kit.words import listing
from deduce.rules.registry import Technique
from deduce.teaching.finding import finds_in
from deduce.teaching.showing import Showing, showing_of
from deduce.teaching.store import Spot, shelf_of

SEARCH_SECONDS = 5  # for each puzzle of a lesson that has to be made


class Lesson:
    """Its moves are worked out when they are first asked for."""

    def __init__(self, technique: Technique, spots: Iterable[Spot]) -> None:
        self.technique = technique
        self._showings = _showings(technique, spots)

    @cached_property
    def example(self) -> Showing | None:
        """None if no puzzle is known to have a use for the technique."""
        return next(self._showings, None)

    @cached_property
    def practice(self) -> list[Showing]:
        return list(self._showings) if self.example else []

    @cached_property
    def trace(self) -> Trace | None:
        """The whole solve of the example."""
        return self.example.whole() if self.example else None

    @property
    def introduction(self) -> list[str]:
        technique, paragraphs = self.technique, explanation_of(self.technique)
        if not self.example:
            paragraphs.append("There is no example, as no puzzle was found that needs it.")
        elif self.example.spot.gap and technique in LAST_RESORTS:
            paragraphs.append("It is seldom needed, so this lesson does without the easier moves.")
        elif self.example.spot.gap:
            paragraphs.append("In the example it is one way forward, though not the easiest.")
        return paragraphs


def _showings(technique: Technique, spots: Iterable[Spot]) -> Iterator[Showing]:
    """Where a position has lost its move, another moment of that solve may have one."""
    for spot in spots:
        if showing := showing_of(technique, spot):
            yield showing
            continue
        with suppress(InputError):
            finds = finds_in(parse(spot.puzzle), [technique])
            yield from filter(None, (showing_of(technique, find.spot) for find in finds))


def explanation_of(technique: Technique) -> list[str]:
    others = listing(alias.replace("-", " ") for alias in technique.aliases)
    paragraphs = [f"What to look for: {technique.summary}", f"Why it works: {technique.argument}"]
    return paragraphs + [f"Also called: {others}."] * bool(technique.aliases)


def course(genre: str) -> list[Lesson]:
    """The lessons that can be set on a genre's own puzzles, easiest first.

    A variant borrows from its family, and a pair from its halves. A plug-in's are found now.
    """
    kinds, wanted = _kin(genre), course_for(genre)
    spots = {technique: _saved(technique, kinds) for technique in wanted}
    is_shelved = any(map(shelf_of, kinds[:1]))
    lacking = [it for it in wanted if not spots[it] and not (is_shelved and is_saved(it))]
    for puzzle in _some_of(genre) if lacking and genre != persistence.ID else ():
        for technique, spot, _ in finds_in(puzzle, lacking):
            spots[technique].append(spot)
        if is_shelved or not (lacking := [it for it in lacking if len(spots[it]) < 2]):
            break
    lessons = (Lesson(technique, spots[technique]) for technique in wanted)
    return [lesson for lesson in lessons if lesson.example or not is_saved(lesson.technique)]


def syllabus(genre: str) -> list[Technique]:
    """The techniques of a course, without working out any of its lessons."""
    kinds = _kin(genre)
    is_shelved = any(map(shelf_of, kinds[:1]))
    return [
        it for it in course_for(genre) if _saved(it, kinds) or not (is_shelved and is_saved(it))
    ]


def _some_of(genre: str) -> Iterator[Puzzle]:
    with suppress(InputError, TimeoutError):
        yield example(genre)
        yield from fill(order_for(genre), 3, 1, SEARCH_SECONDS)


def lesson_on(technique: Technique, genre: str | None = None) -> Lesson:
    """With a genre that has a use for it, on puzzles whose rules a solver of that genre knows."""
    kinds = _kin(genre) if genre else []
    if not (spots := _saved(technique, kinds) or _saved(technique, _homes(technique))):
        return Lesson(technique, _found(technique, genre))
    return Lesson(technique, spots)


def _saved(technique: Technique, kinds: Sequence[str]) -> list[Spot]:
    """Those of the first kind that has any, and of the next ones if it has none for practice."""
    spots: list[Spot] = []
    for kind in kinds:
        spots += shelf_of(kind).get(technique.id, ()) if len(spots) < 2 else ()
    return spots


def _kin(genre: str) -> list[str]:
    """The genres whose rules a solver of this one knows, nearest first."""
    if genre == persistence.ID:
        return [*persistence.PAIRS, *chain(*persistence.PAIRS.values())]
    found = catalogue.find(genre)
    family = [found.family] if found and found.family else []
    return list(dict.fromkeys([genre, *persistence.PAIRS.get(genre, ()), *family]))


def _homes(technique: Technique) -> list[str]:
    """The kinds with a saved lesson on it: the best known first, then where it is most at home."""

    def strangeness(kind: str) -> tuple[bool, ...]:
        genre, spots = catalogue.find(kind), shelf_of(kind)[technique.id]
        family = genre.family if genre else None
        is_aside = spots[0].gap > 0
        is_known = family == kind and not (is_aside and technique.by_cases)
        return not is_known, not genre, len(spots) < 2, is_aside, bool(family)

    kinds = [kind for kind in catalogue.offered() if technique.id in shelf_of(kind)]
    return sorted(kinds, key=strangeness)


def is_saved(technique: Technique) -> bool:
    return bool(_homes(technique))


def _found(technique: Technique, genre: str | None) -> Iterator[Spot]:
    """For a technique that none of our own genres uses, two spots from puzzles made for it now."""
    genres, count = genres_by_technique()[technique], 0
    for kind in [genre] if genre and genre in genres else genres[:1]:
        for puzzle in _needing(technique, kind):
            for find in finds_in(puzzle, [technique]):
                yield find.spot
                count += 1
            if count == 2:
                return


def _needing(technique: Technique, kind: str) -> Iterator[Puzzle]:
    """The example may well need it, and costs nothing to make."""
    with suppress(InputError, TimeoutError):
        yield example(kind)
        yield from fill(order_for(kind, technique=technique.id), 4, 1, SEARCH_SECONDS)


def moment_in(trace: Trace) -> int:
    """The number, from 1, of the step that a lesson's trace is about."""
    return int((trace.lesson or {})["step"])


def home_of(technique: Technique) -> str:
    """The kind of puzzle of a technique's saved lesson, or else the first that has a use for it."""
    if not (kinds := _homes(technique) or genres_by_technique()[technique]):
        raise InputError(f"no genre has a use for {technique.id}")
    return kinds[0]


def course_for(genre: str) -> list[Technique]:
    """A genre's techniques, easiest first."""
    return [technique for technique, genres in genres_by_technique().items() if genre in genres]
