"""Throughput and memory of the command line over a whole bank."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from time import perf_counter

import deduce
from benchmarks.peers import as_line

# Run by a process of its own, whose only child is the one to be measured.
_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def bank_rows(puzzles: Sequence[deduce.Puzzle], size: int) -> Iterator[tuple[object, ...]]:
    """Rate a tenth of a bank of Sudoku with one job and with two, then all of it."""
    with tempfile.TemporaryDirectory() as folder:
        bank = Path(folder, "bank.sdm")
        for count, jobs in ((size // 10, 1), (size // 10, 2), (size, 2)):
            lines = islice(cycle(map(as_line, puzzles)), count)
            bank.write_text("".join(f"{line}\n" for line in lines))
            command = [sys.executable, "-m", "deduce", "rate", str(bank), "--jobs", str(jobs)]
            start = perf_counter()
            peak = subprocess.check_output([sys.executable, "-c", _PEAK, *command])
            yield f"{count:,}", jobs, f"{count / (perf_counter() - start):.0f}", int(peak) // 1024
