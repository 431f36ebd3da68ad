"""Threads, signals, forks and clusters."""

import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
from cases import EMPTY, FIVE, SOLVED, UNIQUE, queens, values
from distributed import Client, LocalCluster
from quadrille import InvalidInput, Stopped, sudoku

LONG_JOBS = {
    "count": lambda: queens(30).count(),
    "sample": lambda: queens(30).sample(),
    "list": lambda: list(queens(30).solutions()),
    "puzzle": lambda: sudoku.count("." * 256),
    "batch": lambda: sudoku.count_many(np.zeros((10_000, 256), int)),
    "canonical": lambda: sudoku.canonical_many(np.array([values(SOLVED)] * 200_000, "u1")),
    "generate": lambda: next(sudoku.generate(clues=17)),
    "executor": lambda: queens(30).count(executor=ThreadPoolExecutor(1), timeout=1),
}


@pytest.mark.parametrize("job", LONG_JOBS.values(), ids=LONG_JOBS)
def test_a_long_search_releases_the_gil_and_ends_at_ctrl_c(job):
    # These jobs would take minutes or years, and the timer needs the GIL.
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        job()
    assert sudoku.count(FIVE) == 5


@pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="it counts threads as Linux does")
def test_a_dropped_iterator_ends_its_search():
    threads = lambda: set(os.listdir("/proc/self/task"))
    before, iterator = threads(), sudoku.generate(clues=17, threads=1)
    (own,) = threads() - before
    del iterator
    while own in threads():
        time.sleep(0.01)


def in_child(iterator, results):
    grids = np.array([values(UNIQUE)] * 5000)
    results.put((int(sudoku.count_many(grids, threads=2).sum()), queens(12).count(threads=2)))
    with pytest.raises(RuntimeError, match="fork"):
        next(iterator)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_everything_works_after_a_fork():
    context, iterator = multiprocessing.get_context("fork"), sudoku.solutions(EMPTY)
    assert queens(12).count(threads=2) == 14_200
    results = context.Queue()
    child = context.Process(target=in_child, args=(iterator, results))
    child.start()
    assert results.get(timeout=60) == (5000, 14_200)
    child.join()
    assert child.exitcode == 0 and len(next(iterator)) == 81


def test_a_count_on_any_executor():
    with ThreadPoolExecutor(2) as threads:
        assert queens(9).count(executor=threads, shards=5, forbid=[(0, 0)]) == 324
        with pytest.raises(InvalidInput):
            queens(9).count(executor=threads, limit=2)
        with pytest.raises(Stopped, match="3 of 3 shards") as caught:
            queens(13).count(executor=threads, shards=3, max_nodes=5000)
        assert 0 < caught.value.lower_bound < 73_712
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes:
        assert queens(10).count(executor=processes, shards=4) == 724
        assert sudoku.count("." * 36, executor=processes, shards=3) == 28_200_960


class Flaky(ThreadPoolExecutor):
    """Loses every task whose number is a multiple of `every`."""

    def __init__(self, every):
        super().__init__(2)
        self.every, self.submitted = every, 0

    def submit(self, function, *arguments):
        self.submitted += 1
        if self.submitted % self.every == 0:
            return super().submit(os.stat, "a worker that is gone")
        return super().submit(function, *arguments)


def test_a_lost_shard_is_started_again_but_not_for_ever():
    assert queens(8).count(executor=Flaky(4), shards=6) == 92
    with pytest.raises(FileNotFoundError):
        queens(8).count(executor=Flaky(1), shards=2)


def test_a_count_on_a_dask_cluster_outlives_a_worker():
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client, ThreadPoolExecutor(1) as caller:
        processes = client.run(os.getpid)
        total = caller.submit(queens(15).count, executor=client.get_executor(), shards=16)
        while not (busy := [worker for worker, own in client.call_stack().items() if own]):
            assert not total.done()
        os.kill(processes[busy[0]], signal.SIGKILL)
        assert not total.done() and total.result(timeout=300) == 2_279_184
        assert processes[busy[0]] not in client.run(os.getpid).values()


def test_a_checkpoint_resumes(tmp_path):
    path, bounds = tmp_path / "queens.checkpoint", []
    while True:
        try:
            assert queens(12).count(checkpoint=path, max_nodes=30_000) == 14_200
            break
        except Stopped as stop:
            bounds.append(stop.lower_bound)
    assert len(bounds) > 1 and bounds == sorted(bounds)
    with pytest.raises(InvalidInput, match="another problem"):
        queens(11).count(checkpoint=path)
