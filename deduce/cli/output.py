"""Where results and messages go."""

import codecs
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from deduce.core.errors import InputError

OK, UNWELCOME, BAD_INPUT = 0, 1, 2


def tolerate_any_console() -> None:
    """Where a console lacks a character, write its nearest plain one, or else a question mark."""
    codecs.register_error("deduce.plain", _stand_ins)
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
    print(f"deduce: {line}", file=sys.stderr)


def target_of(name: str, inputs: Sequence[str]) -> Path:
    """The file that `-o` names, unless writing it would destroy an input."""
    path = Path(name)
    if path.is_dir():
        raise InputError(f"{name}: this is a folder, so it cannot be written")
    if path.is_file() and any(os.path.isfile(each) and path.samefile(each) for each in inputs):  # noqa: PTH113 (no error for a long text)
        raise InputError(f"{name}: this is an input too; write the result to another file")
    return path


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
    if name in (None, "-"):
        with writing_to("standard output"):
            yield sys.stdout
        return
    with writing_to(name):
        path = target_of(str(name), inputs)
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
