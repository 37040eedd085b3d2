"""From a path, standard input or a string to numbered lines of text, however they were saved."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from json import detect_encoding
from typing import NamedTuple

from deduce.core.errors import MAX_PUZZLE_BYTES, MAX_TRACE_BYTES, InputError, quoted

Source = str | os.PathLike[str]

PICTURE_ADVICE = "pictures are not read: paste a puzz.link or f-puzzles link, or type the grid"

_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|%PDF-|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|....ftyp",
    re.DOTALL,
)
_ARCHIVE = re.compile(rb"\x1f\x8b|BZh[1-9]1AY|\xfd7zXZ|\xd0\xcf\x11\xe0")
_FILE_NAME = re.compile(
    r"\.(jsonl?|txt|sd[kmx]|ss|[ct]sv|xlsx|xml|opensudoku|html?|md|png|jpe?g|pdf)\Z", re.IGNORECASE
)
_INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\ufe0f\x1a"
_TYPOGRAPHY = str.maketrans("‐‑‒–—−“”‘’", "------\"\"''", _INVISIBLE) | {ord("≠"): "!="}
_SURROGATE = re.compile("[\ud800-\udfff]")  # A command line may hold one.
_SNIFFED_BYTES = 16


class Line(NamedTuple):
    number: int
    raw: str
    """The line as saved, without its line break. Titles and JSON are read from this."""

    @property
    def text(self) -> str:
        """The line in plain characters, without white space around it."""
        return plain(self.raw).strip()


class SheetStart(Line):
    """No line of text: a workbook's sheet starts at its number. It holds any warning about that."""


class LineError(InputError):
    """A fault on one particular line of a puzzle that takes up several."""

    def __init__(self, message: str, line: Line) -> None:
        super().__init__(message)
        self.line_number = line.number


class Lines:
    """A stream of lines. A reader that has taken too many puts them back for the next.

    The stream ends with an error once one puzzle has used up its allowance of characters, so no
    reader needs a size check of its own.
    """

    __slots__ = ("_allowance", "_returned", "_spent", "_stream", "warnings")

    def __init__(self, stream: Iterator[Line]) -> None:
        self._stream = stream
        self._returned: list[Line] = []
        self.warnings: list[str] = []
        self.allow()

    def warn(self, line: Line, message: str) -> None:
        """For the puzzle that the line stands with. A few tell as much as many would."""
        self.warnings += [f"line {line.number}: {message}"] * (len(self.warnings) < 5)

    def allow(self, allowance: int = MAX_PUZZLE_BYTES) -> None:
        """Start counting afresh, for the next puzzle."""
        self._allowance, self._spent = allowance, 0

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> Line:
        if self._returned:
            return self._returned.pop()
        if self._spent > self._allowance:
            self.stop()
            raise too_large(self._allowance)
        line = next(self._stream)
        self._spent += len(line.raw) + 1
        return line

    def stop(self) -> None:
        """End the stream here, because the rest of it could not be told from a puzzle's remains."""
        self._stream, self._spent, self._returned = iter(()), 0, []

    def put_back(self, *lines: Line) -> None:
        self._returned.extend(reversed(lines))

    def next_filled(self) -> Line | None:
        """Take the next line that is not blank."""
        return next((line for line in self if line.text), None)

    def adjoining(self) -> Line:
        """Show the very next line without taking it. Past the end, it is a blank one."""
        line = next(self, None)
        if line:
            self.put_back(line)
        return line or Line(0, "")

    def peek(self) -> Line | None:
        """Drop blank lines, and show the next line without taking it."""
        line = self.next_filled()
        if line:
            self.put_back(line)
        return line


def plain(text: str) -> str:
    """The text with what word processors and East Asian keyboards put in turned into ASCII."""
    if text.isascii():
        return text.replace("\x1a", "")
    import unicodedata

    return unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))


def too_large(limit: int = MAX_PUZZLE_BYTES) -> InputError:
    return InputError(f"too large: the limit is {limit / 1_000_000:g} MB")


def is_literal(source: Source) -> bool:
    """Whether the source is itself the text to read, and not the name of a file."""
    if not isinstance(source, str) or source == "-" or os.path.exists(source):  # noqa: PTH110
        return False
    return any(mark in source for mark in ("\n", "://", "?", "{")) or not _FILE_NAME.search(source)


