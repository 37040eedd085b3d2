"""List the techniques, easiest first."""

import json
import shutil
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from itertools import groupby

from deduce.cli import arguments
from deduce.cli.output import OK, opened
from deduce.cli.tables import UNLIMITED, Column, table
from deduce.core.trace import TIER_NAMES
from deduce.curriculum import genres_by_technique
from deduce.rules.registry import Technique

EXAMPLES = """
deduce techniques
deduce techniques --genre masyu --format json
"""
NARROWEST = 50


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--genre", help="only those of this genre")
    arguments.add_output(parser, "text", "json")


def run(options: Namespace) -> int:
    wanted = arguments.family_of(options.genre)
    genres = genres_by_technique()
    listed = [each for each in genres if (wanted in genres[each] if wanted else genres[each])]
    with opened(options.output) as out:
        if options.format == "json":
            for technique in listed:
                row = {"id": technique.id, "name": technique.name, "tier": technique.tier}
                row |= {"genres": genres[technique], "summary": technique.summary}
                print(json.dumps(row | {"aliases": technique.aliases}), file=out)
        else:
            screen = max(shutil.get_terminal_size().columns, NARROWEST)
            print(*_tiers(listed, screen if out.isatty() else UNLIMITED), sep="\n\n", file=out)
    return OK


def _tiers(listed: Sequence[Technique], width: int) -> Iterator[str]:
    columns = Column(least=2 + max(len(each.id) for each in listed)), Column()
    for tier, group in groupby(listed, lambda each: each.tier):
        rows = ((f"  {each.id}", each.summary) for each in group)
        yield f"Tier {tier}, {TIER_NAMES[tier]}\n{table(columns, rows, width)}"
