import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice

import pytest
from kit import CLASSIC, SMALL, run

import deduce
from deduce.batch import JobError, in_order
from deduce.cli.workers import LocalPool


def fragile(number):
    if number == 7:
        os._exit(1)
    return 10 // (number - 3)


def test_an_item_that_fails_or_kills_its_worker_costs_one_result():
    with LocalPool(2) as pool:
        results = dict(in_order(fragile, range(40), pool))
    assert list(results) == list(range(40))
    assert [n for n, result in results.items() if isinstance(result, JobError)] == [3, 7]
    assert results[8] == 2


def test_an_endless_stream_is_read_only_a_little_ahead():
    source = count()
    with ThreadPoolExecutor(2) as pool:
        assert [result for _, result in islice(in_order(abs, source, pool), 5)] == [0, 1, 2, 3, 4]
    assert next(source) < 200


def test_workers_may_be_spawned():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        first, bad, last = deduce.solve_all([CLASSIC, {"genre": "x"}, SMALL], executor=pool)
    assert first == deduce.solve(CLASSIC)
    assert isinstance(bad, deduce.InputError)
    assert last == deduce.solve(SMALL)


def test_threads_give_the_same_ratings():
    puzzles = [CLASSIC, CLASSIC[::-1]] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(deduce.rate_all(puzzles, executor=pool)) == list(deduce.rate_all(puzzles))


def test_a_cluster_survives_a_killed_worker(capsys, tmp_path):
    distributed = pytest.importorskip("distributed")
    settings = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=2, **settings) as cluster,
        distributed.Client(cluster) as client,
    ):
        victim = next(iter(client.run(os.getpid).values()))
        ratings = deduce.rate_all([CLASSIC] * 80, executor=client.get_executor(pure=False))
        first = next(ratings)
        os.kill(victim, signal.SIGTERM)
        assert list(ratings) == [first] * 79
        address = cluster.scheduler_address
        result = run(capsys, "rate", CLASSIC, CLASSIC, "--format", "json", "--scheduler", address)
    assert [line["score"] for line in result.lines] == [first.score] * 2


@pytest.mark.skipif(os.name != "posix", reason="process groups")
def test_an_interrupt_is_silent_and_leaves_no_process(tmp_path):
    bank = tmp_path / "bank.sdm"
    bank.write_text(f"{CLASSIC}\n" * 50_000)
    command = [sys.executable, "-m", "deduce", "rate", bank, "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate()[1] == b""
    assert process.returncode == 130
    # Where Python starts workers from a fork server, that ends a moment after its parent.
    with pytest.raises(ProcessLookupError):
        for _ in range(100):
            os.killpg(process.pid, 0)
            time.sleep(0.1)


def test_a_bank_may_be_named_by_its_path(tmp_path):
    (bank := tmp_path / "bank.sdm").write_text(f"{CLASSIC}\n{CLASSIC}\n")
    assert list(deduce.rate_all(str(bank))) == [deduce.rate(CLASSIC)] * 2
