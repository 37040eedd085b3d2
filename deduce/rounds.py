"""Competition rounds: their files, and marking answers as the competition does."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from deduce.clues.reading import field, read_list, read_object
from deduce.clues.settings import KEY_MARKS
from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json, Puzzle, fields
from deduce.core.trace import Trace
from deduce.puzzles.grids import grids_of
from deduce.puzzles.parsing import parse

MOST_PUZZLES = 200
# A spreadsheet may write the number as 3.0; but in `3.0XX0` the 0 is a letter of the key.
_ANSWER = re.compile(r"([0-9]{1,6})(?:\.0+[,;\t]|[.:),;]|\s|$)(.*)")


class Round(NamedTuple):
    title: str
    puzzles: Sequence[Puzzle]

    @property
    def numbers(self) -> range:
        """A pair takes two."""
        return range(1, 1 + sum(len(grids_of(puzzle)) for puzzle in self.puzzles))

    def labels(self) -> Iterator[tuple[str, str]]:
        """Each puzzle's numbers, by which its keys are handed in, and its points."""
        numbers = iter(self.numbers)
        for puzzle in self.puzzles:
            grids, malus = grids_of(puzzle), fields(puzzle).get("malus")
            points = " + ".join(f"{grid.file['points']:g}" for grid in grids) + " points"
            own = "–".join(str(next(numbers)) for _ in grids)
            yield own, f"{points}, less {malus:g} for both" if malus else points


class Score(NamedTuple):
    """One numbered puzzle of a round, and what it earned."""

    number: int
    genre: str
    points: float
    status: str
    tier: int | None
    key: str | None
    answer: str | None  # None if there is no competitor, or they did not try this one
    correct: bool
    malus: float = 0  # on the second half of a pair of which both are correct

    @property
    def score(self) -> float:
        return self.points * self.correct - self.malus


def read_round(data: Json) -> Round:
    if "genre" in data:
        raise InputError('this is one puzzle; a round is {"title": ..., "puzzles": [...]}')
    read_object(data, ("title", "puzzles", "id", "author", "source"))
    with field("puzzles"):
        listed = read_list(data.get("puzzles"), "puzzles")
        if not 0 < len(listed) <= MOST_PUZZLES:
            raise InputError(f"a round has 1 to {MOST_PUZZLES} puzzles, not {len(listed)}")
    puzzles = []
    for number, item in enumerate(listed, 1):
        with field(f"puzzle {number}"):
            puzzles.append(parse(item))
            _check_scoring(puzzles[-1])
    return Round(str(data.get("title") or "Round"), puzzles)


def _check_scoring(puzzle: Puzzle) -> None:
    for grid in grids_of(puzzle):
        if "points" not in grid.file:
            raise InputError(f"{grid.prefix}the field 'points' is missing")
        if grid.genre.key_needs_marks and not any(grid[KEY_MARKS].values()):
            raise InputError(f"{grid.prefix}the field 'answer' is missing, so there is no key")
    if len(grids_of(puzzle)) > 1 and not fields(puzzle).get("malus"):
        raise InputError("a pair needs a 'malus' above 0")


def read_answers(text: str, numbers: range) -> dict[int, str]:
    """Lines of `NUMBER KEY`. A heading above them, and lines that start with #, are skipped."""
    answers: dict[int, str] = {}
    heading = None
    for place, line in enumerate(map(str.strip, text.replace('"', "").splitlines()), 1):
        if not _bare(line) or line.startswith(("#", "```")):
            continue
        with field(f"line {place}"):
            if not (match := _ANSWER.fullmatch(line)):
                heading = heading or InputError(f"line {place}: {quoted(line)} is not NUMBER KEY")
                if answers:
                    raise InputError(f"{quoted(line)} is not NUMBER KEY")
                continue
            number, key = int(match[1]), match[2].strip(",; \t")
            if number not in numbers:
                raise InputError(f"the round's puzzles are 1 to {numbers[-1]}, not {number}")
            if _bare(answers.setdefault(number, key)) != _bare(key):
                raise InputError(f"a second, different key for puzzle {number}")
    if heading and not answers:
        raise heading
    return {number: key for number, key in answers.items() if _bare(key)}


def _bare(key: str) -> str:
    return "".join(key.upper().replace(",", " ").replace(";", " ").split())


def is_right(answer: str, key: str, alphabet: str) -> bool:
    """Characters from outside a key's alphabet may stand in for its letters, one for one."""
    key, answer = _bare(key), _bare(answer)
    if answer.replace("0", "O") == key.replace("0", "O"):
        return True
    if not alphabet or len(answer) != len(key):
        return False
    pairs = set(zip(answer, key, strict=True))
    one_for_one = len(pairs) == len(set(answer)) == len(set(key))
    return one_for_one and all(given == own or given not in alphabet for given, own in pairs)


def marks_of(traces: Sequence[Trace], answers: Mapping[int, str] | None) -> Iterator[Score]:
    """Without answers, a puzzle counts as correct when it has been solved."""
    number = 0
    for trace in traces:
        puzzle, all_correct = fields(trace.puzzle), True
        for index, grid in enumerate(grids_of(trace.puzzle)):
            number += 1
            key = trace.keys[index] if trace.keys else None
            answer, correct = None if answers is None else answers.get(number), key is not None
            if key is not None and answers is not None:
                correct = is_right(answer or "", key, grid.genre.key_alphabet)
            all_correct &= correct
            malus = puzzle["malus"] if index and all_correct else 0
            found = trace.status, trace.tier, key, answer, correct, malus
            yield Score(number, grid.genre.id, grid.file["points"], *found)
