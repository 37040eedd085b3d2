"""Play, ask and learn in a browser; or write the same app as a static site."""

import os
import shutil
import webbrowser
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path
from threading import Thread

from deduce.app.server import Server
from deduce.app.site import Files, page_files, site_files
from deduce.app.table import table_of
from deduce.cli import arguments
from deduce.cli.output import OK, writing_to
from deduce.core.errors import InputError

EXAMPLES = """
deduce app
deduce app puzzle.txt
deduce app --export site --pyodide node_modules/pyodide
"""
USUAL_PORT = 8642  # A browser keeps saved games by port, so it is the same each time.


def add_arguments(parser: ArgumentParser) -> None:
    arguments.add_inputs(parser)
    port = f"listen here; 0 is any free port (by default, {USUAL_PORT})"
    parser.add_argument("--port", type=arguments.whole_number(0, 65_535), metavar="N", help=port)
    parser.add_argument("--no-open", action="store_true", help="do not start a browser")
    site = "write a static site, whose engine runs in the visitor's browser"
    arguments.add_file(parser, "--export", metavar="DIR", help=site)
    copy = "put this copy of Pyodide in the site, which then needs no network"
    arguments.add_file(parser, "--pyodide", metavar="DIR", help=copy)


def run(options: Namespace) -> int:
    first = table_of(arguments.only_puzzle(options)) if options.inputs or options.example else None
    if options.export:
        pyodide = Path(options.pyodide) if options.pyodide else None
        _export(Path(options.export), site_files(first, pyodide))
        print(f"Wrote the site to {options.export}. Any static web host can serve it.")
        return OK
    if options.pyodide:
        raise InputError("--pyodide goes with --export")
    with _listening(options.port, page_files(first)) as server, suppress(KeyboardInterrupt):
        print(f"The app is at {server.address} (Ctrl-C stops it).", flush=True)
        if not options.no_open:  # A text browser would not return until it was closed.
            Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()
    return OK


def _listening(port: int | None, files: Files) -> Server:
    for each in [port] if port is not None else [*range(USUAL_PORT, USUAL_PORT + 10), 0]:
        try:
            return Server(each, files)
        except OSError as error:
            cause = error.strerror
    raise InputError(f"--port {port}: {cause}")


def _export(folder: Path, files: Files) -> None:
    """The files are all written before any takes its place."""
    with writing_to(folder):
        is_ours = (folder / "start.json").is_file() and (folder / "engine.zip").is_file()
        for name in (name for name in files if not is_ours and (folder / name).exists()):
            cause = "deduce did not write this file, and the site would replace it"
            raise InputError(f"{folder / name}: {cause}; move it, or name another folder")
        draft = folder / f".{os.getpid()}.part"
        try:
            for name, content in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(content)
            for name in files:
                (folder / name).parent.mkdir(exist_ok=True)
                (draft / name).replace(folder / name)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
