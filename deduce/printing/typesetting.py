"""PDF and PNG, through Typst, which brings its own fonts."""

import json
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from deduce.core.errors import InputError, quoted
from deduce.core.puzzle import Json


def check_format(format: str, known: Sequence[str]) -> None:
    if format not in known:
        raise InputError(f"the format is one of {', '.join(known)}, not {quoted(format)}")
    check_installed(format)


def check_installed(format: str) -> None:
    if format in ("pdf", "png") and not find_spec("typst"):
        raise InputError(
            f'{format.upper()} needs the extra "print": run pip install typst, '
            'or in a clone pip install ".[print]"'
        )


def typeset(template: str, data: Json, format: Literal["pdf", "png"], dpi: float = 96) -> bytes:
    """A template reads the data as JSON, so a title is never taken for markup."""
    check_installed(format)
    import typst

    source = Path(__file__).with_name(f"{template}.typ").read_bytes()
    inputs = {"data": json.dumps(data, ensure_ascii=False)}
    return typst.compile(source, format=format, ppi=dpi, sys_inputs=inputs)
