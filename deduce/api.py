"""The functions that `deduce` exports. Each imports its machinery when it is first called."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from deduce.core.errors import InputError
from deduce.core.puzzle import Puzzle, notebook_painters
from deduce.core.results import Hint, Moves, Rating, Verdict
from deduce.core.trace import Trace
from deduce.plugins import load_installed

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from deduce.auditing import Audit
    from deduce.core.spans import Bounds

T = TypeVar("T")
Source = Puzzle | Mapping[str, Any] | str | os.PathLike[str]
Bank = Iterable[Source | InputError] | str | os.PathLike[str]


def _paint(thing: Any) -> str:
    from deduce.render.notebook import display

    return display(thing)


notebook_painters.append(_paint)


def load(source: Source, *, genre: str | None = None) -> Puzzle:
    """Read one puzzle from a path, a dictionary, pasted text or a link. Raises InputError.

    `genre` names the genre where the source cannot.
    """
    from deduce.formats import read_puzzles
    from deduce.puzzles.parsing import parse

    load_installed()
    if isinstance(source, Puzzle):
        return source
    if not isinstance(source, str | os.PathLike):
        named = {"genre": genre} if genre else {}
        return parse(named | dict(source) if isinstance(source, Mapping) else source)
    entries = read_puzzles(source, genre)
    first = next(entries)
    if first.puzzle is None:
        raise first.error or InputError(first.place)
    if (second := next(entries, None)) is not None:
        raise second.error or InputError(f"{second.place}: a second puzzle, where one is expected")
    return first.puzzle


def load_all(source: Source | Bank, *, genre: str | None = None) -> Iterator[Puzzle | InputError]:
    """Each puzzle of a bank, as it is read. A bad line yields its error, and the rest go on.

    The source is whatever `load` takes, a round file's dictionary, or a list of sources.
    """
    from deduce.formats import read_puzzles

    load_installed()
    if isinstance(source, str | os.PathLike):
        for entry in read_puzzles(source, genre):
            yield entry.puzzle or entry.error or InputError(entry.place)
    elif isinstance(source, Mapping) and "genre" not in source and "puzzles" in source:
        yield from load_all(source["puzzles"], genre=genre)
    elif isinstance(source, Iterable) and not isinstance(source, Mapping | bytes):
        for each in source:
            yield from [each] if isinstance(each, InputError) else load_all(each, genre=genre)
    else:
        try:
            yield load(source, genre=genre)
        except InputError as error:
            yield error


def load_trace(source: Mapping[str, Any] | str | os.PathLike[str]) -> Trace:
    """Read one saved trace, from a path, a dictionary or its JSON. Raises InputError."""
    from deduce.formats.traces import read_trace, read_trace_file

    load_installed()
    if isinstance(source, str | os.PathLike):
        return read_trace_file(source)
    return read_trace(dict(source) if isinstance(source, Mapping) else source)


def solve_all(
    puzzles: Bank, *, executor: Executor | None = None, **options: Any
) -> Iterator[Trace | Exception]:
    """`solve` for each puzzle, in order and in flat memory, on any executor.

    A puzzle that cannot be read, or that fails or kills its worker, yields the error.
    """
    return _each(solve, puzzles, executor, options)


def rate_all(
    puzzles: Bank, *, executor: Executor | None = None, **options: Any
) -> Iterator[Rating | Exception]:
    """`rate` for each puzzle, as `solve_all` does it."""
    return _each(rate, puzzles, executor, options)


def _each(
    job: Callable[..., T],
    puzzles: Bank,
    executor: Executor | None,
    options: Mapping[str, Any],
) -> Iterator[T | Exception]:
    from inspect import signature

    from deduce.batch import in_order

    load_installed()
    signature(job).bind(None, **options)  # a misspelt option fails now, not once for each puzzle
    if isinstance(puzzles, str | os.PathLike):  # a bank, and not a sequence of characters
        puzzles = load_all(puzzles)
    return (result for _, result in in_order(partial(_one, job, options), puzzles, executor))


def _one(job: Callable[..., T], options: Mapping[str, Any], puzzle: Source | InputError) -> T:
    if isinstance(puzzle, InputError):
        raise puzzle
    return job(puzzle, **options)


def solve(
    puzzle: Source,
    *,
    max_tier: int = 6,
    disable: Iterable[str] = (),
    assume_unique: bool = False,
    timeout: float | None = None,
    from_position: bool = False,
) -> Trace:
    """Solve a puzzle with the easiest techniques that do it, and return the explained steps.

    `disable` names techniques to do without. `timeout` is in seconds. With `from_position`, the
    steps start from the puzzle's own marks; a wrong one raises InputError.
    """
    from deduce import solving
    from deduce.engine.budget import Budget

    load_installed()
    options = solving.options_for(max_tier, disable, assume_unique)
    loaded, budget = load(puzzle), Budget(timeout)
    position = solving.checked_position(loaded, budget) if from_position else None
    return solving.solve(loaded, options, budget, position)


def rate(
    puzzle: Source,
    *,
    max_tier: int = 6,
    disable: Iterable[str] = (),
    assume_unique: bool = False,
    timeout: float | None = None,
) -> Rating:
    """A puzzle's tier and score, with the reasons for them. The options are those of `solve`."""
    from deduce import rating, solving
    from deduce.engine.budget import Budget

    load_installed()
    options = solving.options_for(max_tier, disable, assume_unique)
    return rating.rate(load(puzzle), options, Budget(timeout))