def name_of(source: Source) -> str:
    """What to call a file, or standard input, in a message."""
    name = os.fspath(source)
    if source == "-":
        return "standard input"
    return name if name.isprintable() and 0 < len(name) <= 300 else quoted(name, 80)


def literal_lines(text: str) -> Iterator[Line]:
    return _numbered(io.StringIO(text, newline=None), MAX_TRACE_BYTES)


def saved_lines(content: bytes) -> Iterator[Line]:
    """The lines of a file that is held in memory."""
    try:
        yield from _decoded(io.BufferedReader(io.BytesIO(content)), MAX_TRACE_BYTES)
    except UnicodeError as error:
        raise InputError(_why_unreadable("", error)) from None


def file_lines(source: Source, limit: int = MAX_TRACE_BYTES) -> Iterator[Line]:
    """The lines of a file or of standard input, none longer than `limit`, as they arrive."""
    try:
        if source != "-":
            with open(source, "rb") as file:  # noqa: PTH123
                yield from _decoded(file, limit)
        elif hasattr(getattr(sys.stdin, "buffer", None), "peek"):
            yield from _decoded(sys.stdin.buffer, limit)  # type: ignore[arg-type]
        elif sys.stdin is not None:
            yield from _numbered(sys.stdin, limit)  # type: ignore[arg-type]
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(_why_unreadable(source, error)) from None


def read_text(source: Source, limit: int = MAX_PUZZLE_BYTES) -> str:
    """A small text file, or standard input, in plain characters with `\\n` after each line."""
    parts, size = [], 0
    try:
        for line in file_lines(source, limit):
            size += len(line.raw) + 1
            if size > limit:
                raise too_large(limit)
            parts.append(plain(line.raw) + "\n")
    except InputError as error:
        raise error.at(name_of(source)) from None
    return "".join(parts)


def _why_unreadable(source: Source, error: Exception) -> str:
    if isinstance(error, UnicodeError):
        return "the text is damaged: it starts as UTF-16 or UTF-32 but does not go on so"
    if isinstance(error, FileNotFoundError | NotADirectoryError | ValueError):
        return "no such file"
    if os.path.isdir(source):  # noqa: PTH112
        return "this is a folder; name the files in it"
    return f"cannot be read: {getattr(error, 'strerror', None) or error}"


def _decoded(stream: io.BufferedReader, limit: int) -> Iterator[Line]:
    head = stream.peek(_SNIFFED_BYTES)[:_SNIFFED_BYTES]
    if head.startswith(b"PK\x03\x04"):
        yield from _sheet_lines(stream.read(MAX_TRACE_BYTES + 1))
        return
    encoding = detect_encoding(head)
    if _PICTURE.match(head):
        raise InputError(f"this is an image or a PDF, and {PICTURE_ADVICE}")
    if _ARCHIVE.match(head):
        raise InputError("this is an archive or an .xls file; unpack it, or save the sheet as CSV")
    if "\0" in head.decode(encoding, "ignore"):
        raise InputError("this is not a text file")
    text = io.TextIOWrapper(stream, encoding, "deduce.windows")
    try:
        yield from _numbered(text, limit)
    finally:
        if not stream.closed:
            text.detach()  # or standard input would be closed with it


def _sheet_lines(content: bytes) -> Iterator[Line]:
    """A workbook's sheets, with a blank line after each."""
    from deduce.formats.workbook import sheets_of

    last = 0
    for text, unread in sheets_of(content):
        doubt = f"{unread} are not read; if they mean something, this is not the whole puzzle"
        yield SheetStart(last + 1, doubt if unread else "")
        for line in literal_lines(f"{text}\n"):
            yield Line(last := last + 1, line.raw)


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are Windows-1252, which is what Excel saves."""
    if not isinstance(error, UnicodeDecodeError) or error.encoding != "utf-8":
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("deduce.windows", _as_windows)


def _numbered(stream: io.TextIOBase, limit: int) -> Iterator[Line]:
    for number, line in enumerate(iter(lambda: stream.readline(limit + 2), ""), 1):
        raw = line.rstrip("\r\n")
        if len(raw) > limit:
            raise too_large(limit)
        yield Line(number, raw if raw.isascii() else _SURROGATE.sub("\ufffd", raw.lstrip("\ufeff")))
