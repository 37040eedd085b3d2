"""Reading a saved trace. Only its form is tested here; `deduce check` tests its truth."""

from itertools import islice
from typing import Any, TypeVar, get_args

from deduce.clues.reading import field
from deduce.core.errors import InputError, quoted
from deduce.core.figure import Mark, Role
from deduce.core.puzzle import Json
from deduce.core.trace import FORMAT, Branch, Contradiction, Idea, Status, Step, Trace
from deduce.formats.source import Source
from deduce.formats.strict_json import read_documents
from deduce.puzzles.marks import read_position
from deduce.puzzles.parsing import parse

T = TypeVar("T")
MAX_BRANCH_DEPTH = 6
_NOUNS = {
    str: "text",
    int: "a whole number",
    list: "a list",
    dict: "an object",
    bool: "true or false",
}


def read_trace_file(source: Source) -> Trace:
    """The one trace that a file holds."""
    place, data = read_document(source)
    with field(place):
        return read_trace(data)


def read_document(source: Source) -> tuple[str, Json]:
    """The one JSON object that a file holds, with its place."""
    (place, data), *more = islice(read_documents(source), 2)
    if isinstance(data, InputError):
        raise data
    if more:
        raise InputError(f"{more[0][0]}: a second JSON object, where one is expected")
    return place, data


def read_trace(data: object) -> Trace:
    """Raises InputError, naming the field and the cause."""
    if not isinstance(data, dict) or "format" not in data:
        raise InputError("this is not a trace; `deduce solve --format json` writes one")
    if data["format"] != FORMAT:
        raise InputError(f"format: {quoted(data['format'])} is not {FORMAT!r}, which this reads")
    with field("puzzle"):
        puzzle = parse(data.get("puzzle"))
    if data.get("status") not in get_args(Status):
        raise InputError(f"status: expected one of {', '.join(get_args(Status))}")
    trace = Trace(puzzle, data["status"], _steps(data, 0))
    with field("rating"):
        trace.tier = _optional(_optional(data, "rating", dict) or {}, "tier", int)
    trace.solution = _optional(data, "solution", dict)
    trace.solutions = _listed(data, "solutions", dict)
    trace.undecided, trace.clash = _listed(data, "undecided", str), _listed(data, "clash", str)
    trace.clash_is_minimal = bool(_optional(data, "clash_is_minimal", bool))
    trace.assume_unique = bool(_optional(data, "assume_unique", bool))
    trace.lesson = _optional(data, "lesson", dict)
    with field("outline"):
        trace.outline = _outline(data, trace)
    trace.keys = _keys(data, trace)
    trace.names = {key: str(name) for key, name in (_optional(data, "names", dict) or {}).items()}
    trace.warnings = _listed(data, "warnings", str)
    trace.position = _listed(data, "position", str)
    with field("position"):
        read_position(puzzle, trace.position)
    if (end := _optional(data, "contradiction", dict)) is not None:
        with field("contradiction"):
            search = bool(_optional(end, "search", bool))
            trace.contradiction = Contradiction(_required(end, "text", str), *_cited(end), search)
    return trace


def _outline(data: Json, trace: Trace) -> list[Idea]:
    """It claims nothing, so one that does not fit the steps is dropped and can be made again."""
    ideas = [
        Idea(
            _optional(each, "role", str) or "idea",
            _required(each, "text", str),
            tuple(_listed(each, "steps", int)),
        )
        for each in _listed(data, "outline", dict)
    ]
    fits = all(it.steps and min(it.steps) > 0 and max(it.steps) <= len(trace.steps) for it in ideas)
    return ideas if fits and trace.status == "solved" else []


def _keys(data: Json, trace: Trace) -> list[str | None]:
    if (keys := _optional(data, "keys", list)) is None:
        key = _optional(data, "key", str)
        return [key] if key or trace.status == "solved" else []
    if len(keys) != 2 or not all(key is None or isinstance(key, str) for key in keys):
        raise InputError("keys: expected two keys, each text or null")
    return keys


def _steps(data: Json, depth: int) -> list[Step]:
    if depth > MAX_BRANCH_DEPTH:
        raise InputError(f"what-ifs are nested more than {MAX_BRANCH_DEPTH} deep")
    _required(data, "steps", list)
    steps = []
    for number, step in enumerate(_listed(data, "steps", dict), 1):
        try:
            steps.append(_step(step, depth))
        except InputError as error:
            raise error.at(f"step {number}") from None
    return steps


def _step(data: Json, depth: int) -> Step:
    return Step(
        _required(data, "technique", str),
        _required(data, "tier", int),
        _required(data, "text", str),
        *_cited(data),
        _listed(data, "conclusions", str),
        [_branch(branch, depth) for branch in _listed(data, "branches", dict)],
        _listed(data, "focus", str),
        _figure(data),
    )


def _figure(data: Json) -> list[Mark]:
    marks = []
    for number, mark in enumerate(_listed(data, "figure", dict), 1):
        with field(f"figure: mark {number}"):
            role: Any = _required(mark, "role", str)
            if role not in get_args(Role):
                raise InputError(f"role: {quoted(role)} is not one of {', '.join(get_args(Role))}")
            places, facts, to = (tuple(_listed(mark, it, str)) for it in ("places", "facts", "to"))
            label, phrase = (_optional(mark, it, str) or "" for it in ("label", "phrase"))
            hue = _optional(mark, "hue", int) or 0
            marks.append(Mark(role, places, facts, to, hue, label, phrase))
    return marks


def _branch(data: Json, depth: int) -> Branch:
    assume, ending = _required(data, "assume", str), _optional(data, "contradiction", str)
    return Branch(assume, _steps(data, depth + 1), ending, *_cited(data))


def _cited(data: Json) -> tuple[list[str], list[str]]:
    return _listed(data, "constraints", str), _listed(data, "premises", str)


def _optional(data: Json, name: str, kind: type[T]) -> T | None:
    value: T | None = data.get(name)
    if value is not None and type(value) is not kind:
        raise InputError(f"{name}: expected {_NOUNS[kind]}, not {quoted(value)}")
    return value


def _required(data: Json, name: str, kind: type[T]) -> T:
    if (value := _optional(data, name, kind)) is None:
        raise InputError(f"the field {name!r} is missing")
    return value


def _listed(data: Json, name: str, kind: type[T]) -> list[T]:
    items: list[Any] = _optional(data, name, list) or []
    for item in items:
        if type(item) is not kind:
            raise InputError(f"{name}: each entry should be {_NOUNS[kind]}, not {quoted(item)}")
    return items
