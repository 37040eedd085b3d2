"""Lessons: for each technique, a trace to study and one to try."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from deduce.core.errors import InputError
from deduce.core.puzzle import Json, Puzzle
from deduce.core.trace import Trace
from deduce.curriculum import genres_by_technique
from deduce.engine.budget import Budget
from deduce.engine.plan import Options
from deduce.formats.traces import read_trace
from deduce.generating import fill, order_for
from deduce.genres.catalogue import find
from deduce.genres.persistence import PAIRS, pair_id
from deduce.puzzles.examples import example
from deduce.puzzles.grids import grids_of
from deduce.rules.kit.words import listing
from deduce.rules.registry import Technique
from deduce.solving import solve

_PACKAGE = Path(__file__).parent
# A wheel has the lessons inside the package; a checkout has them beside it.
LESSONS = _PACKAGE / "traces" if (_PACKAGE / "traces").is_dir() else _PACKAGE.parent / "traces"
SEARCH_SECONDS = 5  # for each puzzle of a lesson that has to be made


class Lesson(NamedTuple):
    technique: Technique
    trace: Trace | None  # None if no puzzle is known to need the technique
    practice: Trace | None  # another puzzle, whose steps stop at the one to find

    @property
    def introduction(self) -> list[str]:
        technique = self.technique
        paragraphs = [
            f"What to look for: {technique.summary}",
            f"Why it works: {technique.argument}",
        ]
        if technique.aliases:
            others = (alias.replace("-", " ") for alias in technique.aliases)
            paragraphs.append(f"Also called: {listing(others)}.")
        if not self.trace:
            paragraphs.append("There is no example, as no puzzle was found that needs it.")
        elif without := (self.trace.lesson or {}).get("without"):
            names = listing((name.replace("-", " ") for name in without), "or")
            paragraphs.append(f"It is seldom the easiest move, so this solve does without {names}.")
        return paragraphs


def paths_of(technique: str) -> tuple[Path, Path]:
    """Where a technique's lesson and its practice are kept."""
    return LESSONS / f"{technique}.json", LESSONS / "practice" / f"{technique}.json"


def lesson_on(technique: Technique, genre: str | None = None) -> Lesson:
    """With a genre, it is set on that genre's puzzles, if any saved solve of one can show it."""
    if not is_saved(technique):
        return _made(technique, genre)
    traces = [_saved(path) for path in paths_of(technique.id)]
    if genre and any(data["puzzle"]["genre"] != genre for data in traces):
        liked = _kin(genre)
        traces += _other_moments(technique.id)
        traces.sort(key=lambda data: [data["puzzle"]["genre"] != kin for kin in liked])
    first = traces[0]
    second = next(data for data in traces if data["puzzle"] != first["puzzle"])
    return Lesson(technique, read_trace(first), read_trace(as_practice(second)))


def is_saved(technique: Technique) -> bool:
    return all(path.is_file() for path in paths_of(technique.id))


def _made(technique: Technique, genre: str | None) -> Lesson:
    """A lesson on a technique that none of our own genres uses, from puzzles found for it now."""
    genres = genres_by_technique()[technique]
    kinds = [genre] if genre in genres else genres[:1]
    puzzles = (puzzle for kind in kinds for puzzle in _needing(technique, str(kind)))
    options = Options(assume_unique=technique.unique)
    solves = (solve(each, options, Budget(SEARCH_SECONDS)).to_json() for each in puzzles)
    found = list(islice(filter(None, (_at_first_use(technique.id, it) for it in solves)), 2))
    trace = read_trace(found[0]) if found else None
    return Lesson(technique, trace, read_trace(as_practice(found[1])) if found[1:] else None)


def _needing(technique: Technique, kind: str) -> Iterator[Puzzle]:
    """The example may well need it, and costs nothing to make."""
    with suppress(InputError, TimeoutError):
        yield example(kind)
        yield from fill(order_for(kind, technique=technique.id), 4, 1, SEARCH_SECONDS)


def _at_first_use(technique: str, data: Json) -> Json | None:
    used = [step["technique"] for step in data["steps"]]
    if technique not in used:
        return None
    return data | {"lesson": {"technique": technique, "step": used.index(technique) + 1}}


@cache
def _saved(path: Path) -> Json:
    data: Json = json.loads(path.read_bytes())
    return data


def _kin(genre: str) -> list[str]:
    """The genres whose rules a solver of this one knows, nearest first."""
    found = find(genre)
    return [genre, *PAIRS.get(genre, ()), *([found.family] if found and found.family else [])]


def _other_moments(technique: str) -> Iterator[Json]:
    """No lesson is pruned, so each of its steps is the easiest move at its moment."""
    for data in map(_saved, sorted(LESSONS.rglob("*.json"), key=lambda p: (len(p.parts), p))):
        if "without" not in data["lesson"] and (moment := _at_first_use(technique, data)):
            yield moment


def as_practice(data: Json) -> Json:
    """A lesson's trace, cut short after the step that it is about."""
    steps = data["steps"][: data["lesson"]["step"]]
    if len(steps) == len(data["steps"]):
        return data
    kept = {name: value for name, value in data.items() if name not in ("solution", "key", "keys")}
    return kept | {"status": "stuck", "rating": {"tier": None}, "steps": steps}


def moment_in(trace: Trace) -> int:
    """The number, from 1, of the step that a lesson's trace is about."""
    return int((trace.lesson or {})["step"])


def home_of(technique: Technique) -> str:
    """The kind of puzzle of a technique's saved lesson, or else the first that has a use for it."""
    if not is_saved(technique):
        if not (genres := genres_by_technique()[technique]):
            raise InputError(f"no genre has a use for {technique.id}")
        return genres[0]
    puzzle = read_trace(_saved(paths_of(technique.id)[0])).puzzle
    genres = [grid.genre.id for grid in grids_of(puzzle)]
    return pair_id(*genres) if len(genres) == 2 else genres[0]


def course_for(genre: str) -> list[Technique]:
    """A genre's techniques, easiest first."""
    return [technique for technique, genres in genres_by_technique().items() if genre in genres]
