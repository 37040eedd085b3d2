"""Record what this release promises, in tests/released. Run it once, when the version is set.

    python -m tools.save_release

A file that is there already is left as it is. If the app's saved state has changed, also add a
`VERSION-app.json`: for a few games, the browser's storage, the shared address and the marks.
"""

import gzip
import io
import json
from argparse import _SubParsersAction
from contextlib import redirect_stdout
from inspect import isfunction, signature
from pathlib import Path

import deduce
from deduce import cli
from deduce.genres.catalogue import offered

FOLDER = Path(__file__).parent.parent / "tests" / "released"


def printed(*arguments: str) -> str:
    with redirect_stdout(out := io.StringIO()):
        cli.main(arguments)
    return out.getvalue()


def surface() -> dict[str, list[str]]:
    """Each public name with its parameters, and each command with its flags and their choices."""
    public = {name: getattr(deduce, name) for name in deduce.__all__}
    found = {
        name: [
            f"{it.name}={it.default!r}" if it.default is not it.empty else it.name
            for it in (signature(thing).parameters.values() if isfunction(thing) else ())
        ]
        for name, thing in public.items()
    }
    actions = cli.parser_for(cli.COMMANDS)._actions
    commands = next(it for it in actions if isinstance(it, _SubParsersAction))
    for name, parser in commands.choices.items():
        found[f"deduce {name}"] = [
            f"{flag} {choice}".strip()
            for action in parser._actions
            for flag in action.option_strings
            for choice in action.choices or [""]
        ]
    return found


def main() -> None:
    techniques = [*map(json.loads, printed("techniques", "--format", "json").splitlines())]
    kinds = offered()
    puzzles = [
        {to: printed("convert", "--example", kind, "--to", to) for to in ("text", "json")}
        for kind in kinds
    ]
    traces = "".join(printed("solve", "--example", kind, "--format", "json") for kind in kinds)
    files = {
        "-techniques.txt": "".join(f"{it['id']}\n" for it in techniques).encode(),
        "-surface.json": f"{json.dumps(surface(), indent=0)}\n".encode(),
        "-typed.json": f"{json.dumps(puzzles, indent=0)}\n".encode(),
        ".jsonl.gz": gzip.compress(traces.encode(), mtime=0),
    }
    for ending, data in files.items():
        if not (path := FOLDER / f"{deduce.__version__}{ending}").exists():
            path.write_bytes(data)


if __name__ == "__main__":
    main()
