"""The app's files: those that a server hands out, and the static site that needs no server."""

import io
import json
import pickle
import sys
import zipfile
from collections.abc import Iterator
from hashlib import blake2b
from importlib import metadata
from pathlib import Path

import deduce
from deduce.app import shelf
from deduce.app.service import answer
from deduce.core.errors import InputError
from deduce.core.puzzle import Json
from deduce.plugins import Luggage, imported_modules
from deduce.render.html import BOARD_STYLES
from deduce.render.svg import asset

PYODIDE_VERSION = "314.0.8"  # as in package.json
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
# What the engine imports. The other dependencies are the terminal's.
_LIBRARIES = ("defusedxml", "future", "lzstring", "networkx")
_WEB = Path(__file__).parent / "web"
_SHARED = (*BOARD_STYLES, "common.css", "board.js", "film.js")

Files = dict[str, bytes]


def page_files(first: Json | None, **settings: object) -> Files:
    """`first` is the table that the app opens on. The page reads the settings from `start.json`."""
    files = {path.name: path.read_bytes() for path in _WEB.iterdir() if path.suffix != ".ts"}
    files |= {name: asset(name).encode() for name in _SHARED}
    start = shelf.genres() | {"first": first, "version": deduce.__version__} | settings
    return files | {"start.json": json.dumps(start).encode()}


def site_files(first: Json | None, pyodide: Path | None) -> Files:
    """Examples and courses are answered beforehand, so that they open before the engine has."""
    files = {f"pyodide/{name}": _read(pyodide, name) for name in _PYODIDE_FILES if pyodide}
    for genre in (genre["id"] for genre in shelf.genres()["genres"]):
        for job in ("example", "course"):
            request = json.dumps({"do": job, "genre": genre})
            files[f"ready/{job}-{genre}.json"] = answer(request).encode()
    files["engine.zip"] = engine = _zipped(dict(_engine()))
    return files | page_files(
        first,
        pyodide="pyodide/" if pyodide else PYODIDE_CDN,
        build=blake2b(engine, digest_size=6).hexdigest(),
        ready=[name for name in files if name.startswith("ready/")],
    )


def _read(folder: Path, name: str) -> bytes:
    try:
        return (folder / name).read_bytes()
    except OSError as error:
        wanted = f"--pyodide takes the folder of npm's package pyodide {PYODIDE_VERSION}"
        raise InputError(f"{folder / name}: {error.strerror}; {wanted}") from None


def _engine() -> Iterator[tuple[str, bytes]]:
    package = Path(deduce.__file__).parent
    yield from _tree(package, "deduce")
    for name in _LIBRARIES:
        for file in metadata.files(name) or ():
            is_licence = file.name.upper().startswith(("LICENSE", "METADATA"))
            if (is_licence or file.suffix == ".py") and not {"tests", ".."} & set(file.parts):
                yield file.as_posix(), file.read_binary()
    for top in {name.partition(".")[0] for name in imported_modules()}:
        path = Path(sys.modules[top].__file__ or "")
        is_package = path.name == "__init__.py"
        yield from _tree(path.parent, top) if is_package else [(path.name, path.read_bytes())]
    yield "plugins.pickle", pickle.dumps(Luggage())


def _tree(folder: Path, name: str) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            yield f"{name}/{path.relative_to(folder).as_posix()}", path.read_bytes()


def _zipped(files: Files) -> bytes:
    """Undated, so that the same engine makes the same archive."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
