"""List the techniques, easiest first."""

import json
import shutil
from argparse import ArgumentParser, Namespace
from textwrap import fill

from deduce.cli import arguments
from deduce.cli.output import OK, opened
from deduce.core.trace import TIER_NAMES
from deduce.curriculum import genres_by_technique

EXAMPLES = """
deduce techniques
deduce techniques --genre masyu --format json
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--genre", help="only those of this genre")
    arguments.add_output(parser, "text", "json")


def run(options: Namespace) -> int:
    wanted = arguments.family_of(options.genre)
    tier = 0
    with opened(options.output) as out:
        width = shutil.get_terminal_size().columns if out.isatty() else 80
        for technique, genres in genres_by_technique().items():
            if wanted and wanted not in genres:
                continue
            if options.format == "json":
                row = {"id": technique.id, "name": technique.name, "tier": technique.tier}
                row |= {"genres": genres, "summary": technique.summary}
                print(json.dumps(row | {"aliases": technique.aliases}), file=out)
                continue
            if technique.tier != tier:
                heading = f"Tier {technique.tier}, {TIER_NAMES[technique.tier]}"
                print(f"\n{heading}" if tier else heading, file=out)
                tier = technique.tier
            line = f"  {technique.id:<24} {technique.summary}"
            print(fill(line, width, subsequent_indent=" " * 27), file=out)
    return OK
