"""Counts that are spread over an executor, or kept in a file."""

from __future__ import annotations

from collections.abc import Mapping
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from os import PathLike
from typing import Protocol

from . import _native
from ._errors import InvalidInput, QuadrilleError, Stopped
from ._search import Subject

DEFAULT_SHARDS = 32
# The most work that a crash loses; the same as on the command line.
SAVE_SECONDS = 60.0
# How often a shard is started in all, if its worker keeps failing.
ATTEMPTS = 3
# On some systems, Ctrl-C cannot end a wait that has no time limit.
WAIT_SECONDS = 0.1


class Countable(Protocol):
    """A puzzle or a problem. Unlike the native object within, it pickles."""

    @property
    def _subject(self) -> Subject: ...


def count(
    countable: Countable,
    options: Mapping[str, object],
    executor: Executor | None,
    shards: int | None,
    checkpoint: str | PathLike[str] | None,
) -> int:
    if executor is None and shards is not None:
        raise InvalidInput("shards are for an executor")
    if executor is None and checkpoint is None:
        return _native.count(countable._subject, options)
    if options.get("solution limit") is not None or (
        executor is not None and checkpoint is not None
    ):
        raise InvalidInput("a count takes only one of limit, executor and checkpoint")
    if executor is None:
        result = _native.count_shard(countable._subject, (1, 1), checkpoint, SAVE_SECONDS, options)
        return _native.merge([result])
    if shards is not None and not 1 <= shards < 2**32:
        raise InvalidInput(f"shards must be a whole number from 1, not {shards}")
    # An executor has a worker for each core already.
    on_worker = {**options, "threads": options.get("threads") or 1}
    return _spread(countable, on_worker, executor, shards or DEFAULT_SHARDS)


def count_shard(countable: Countable, shard: tuple[int, int], options: Mapping[str, object]) -> str:
    return _native.count_shard(countable._subject, shard, None, SAVE_SECONDS, options)


def _spread(
    countable: Countable, options: Mapping[str, object], executor: Executor, shards: int
) -> int:
    running: dict[Future[str], tuple[int, int]] = {}
    results: list[str] = []
    stops: list[Stopped] = []

    def start(number: int, attempt: int) -> None:
        future = executor.submit(count_shard, countable, (number, shards), options)
        running[future] = (number, attempt)

    try:
        for number in range(1, shards + 1):
            start(number, 1)
        while running:
            for future in wait(running, WAIT_SECONDS, FIRST_COMPLETED).done:
                number, attempt = running.pop(future)
                try:
                    results.append(future.result())
                except Stopped as stop:
                    stops.append(stop)
                except (QuadrilleError, TypeError, BrokenExecutor):
                    raise
                except Exception:
                    if attempt == ATTEMPTS:
                        raise
                    start(number, attempt + 1)
    finally:
        for future in running:
            future.cancel()
    if stops:
        in_finished_shards = sum(map(_native.shard_count, results))
        in_stopped_shards = sum(stopped.lower_bound or 0 for stopped in stops)
        known = in_finished_shards + in_stopped_shards
        raise Stopped(f"{stops[0].reason}, in {len(stops)} of {shards} shards", known)
    return _native.merge(results)
