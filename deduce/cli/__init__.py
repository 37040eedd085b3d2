"""The command line. Each command is a module with `EXAMPLES`, `add_arguments` and `run`."""

import atexit
import gc
import signal
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Collection, Sequence
from importlib import import_module
from typing import Any, NoReturn

from deduce import __version__, plugins
from deduce.batch import collect_seldom
from deduce.cli.output import (
    BAD_INPUT,
    INTERRUPTED,
    OK,
    PIPE_CLOSED,
    abandon_unwritten,
    choose_format,
    complain,
    tolerate_any_console,
    writing_to,
)
from deduce.core.errors import InputError

COMMANDS = {
    "app": "play, ask and learn in a browser",
    "solve": "explain a puzzle step by step",
    "hint": "give the next move from your own position",
    "moves": "list every move on offer in your position",
    "rate": "say how hard puzzles are, and why",
    "check": "prove every step of saved traces again",
    "replay": "step through a saved trace",
    "techniques": "list the techniques",
    "teach": "give a lesson on a technique, or a genre's course",
    "convert": "write puzzles as JSON, text or links",
    "generate": "make puzzles to order",
    "audit": "find the flaws of a draft",
    "book": "set puzzles as a graded booklet, in HTML or PDF",
    "draw": "draw a puzzle, its solution or a step, as SVG, PNG or PDF",
    "round": "solve and score a competition round",
    "completion": "print a shell's completion script",
}
EXAMPLES = """
deduce app
deduce solve --example masyu
deduce rate puzzles.sdm
deduce solve --help
"""
_OPTIONAL_VALUES = {"--sort": ["score", "tier", "grade"], "--pictures": ["svg", "png"]}


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[:300]} (see {self.prog} --help)")

    def _print_message(self, message: str, file: Any = None) -> None:
        """Unlike argparse's own, this does not pass over a failure to write the help."""
        print(message, end="", file=file, flush=True)


def parser_for(wanted: Collection[str]) -> ArgumentParser:
    """Only the wanted commands are imported and given their options, to keep start-up quick."""
    parser = Parser(
        prog="deduce",
        description="Solves logic puzzles the way an expert does, and explains every step.",
        epilog=_examples(EXAMPLES),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"deduce {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, summary in COMMANDS.items():
        if name in wanted:
            from deduce.cli.arguments import add_file

            module = import_module(f"{__name__}.{name}")
            command = commands.add_parser(name, help=summary, description=module.__doc__)
            command.formatter_class = RawDescriptionHelpFormatter
            command.epilog = _examples(module.EXAMPLES)
            command.set_defaults(run=module.run)
            module.add_arguments(command)
            adds = "add the genres and techniques of this Python file"
            add_file(command, "--plugin", action="append", metavar="FILE", help=adds)
        elif not wanted:
            commands.add_parser(name, help=summary)
    return parser


def _examples(lines: str) -> str:
    return "examples:" + lines.rstrip().replace("\n", "\n  ")


def main(arguments: Sequence[str] | None = None) -> int:
    tolerate_any_console()
    if arguments is None:
        arguments = sys.argv[1:]
        collect_seldom()
        atexit.register(gc.freeze)  # or a tenth of a short run goes on a last search for cycles
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        # A closed terminal is tidied up after too, unless `nohup` has asked to ignore it.
        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
            signal.signal(signal.SIGHUP, signal.default_int_handler)
    try:
        with writing_to("standard output"):
            status = _run(list(map(_protected, arguments, [*arguments[1:], ""])))
            sys.stdout.flush()
    except InputError as error:
        complain(error)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except Exception as error:
        if not (fault := plugins.fault_in(error)):
            raise
        complain(fault)
        return BAD_INPUT
    finally:
        abandon_unwritten()
    return status


def _run(arguments: list[str]) -> int:
    if arguments[:1] == ["--plugin"] and (at := _command_at(arguments)):
        arguments.insert(0, arguments.pop(at))
    parser = parser_for(COMMANDS.keys() & arguments[:1])
    options, extra = parser.parse_known_args(arguments)
    if "run" not in options:
        parser.parse_args(arguments)
        parser.print_help()
        return OK
    # argparse takes only the first run of inputs, but people put options between them.
    unknown = [each for each in extra if each.startswith("-") or "inputs" not in options]
    if unknown:
        parser.prog += f" {arguments[0]}"
        parser.error(f"unrecognised argument {unknown[0]}")
    if extra:
        options.inputs += extra
    choose_format(options)
    plugins.load_installed()
    for file in options.plugin or ():
        plugins.load_plugin(file)
    status: int = options.run(options)
    return status


def _command_at(arguments: Sequence[str]) -> int:
    return next((at for at in range(2, len(arguments), 2) if arguments[at] in COMMANDS), 0)


def _protected(argument: str, following: str) -> str:
    """Keep an input from being taken for an option (a line of dashes), or for an option's value."""
    if argument == "--boards" and not (following.isalpha() and len(following) < 6):
        return "--boards=all"
    if following not in (values := _OPTIONAL_VALUES.get(argument, [following])):
        return f"{argument}={values[0]}"
    is_line = len(argument) >= 16 and not argument[:16].strip("-0123456789ABCDEFGHIJKLMNOP")
    return f" {argument}" if is_line and argument.startswith("-") else argument
