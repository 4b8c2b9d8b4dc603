"""Running fits side by side without letting the number of cores change a result."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import Any, TypeVar

import psutil
from threadpoolctl import ThreadpoolController

A = TypeVar("A")
R = TypeVar("R")


def cores() -> int:
    """How many cores this process may use: `TOPICLAB_WORKERS`, or all that it is allowed."""
    if (chosen := os.environ.get("TOPICLAB_WORKERS", "")).isdecimal():
        return max(1, int(chosen))
    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1


@cache
def _controller() -> ThreadpoolController:
    import sklearn.cluster  # noqa: F401  A controller sees only the libraries already loaded.

    return ThreadpoolController()


def hold_to_one_thread() -> AbstractContextManager[Any]:
    """BLAS and OpenMP: with more, they add in an order that varies."""
    return _controller().limit(limits=1)


@contextmanager
def single_threaded() -> Iterator[None]:
    """What every fit runs in."""
    with hold_to_one_thread(), warnings.catch_warnings():
        # A start with fewer distinct clusters than K is still a start.
        warnings.filterwarnings("ignore", "Number of distinct clusters")
        yield


def in_parallel(work: Callable[[A], R], items: Iterable[A], workers: int) -> Iterator[R]:
    """The results of `work` on each item, as they finish."""
    # The BLAS limit is the process's, and OpenMP's is each thread's own.
    with single_threaded():
        pool = ThreadPoolExecutor(workers, initializer=hold_to_one_thread)
        try:
            for future in as_completed([pool.submit(work, item) for item in items]):
                yield future.result()
        finally:
            pool.shutdown(cancel_futures=True)
