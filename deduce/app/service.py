"""The one function that the page calls, with JSON for its question and for its answer."""

import json
from collections.abc import Callable
from time import monotonic
from typing import Any

from deduce import plugins
from deduce.app import advice, course, editor, shelf
from deduce.app.review import review
from deduce.app.table import table_of
from deduce.core.errors import InputError, quoted
from deduce.core.progress import watched_by
from deduce.core.puzzle import Json
from deduce.puzzles.examples import example
from deduce.puzzles.parsing import parse

MAX_REQUEST_BYTES = 2_000_000
_SECONDS_PER_WORD = 0.2

# A request names its job under `do`. Its other fields are the job's arguments.
JOBS: dict[str, Callable[..., Json]] = {
    "read": shelf.read,
    "order": shelf.order,
    "example": lambda genre: table_of(example(genre)),
    "table": table_of,
    "review": review,
    "warm": advice.warm,
    "check": advice.check,
    "hint": advice.hint,
    "moves": advice.moves,
    "move": advice.move,
    "walkthrough": advice.walkthrough,
    "rating": advice.rating,
    "blank": editor.blank,
    "edit": editor.edit,
    "verdict": editor.verdict,
    "course": course.course,
    "lesson": course.lesson,
    "judge": course.judge,
}


def answer(request: str, tell: Callable[[str], object] = len) -> str:
    """A job's result under `result`, or a sentence under `error`.

    Long work calls `tell` with JSON that has its `progress`. If that raises, the work stops.
    """
    due = monotonic() + _SECONDS_PER_WORD

    def watch(doing: str, solved: float) -> None:
        nonlocal due
        if monotonic() > due:
            tell(json.dumps({"progress": {"text": doing, "share": round(solved, 2)}}))
            due = monotonic() + _SECONDS_PER_WORD

    try:
        with watched_by(watch):
            reply = {"result": _done(request)}
    except InputError as error:
        reply = {"error": str(error)}
    except Exception as error:
        cause = plugins.fault_in(error) or f"{type(error).__name__}: {error}"[:200]
        reply = {"error": f"that could not be done, through a fault in deduce ({cause})"}
    return json.dumps(reply, separators=(",", ":"))


def _done(request: str) -> Any:
    if len(request) > MAX_REQUEST_BYTES:
        raise InputError(f"too large: the limit is {MAX_REQUEST_BYTES / 1e6:g} MB")
    arguments = json.loads(request)
    if (job := arguments.pop("do", None)) not in JOBS:
        raise InputError(f"there is no job {quoted(job)}")
    if "puzzle" in arguments:  # Only ever an object: `load` would take a string for a path.
        arguments["puzzle"] = parse(arguments["puzzle"])
    return JOBS[job](**arguments)
