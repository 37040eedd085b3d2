"""Where results and messages go."""

import codecs
import io
import os
import stat
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from deduce.core.errors import InputError

OK, UNWELCOME, BAD_INPUT = 0, 1, 2
INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE
_ENDINGS = {
    **{name: name for name in ("html", "json", "csv", "svg", "png", "pdf", "markdown")},
    "htm": "html",
    "jsonl": "json",
    "ndjson": "json",
    "md": "markdown",
    "txt": "text",
    "sdm": "line",
}
_PICTURES = ("svg", "png", "pdf")


def tolerate_any_console() -> None:
    """Where a console lacks a character, write its nearest plain one, or else a question mark."""
    codecs.register_error("deduce.plain", _stand_ins)
    if sys.stdout is None:  # It was closed: writing to it must fail as it does to a full disk.
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="deduce.plain")


def _stand_ins(error: UnicodeError) -> tuple[str, int]:
    from deduce.render.glyphs import ASCII

    if not isinstance(error, UnicodeEncodeError):
        raise error
    plain = error.object[error.start : error.end].translate(ASCII)
    return plain.encode("ascii", "replace").decode(), error.end


def complain(message: object) -> None:
    """One line on standard error, with nothing in it that a terminal would obey."""
    line = "".join(char if char.isprintable() else " " for char in str(message))
    with suppress(OSError):  # There is nowhere left to say so, and the exit status still tells.
        print(f"deduce: {line}", file=sys.stderr)


def abandon_unwritten() -> None:
    """Python would try again on its way out, and end with a traceback and a status of its own."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def format_named_by(file: str | None) -> str | None:
    return _ENDINGS.get(Path(file or "").suffix[1:].lower())


def choose_format(options: Namespace) -> None:
    """With no --format, the output's ending says. Text never goes under a picture's name."""
    if "formats" not in options:
        return
    options.is_format_given = bool(options.format)
    named = options.format or format_named_by(options.output)
    if named not in options.formats and (named in _PICTURES or options.formats[0] in _PICTURES):
        cause = f"this command writes {', '.join(options.formats)}"
        if named or Path(options.output or "").suffix:
            raise InputError(f"{options.output}: {cause}; change the ending, or give --format")
    options.format = named if named in options.formats else options.formats[0]


def check_writable(options: Namespace) -> None:
    """Whatever would stop `write_bytes`, before any long work."""
    from deduce.printing.typesetting import check_installed

    check_installed(options.format)
    path = target_of(options.output, getattr(options, "inputs", ()))
    if not path and options.format in ("png", "pdf") and sys.stdout.isatty():
        raise InputError(f"a terminal cannot show a {options.format.upper()}; add -o FILE")


def write_bytes(data: bytes, options: Namespace) -> None:
    with opened(options.output) as out:
        if data.isascii():
            out.write(data.decode())
        else:
            out.buffer.write(data)


def target_of(name: str | None, inputs: Sequence[str]) -> Path | None:
    """The file that `-o` names, or None for standard output. Neither may be an input."""
    path = None if name is None or name == "-" else Path(name)
    if path and os.path.isdir(path):  # noqa: PTH112 (no error for a long name)
        raise InputError(f"{name}: this is a folder, so it cannot be written")
    written = _identity(path or sys.stdout)
    read = (_identity(sys.stdin if each == "-" else each) for each in inputs)
    if written and (written in read or (path and "-" in inputs and _is_piped_in(path))):
        place = name if path else "standard output"
        raise InputError(f"{place}: this is an input too; write the result to another file")
    return path


def _is_piped_in(path: Path) -> bool:
    """A pipe has no name, so its file is known by how it starts."""
    try:
        head = b"" if sys.stdin.isatty() else sys.stdin.buffer.peek()  # type: ignore[union-attr]
        with path.open("rb") as file:
            return bool(head) and file.read(len(head)) == head
    except (AttributeError, OSError, ValueError):
        return False


def _identity(file: str | Path | TextIO) -> tuple[int, int] | None:
    """What tells an ordinary file from every other, under any name or as a stream."""
    try:
        status = os.stat(file if isinstance(file, str | Path) else file.fileno())  # noqa: PTH116
    except (AttributeError, OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


@contextmanager
def writing_to(name: object) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{name}: cannot be written: {error.strerror or error}") from None


@contextmanager
def opened(name: str | None, inputs: Sequence[str] = ()) -> Iterator[TextIO]:
    """Standard output, or a file that appears whole when the block ends, and otherwise not at all.

    A block that writes nothing leaves the file as it was.
    """
    path = target_of(name, inputs)
    if not path:
        with writing_to("standard output"):
            yield sys.stdout
        return
    with writing_to(name):
        if path.exists() and not path.is_file():  # a device or a pipe, which cannot be replaced
            with path.open("w", encoding="utf-8") as out:
                yield out
            return
        path = path.resolve()
        draft = path.with_name(f".{path.name[:100]}.{os.getpid()}.part")
        try:
            with draft.open("w", encoding="utf-8", errors="replace") as out:
                yield out
            if draft.stat().st_size:
                if path.exists():
                    draft.chmod(path.stat().st_mode)
                draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
