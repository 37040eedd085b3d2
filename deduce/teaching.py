"""The lessons that ship with the package: for each technique, a trace to study and one to try."""

from pathlib import Path
from typing import NamedTuple

from deduce.core.errors import InputError
from deduce.core.trace import Trace
from deduce.curriculum import genres_by_technique
from deduce.formats.traces import read_trace_file
from deduce.rules.registry import Technique
from deduce.rules.words import listing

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


def lesson_on(technique: Technique) -> Lesson:
    if not all(path.is_file() for path in paths_of(technique.id)):
        raise InputError(f"{technique.id} has no lesson yet; `python -m tools.lessons` makes one")
    return Lesson(technique, *map(read_trace_file, paths_of(technique.id)))


def moment_in(trace: Trace) -> int:
    """The number, from 1, of the step that a lesson's trace is about."""
    return int((trace.lesson or {})["step"])


def course_for(genre: str) -> list[Technique]:
    """A genre's techniques, easiest first."""
    return [technique for technique, genres in genres_by_technique().items() if genre in genres]
