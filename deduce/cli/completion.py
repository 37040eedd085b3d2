"""Print the script that makes a shell complete deduce's commands and options."""

from argparse import ArgumentParser, Namespace

from deduce.cli import COMMANDS, parser_for
from deduce.cli.output import OK

EXAMPLES = """
eval "$(deduce completion bash)"
deduce completion zsh > ~/.zfunc/_deduce
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "tcsh"))


def run(options: Namespace) -> int:
    import shtab

    print(shtab.complete(parser_for(COMMANDS), options.shell))
    return OK
