"""The lessons that ship with the package: for each technique, a trace to study and one to try."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from deduce.core.errors import InputError
from deduce.core.puzzle import Json, fields
from deduce.core.trace import Trace
from deduce.curriculum import genres_by_technique
from deduce.formats.traces import read_trace
from deduce.genres.catalogue import VARIANTS, halves
from deduce.genres.persistence import PAIRS, pair_id
from deduce.rules.kit.words import listing
from deduce.rules.registry import Technique

_PACKAGE = Path(__file__).parent
# A wheel has the lessons inside the package; a checkout has them beside it.
LESSONS = _PACKAGE / "traces" if (_PACKAGE / "traces").is_dir() else _PACKAGE.parent / "traces"


class Lesson(NamedTuple):
    technique: Technique
    trace: Trace
    practice: Trace  # another puzzle, whose steps stop at the one to find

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
        if without := (self.trace.lesson or {}).get("without"):
            names = listing((name.replace("-", " ") for name in without), "or")
            paragraphs.append(f"It is seldom the easiest move, so this solve does without {names}.")
        return paragraphs


def paths_of(technique: str) -> tuple[Path, Path]:
    """Where a technique's lesson and its practice are kept."""
    return LESSONS / f"{technique}.json", LESSONS / "practice" / f"{technique}.json"


def lesson_on(technique: Technique, genre: str | None = None) -> Lesson:
    """With a genre, it is set on that genre's puzzles, if any saved solve of one can show it."""
    if not all(path.is_file() for path in paths_of(technique.id)):
        raise InputError(f"{technique.id} has no lesson yet; `python -m tools.lessons` makes one")
    traces = [_saved(path) for path in paths_of(technique.id)]
    if genre and any(data["puzzle"]["genre"] != genre for data in traces):
        liked = _kin(genre)
        traces += _other_moments(technique.id)
        traces.sort(key=lambda data: [data["puzzle"]["genre"] != kin for kin in liked])
    first = traces[0]
    second = next(data for data in traces if data["puzzle"] != first["puzzle"])
    return Lesson(technique, read_trace(first), read_trace(as_practice(second)))


@cache
def _saved(path: Path) -> Json:
    data: Json = json.loads(path.read_bytes())
    return data


def _kin(genre: str) -> list[str]:
    """The genres whose rules a solver of this one knows, nearest first."""
    return [genre, *PAIRS.get(genre, ()), *["sudoku"] * (genre in VARIANTS)]


def _other_moments(technique: str) -> Iterator[Json]:
    """No lesson is pruned, so each of its steps is the easiest move at its moment."""
    for data in map(_saved, sorted(LESSONS.rglob("*.json"), key=lambda p: (len(p.parts), p))):
        used = [step["technique"] for step in data["steps"]]
        if technique in used and "without" not in data["lesson"]:
            yield data | {"lesson": {"technique": technique, "step": used.index(technique) + 1}}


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
    """A kind of puzzle that is known to need a technique: that of its lesson."""
    genres = [half["genre"] for _, half in halves(fields(lesson_on(technique).trace.puzzle))]
    return pair_id(*genres) if len(genres) == 2 else str(genres[0])


def course_for(genre: str) -> list[Technique]:
    """A genre's techniques, easiest first."""
    return [technique for technique, genres in genres_by_technique().items() if genre in genres]
