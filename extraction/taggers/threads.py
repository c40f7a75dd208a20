"""Shares batches out among the cores.

The matrices here are too small to split: on a busy machine, threads that share one mostly wait.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import TypeVar

from threadpoolctl import threadpool_limits

from extraction.progress import Progress

B = TypeVar("B")
K = TypeVar("K")
V = TypeVar("V")
_MOST_THREADS = 8


def unsplit_matrices() -> AbstractContextManager:
    """Within this, numpy multiplies matrices on the thread that asks."""
    return threadpool_limits(1, "blas")


def in_threads(
    work: Callable[[B], Mapping[K, V]], batches: Sequence[B], progress: Progress, step: str
) -> dict[K, V]:
    """Gives what the work makes of all the batches. If the listener raises, no more is begun."""
    results: dict[K, V] = {}
    with unsplit_matrices():
        pool = ThreadPoolExecutor(_threads())
        try:
            futures = [pool.submit(work, batch) for batch in batches]
            for done, future in enumerate(futures):
                progress(step, done / len(batches))
                results.update(future.result())
        finally:
            pool.shutdown(cancel_futures=True)
    return results


def _threads() -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "")
    if asked.isdecimal():
        return max(1, int(asked))
    return min(_MOST_THREADS, os.cpu_count() or 1)
