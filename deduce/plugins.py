"""Finding and running plug-ins, and taking them along to worker processes.

A plug-in is a module that calls `deduce.extend`. This file knows nothing of what it adds.
"""

import os
import sys
from _thread import RLock
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any
from zlib import crc32

from deduce.core.cache import forget_catalogue
from deduce.core.errors import InputError

GROUP = "deduce.plugins"

Script = tuple[str, bytes]  # a file's path and its source

# Every module that has added something; with its script, unless it is imported by its name.
_modules: dict[str, Script | None] = {}
_undo: list[Callable[[], object]] = []
_lock = RLock()
_searched = False


def added(module: str, undo: Callable[[], object]) -> None:
    """Note something that a module has added, and how to take it out again."""
    if module not in _modules:
        _modules[module] = None
        _undo.append(lambda: _modules.pop(module))
    _undo.append(undo)
    forget_catalogue()


def roll_back(kept: int = 0) -> None:
    """Take out all but the first so many of the things that have been added."""
    while len(_undo) > kept:
        _undo.pop()()
    forget_catalogue()


def imported_modules() -> list[str]:
    """The plug-ins that `Luggage` does not carry, since they are imported by their names."""
    return [name for name, script in _modules.items() if not script]


def load_installed() -> None:
    """Import what the entry points name, the first time that this is called."""
    global _searched
    with _lock:
        if _searched:
            return
        _searched = True  # A plug-in may call the API, which comes back here.
        try:
            if _any_installed():
                from importlib.metadata import entry_points

                for entry in sorted(entry_points(group=GROUP), key=lambda entry: entry.name):
                    package = entry.dist.name if entry.dist else entry.name
                    with _loading(f"plug-in {entry.value} of the installed package {package}"):
                        entry.load()
        except BaseException:
            _searched = False
            raise


def _any_installed() -> bool:
    """A quick first look, since importing `importlib.metadata` would slow every start."""
    for folder in sys.path:
        with suppress(OSError):
            for name in os.listdir(folder or "."):  # noqa: PTH208
                if name.endswith((".dist-info", ".egg-info")):
                    path = os.path.join(folder, name, "entry_points.txt")  # noqa: PTH118
                    with suppress(OSError), open(path, "rb") as file:  # noqa: PTH123
                        if GROUP.encode() in file.read():
                            return True
    return False


def load_plugin(name: str | os.PathLike[str]) -> None:
    """Run a plug-in's file, unless it has been run already. Raises InputError."""
    load_installed()
    try:
        path = Path(name).resolve()
        source = path.read_bytes()
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"plug-in {name}: cannot be read: {cause}") from None
    with _lock:
        if str(path) not in map(_file_of, _modules):
            module = f"deduce_plugin_{crc32(bytes(path)):08x}"
            _run(module, (str(path), source), f"plug-in {name}")


def _run(name: str, script: Script, place: str) -> None:
    with _loading(place, script[0]):
        module = sys.modules[name] = ModuleType(name)
        module.__file__, _modules[name] = script[0], script
        _undo.append(lambda: (_modules.pop(name), sys.modules.pop(name)))
        before = len(_undo)
        exec(compile(script[1], script[0], "exec"), vars(module))
        if len(_undo) == before:
            raise InputError("it adds no genre and no technique; see deduce.extend")


@contextmanager
def _loading(place: str, file: str | None = None) -> Iterator[None]:
    """A plug-in that fails leaves nothing behind, so that it can be mended and loaded again."""
    kept = len(_undo)
    try:
        yield
    except (Exception, SystemExit) as error:
        roll_back(kept)
        frames = [(path, line) for path, line in _frames(error) if not _is_ours(path)]
        if isinstance(error, SyntaxError):
            frames.append((error.filename or "", error.lineno or 1))
        if own := [frame for frame in frames if frame[0] == file]:
            place += f", line {own[-1][1]}"
        elif frames and not file:
            place += ", {}, line {}".format(*frames[-1])
        raise InputError(f"{place}: {_cause(error)}") from error


def fault_in(error: BaseException) -> str | None:
    """The place and cause of an error that has come through a plug-in's code."""
    files = set(map(_file_of, _modules))
    own = [frame for frame in _frames(error) if frame[0] in files]
    return f"plug-in {own[-1][0]}, line {own[-1][1]}: {_cause(error)}" if own else None


def _frames(error: BaseException) -> list[tuple[str, int]]:
    from traceback import walk_tb

    return [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]


def _is_ours(path: str) -> bool:
    """Whether a frame is deduce's own, or part of the machinery of importing."""
    ours = path.startswith(str(Path(__file__).parent) + os.sep)
    return ours or "importlib" in path or "contextlib" in path


def _cause(error: BaseException) -> str:
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    return text if isinstance(error, InputError) else f"{type(error).__name__}: {text:.300}"


def _file_of(module: str) -> str | None:
    return getattr(sys.modules.get(module), "__file__", None)


class Luggage:
    """This process's plug-ins. Unpickling it loads them, so it goes before whatever needs them.

    A file travels as its source, since a worker on another machine may not have it.
    """

    def __init__(self, fault: InputError | None = None) -> None:
        self.fault = fault

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, (dict(_modules),)


def _unpack(modules: dict[str, Script | None]) -> Luggage:
    try:
        load_installed()
        with _lock:
            for name, script in modules.items():
                if script and name not in _modules:
                    _run(name, script, f"plug-in {script[0]}, in a worker")
                elif not script:
                    with _loading(f"plug-in {name}, in a worker"):
                        import_module(name)
    except InputError as error:
        return Luggage(error)
    return Luggage()