def check(
    trace: Trace | Mapping[str, Any] | str | os.PathLike[str], *, tiers: bool = False
) -> Verdict:
    """Prove every step of a trace again, with code that shares nothing with the techniques.

    That shows the steps to be true, not how hard they are. With `tiers`, the techniques are then
    asked whether each step is theirs, at its tier.
    """
    from deduce import checking

    loaded = trace if isinstance(trace, Trace) else load_trace(trace)
    if not tiers:
        return checking.check(loaded)
    from deduce.confirming import with_tiers

    return with_tiers(loaded, checking.check(loaded))


def hint(
    puzzle: Source,
    *,
    level: int = 3,
    why: str | None = None,
    max_tier: int = 6,
    disable: Iterable[str] = (),
    assume_unique: bool = False,
    timeout: float | None = None,
) -> Hint:
    """The next move from the puzzle's `position`, or the marks in it that are wrong.

    Level 1 says where to look, 2 names the technique and cells, and 3 gives the steps. With `why`,
    a fact such as `"r4c5!=7"`, or a cell, the steps are the shortest account of that.
    """
    from deduce import hints, solving
    from deduce.engine.budget import Budget

    load_installed()
    options = solving.options_for(max_tier, disable, assume_unique)
    return hints.hint(load(puzzle), level, why, options, Budget(timeout))


def moves(
    puzzle: Source,
    *,
    technique: str | None = None,
    at: str | None = None,
    order: str = "easiest",
    max_tier: int = 6,
    disable: Iterable[str] = (),
    assume_unique: bool = False,
    timeout: float | None = None,
) -> Moves:
    """Every move on offer in the puzzle's `position`, without repeats.

    `technique` and `at`, a cell or a line such as `"row 3"`, narrow the list. With `order="opens"`,
    the moves that lead to the most come first, and not the easiest.
    """
    from deduce import solving
    from deduce.engine.budget import Budget
    from deduce.hints import offers

    options = solving.options_for(max_tier, disable, assume_unique)
    return offers.moves(load(puzzle), options, Budget(timeout), technique, at, order)


def generate(
    genre: str,
    *,
    size: int | str | tuple[int, int] | None = None,
    tier: Bounds | None = None,
    technique: str | None = None,
    count: int = 1,
    seed: int | None = None,
    symmetry: str | None = None,
    clues: Bounds | None = None,
    score: Bounds | None = None,
    grade: str | None = None,
    pattern: str | Sequence[str] | None = None,
    timeout: float | None = None,
    executor: Executor | None = None,
) -> Iterator[Puzzle]:
    """Make different puzzles, each with one solution and exactly this tier (by default, 2).

    `tier`, `clues` and `score` take a range, as `(2, 3)` or `"2-3"`. A `pattern` is rows of text,
    with a dot for each cell that is to have no clue.
    With `technique`, the easier techniques get stuck and that one moves the puzzle on. The same
    seed gives the same puzzles on any executor. An impossible order raises InputError at once.
    The iterator raises TimeoutError when a puzzle takes over `timeout` seconds (by default, 120).
    """
    from deduce import generating

    load_installed()
    drawn = None if pattern is None else generating.read_pattern(pattern)
    order = generating.order_for(
        genre, size, tier, technique, symmetry, clues=clues, score=score, grade=grade, pattern=drawn
    )
    return generating.fill(order, count, seed, timeout, executor)


def audit(puzzle: Source, *, timeout: float | None = None) -> Audit:
    """A draft's tier, break-in and redundant clues; if it is ambiguous, what would mend it.

    After `timeout` seconds (by default, 300) it returns what it has, with `complete` false.
    """
    from deduce import auditing
    from deduce.engine.budget import Budget

    return auditing.audit(load(puzzle), Budget(timeout or auditing.USUAL_SECONDS))


def convert(puzzle: Source, *, to: str = "json") -> str:
    """The puzzle as `"json"`, typed `"text"`, a Sudoku `"line"`, a `"url"` or a `"penpa"` link."""
    from deduce.formats import write_puzzle
    from deduce.solving import only_solution

    return write_puzzle(load(puzzle), to, only_solution)


def book(
    puzzles: Bank,
    *,
    format: str = "html",
    title: str = "",
    paper: str = "a4",
    per_page: int = 4,
    order: str = "given",
    nudges: bool = False,
    outlines: bool = False,
    mono: bool = False,
    timeout: float | None = None,
    executor: Executor | None = None,
) -> bytes:
    """A graded booklet, as the bytes of an `"html"` or a `"pdf"` file. PDF needs the extra `print`.

    `order` is `"given"`, `"difficulty"` or `"genre"`. A puzzle that cannot be read, or that has no
    one solution, raises InputError.
    """
    from deduce.printing import binding
    from deduce.printing.book import Design

    design = Design(title, paper, per_page, order, nudges, outlines, mono)
    return binding.book_of(load_all(puzzles), design, format, timeout, executor)


def draw(
    subject: Source | Trace,
    *,
    format: str = "svg",
    solution: bool = False,
    step: int | None = None,
    text: bool = True,
    numbered: bool = False,
    mono: bool = False,
    dpi: int = 300,
) -> bytes:
    """A puzzle, its solution or one step, as the bytes of an `"svg"`, `"png"` or `"pdf"` file.

    Steps are numbered from 1. To solve with options, give the trace. PNG and PDF need the extra
    `print`.
    """
    from deduce.printing import drawing
    from deduce.printing.typesetting import check_format

    check_format(format, drawing.FORMATS)
    if step is None and not solution:
        piece = drawing.puzzle_drawing(
            subject.puzzle if isinstance(subject, Trace) else load(subject), numbered
        )
    else:
        trace = subject if isinstance(subject, Trace) else solve(subject)
        piece = (
            drawing.solution_drawing(trace, numbered)
            if step is None
            else drawing.step_drawing(trace, step, text)
        )
    return drawing.encoded(piece, format, "mono" if mono else "light", dpi)
