"""A grid that only carries on the one before it: its solution, or its pencil marks."""

from collections.abc import Iterable, Iterator
from typing import Any

from deduce.codecs.grids import name_at, tokens_of
from deduce.formats.draft import Draft, with_position


def joined(drafts: Iterable[Draft]) -> Iterator[Draft]:
    """Only a drawn grid waits to see what follows, so that a stream of lines is not held up."""
    held: list[Draft] = []
    last: Any = None
    for draft in drafts:
        data: Any = draft.data
        if _carries_on(draft, last):
            if not _has_blanks(data):
                continue
            if held and "position" in data and "position" not in last:
                first: Any = held[0].data
                marks = [*_entries(first["grid"], data["grid"]), *data["position"]]
                held, last = [held[0]._replace(data=with_position(first, marks))], data
                continue
            if held:
                held, last = [*held, draft], data
                continue
        elif held and held[-1].aside and draft.drawn and not _has_blanks(data):
            doubt = f"line {draft.line}: the full grid here is not this puzzle's solution"
            held[-1].aside.warnings.append(f"{doubt}; if it shows regions, put `regions:` above it")
        yield from held
        held, last = [draft] * draft.drawn, None if draft.native else data
        if not held:
            yield draft
    yield from held


def _carries_on(draft: Draft, last: Any) -> bool:
    data = draft.data
    if not (isinstance(data, dict) and isinstance(last, dict) and "grid" in last) or draft.native:
        return False
    if data.keys() - {"genre", "grid", "position"} or not (draft.drawn or not _has_blanks(data)):
        return False
    old, new = tokens_of(last["grid"]), tokens_of(data["grid"])
    is_further = "position" in data or old != new
    givens = [at for at, token in enumerate(old) if token != "."]
    return len(old) == len(new) and is_further and all(old[at] == new[at] for at in givens)


def _has_blanks(data: Any) -> bool:
    return any("." in row for row in data["grid"])


def _entries(old: list[str], new: list[str]) -> Iterator[str]:
    pairs = enumerate(zip(tokens_of(old), tokens_of(new), strict=True))
    return (f"{name_at(at, len(old))}={digit}" for at, (was, digit) in pairs if was != digit)
