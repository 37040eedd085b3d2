"""Making puzzles to order."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from functools import partial
from hashlib import blake2b
from random import Random
from typing import TYPE_CHECKING

from deduce.batch import in_order
from deduce.core.errors import InputError, OutOfTimeError, quoted
from deduce.core.puzzle import Json, Puzzle, fields
from deduce.engine.budget import Allowance, Budget
from deduce.generating.order import Order, order_for
from deduce.generating.patterns import read_pattern
from deduce.generating.setting import moment_of, set_puzzle

if TYPE_CHECKING:
    from concurrent.futures import Executor

__all__ = ["USUAL_SECONDS", "Order", "fill", "moment_of", "order_for", "read_pattern"]

USUAL_SECONDS = 120
PATIENCE = 40  # units of work, times the cube of the number of cells
MOST_REPEATS = 200  # in a row; after that, a small board is taken to have no more puzzles


def fill(
    order: Order,
    count: int = 1,
    seed: int | None = None,
    timeout: float | None = None,
    executor: Executor | None = None,
) -> Iterator[Puzzle]:
    """Different puzzles, each decided by the order, the seed and its number alone.

    The iterator raises TimeoutError when it cannot make the next one.
    """
    if type(count) is not int or count < 0:
        raise InputError(f"the count is a whole number, not {quoted(count)}")
    if timeout is not None and not timeout > 0:
        raise InputError(f"the timeout is a number of seconds above 0, not {quoted(timeout)}")
    seed = Random().randrange(10**9) if seed is None else seed
    return _puzzles(order, count, seed, timeout or USUAL_SECONDS, executor)


def _puzzles(
    order: Order, count: int, seed: int, seconds: float, executor: Executor | None
) -> Iterator[Puzzle]:
    job = partial(_numbered, order, seed, seconds)
    seen: set[int] = set()
    number = repeats = 0
    while len(seen) < count:
        numbers = range(number + 1, number + 1 + count - len(seen))
        for number, made in in_order(job, numbers, executor):
            if isinstance(made, Exception):
                raise made
            if isinstance(made, str):
                raise TimeoutError(f"found no {order} {made}")
            digest = int.from_bytes(blake2b(json.dumps(made).encode(), digest_size=7).digest())
            repeats = repeats + 1 if digest in seen else 0
            if repeats > MOST_REPEATS:
                raise TimeoutError(f"found no {order} but those made already")
            if not repeats:
                seen.add(digest)
                yield Puzzle({"id": f"{order.name}-{seed}-{number}-{digest % 16**8:08x}"} | made)


def _numbered(order: Order, seed: int, seconds: float, number: int) -> Json | str:
    """The puzzle, or the end of a sentence that says how long it was looked for."""
    budget, cells = Budget(seconds), order.size[0] * order.size[1]
    # A small board has few puzzles, so what does not turn up soon is unlikely to exist.
    patience = Allowance(
        budget, sys.maxsize if seconds > USUAL_SECONDS else PATIENCE * max(cells, 16) ** 3
    )
    try:
        # Two orders with one seed must not share their solutions, since one book may hold both.
        random = Random(f"{order} {seed} {number}")
        puzzle = patience.run(set_puzzle, order, number, random, budget)
    except OutOfTimeError:
        return f"in {seconds:g} s"
    return fields(puzzle) if puzzle else "in many tries; the board may have none"
