"""JSON documents in a stream of lines, read without trusting them."""

import json
import math
import re
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from deduce.core.errors import MAX_NESTING, MAX_PUZZLE_BYTES, MAX_TRACE_BYTES, InputError, quoted
from deduce.core.puzzle import Json
from deduce.formats.source import (
    Line,
    LineError,
    Lines,
    Source,
    file_lines,
    is_literal,
    literal_lines,
    name_of,
    plain,
    too_large,
)

_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?')
_NOT_BRACKETS = re.compile(r"[^\[\]{}]+")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_OTHER_FORMAT = re.compile(r"```|https?:|[^\"{\[]{0,40}?[\d.]{64}")
_TRAILING_COMMA = re.compile(r",\s*+(?=[\]}])")
_LONGEST_NUMBER = 40
_MOST_STRAYS = 100
_TOO_DEEP = f"the JSON is nested too deeply: the limit is {MAX_NESTING} levels"


def loads(text: str) -> Any:
    """Like `json.loads`, but refuses what other readers of JSON would take differently."""
    try:
        value = _DECODER.decode(text)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    if text.count("[") + text.count("{") > MAX_NESTING:
        _check_depth(text)
    if _SURROGATE_ESCAPE.search(text) or not text.isascii():
        try:
            json.dumps(value, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            raise InputError("the JSON holds half of a Unicode surrogate pair") from None
    return value


def take_text(
    first: Line,
    lines: Lines,
    limit: int,
    one_to_a_line: bool,
    may_be_large: Callable[[str], object] = bool,
) -> str:
    """The text of the document that starts at `first`, up to its last closing bracket.

    One that outgrows a puzzle is refused there and then, unless its start says that it may.
    """
    lines.allow(limit)
    size = len(first.raw)
    if size > MAX_PUZZLE_BYTES and not may_be_large(first.raw[:MAX_PUZZLE_BYTES]):
        raise too_large()
    depth = _depth_change(first.raw)
    if depth <= 0 or (one_to_a_line and len(first.text) > 1 and not _goes_on(lines)):
        return first.raw
    parts = [first.raw]
    for line in lines:
        change = _depth_change(line.raw)
        if _OTHER_FORMAT.match(line.raw) or (change == 0 and _stands_alone(line, lines)):
            lines.put_back(line)
            break
        # Looking ahead may have dropped blank lines, which the error's line number must count.
        parts += [""] * (line.number - first.number - len(parts))
        parts.append(line.raw)
        depth, before, size = depth + change, size, size + len(line.raw) + 1
        if before <= MAX_PUZZLE_BYTES < size and not may_be_large("".join(parts)):
            lines.stop()
            raise too_large()
        if depth <= 0:
            break
    return "\n".join(parts)


def decode(text: str, first: Line) -> Any:
    """The value of a document, with a syntax error placed on its line of the file."""
    try:
        return loads(text)
    except json.JSONDecodeError as error:
        fault = error
    try:
        return loads(plain(text))
    except json.JSONDecodeError:
        cut_off = fault.pos >= len(text.rstrip()) or fault.msg.startswith("Unterminated")
        cause = f"{fault.msg.removesuffix(' at').lower()} at column {fault.colno}"
        # Python 3.13 places this fault at the comma, and earlier versions at the bracket.
        comma = text.rfind(",", 0, fault.pos + 1)
        if (found := _TRAILING_COMMA.match(text, max(comma, 0))) and found.end() >= fault.pos:
            fault = json.JSONDecodeError("", text, found.end())
            cause = f"a comma stands before the closing bracket at column {fault.colno}"
        raise LineError(
            f"not valid JSON: {'it is cut off' if cut_off else cause}",
            Line(first.number + fault.lineno - 1, ""),
        ) from None


def read_documents(
    source: Source, limit: int = MAX_TRACE_BYTES
) -> Iterator[tuple[str, Json | InputError]]:
    """Each JSON object of a file, with its place. An error's message includes the place."""
    is_text = is_literal(source) and str(source).lstrip().startswith("{")
    name, count, one_to_a_line = "input" if is_text else name_of(source), 0, False
    lines = Lines(literal_lines(str(source)) if is_text else file_lines(source, limit))
    strays: list[tuple[str, Json | InputError]] | None = []  # until something starts like JSON
    lines.allow(limit)
    try:
        while first := lines.next_filled():
            if first.text.startswith(("```", "~~~", "#", "//")):
                continue
            text = take_text(first, lines, limit, one_to_a_line)
            count, one_to_a_line = count + 1, "\n" not in text
            lines.allow(limit)
            document = _placed_object(text, first, name)
            if strays is not None and not first.text.startswith("{"):
                strays.append(document)
                if count == _MOST_STRAYS:
                    break
                continue
            yield from (*(strays or ()), document)
            strays = None
        if not count:
            raise InputError("it is empty")
        yield from (strays or ())[:1]  # a file of another kind gets one message
    except InputError as error:
        yield name, error.at(name)


def _placed_object(text: str, first: Line, name: str) -> tuple[str, Json | InputError]:
    place = f"{name}, line {first.number}"
    try:
        value = decode(text, first)
    except InputError as error:
        return place, error.at(f"{name}, line {getattr(error, 'line_number', first.number)}")
    if isinstance(value, dict):
        return place, value
    return place, InputError(f"{place}: expected a JSON object, found {quoted(value)}")


def _goes_on(lines: Lines) -> bool:
    following = lines.peek()
    return following is not None and following.raw.startswith((" ", "\t", '"'))


def _stands_alone(line: Line, lines: Lines) -> bool:
    """Whether this is a whole object that no valid document around it could go on from."""
    if not (line.raw.startswith("{") and line.raw.rstrip().endswith("}")):
        return False
    following = lines.peek()
    return following is None or not following.text.startswith(("]", "}", ","))


def _depth_change(text: str) -> int:
    bare = _STRING.sub("", text)
    return bare.count("{") + bare.count("[") - bare.count("}") - bare.count("]")


def _check_depth(text: str) -> None:
    brackets = _NOT_BRACKETS.sub("", _STRING.sub("", text)).replace("{", "[").replace("}", "]")
    for _ in range(MAX_NESTING):
        brackets = brackets.replace("[]", "")
    if brackets:
        raise InputError(_TOO_DEEP)


def _object(pairs: list[tuple[str, Any]]) -> Json:
    result = dict(pairs)
    if len(result) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise InputError(f"the key {quoted(key)} is given twice in one JSON object")
            seen.add(key)
    return result


def _not_a_number(text: str) -> NoReturn:
    raise InputError(f"{quoted(text)} is not a number that can be used")


def _integer(text: str) -> int:
    return int(text) if len(text) <= _LONGEST_NUMBER else _not_a_number(text)


def _real(text: str) -> float:
    value = float(text)
    return value if math.isfinite(value) else _not_a_number(text)


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_integer, parse_float=_real, parse_constant=_not_a_number
)
