"""Running independent fits on a Dask cluster, or else on this machine's cores."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from topiclab.errors import TopicLabError
from topiclab.models.threads import hold_to_one_thread, in_parallel

A = TypeVar("A")
R = TypeVar("R")

PATIENCE = 30
"""Seconds to wait for the scheduler, and for a worker when it has none."""


@dataclass(frozen=True)
class Workers:
    """here: how many fits this machine runs at once. scheduler: a cluster's address, if any."""

    here: int
    scheduler: str | None = None

    def run(self, work: Callable[[A], R], items: Iterable[A]) -> Iterator[R]:
        """The results of `work` on each item, as they finish."""
        if self.scheduler:
            return on_cluster(self.scheduler, work, items)
        return in_parallel(work, items, self.here)


def on_cluster(address: str, work: Callable[[A], R], items: Iterable[A]) -> Iterator[R]:
    """The results of `work` on each item, as they finish. Dask redoes a lost worker's share."""
    try:
        from dask import delayed
        from distributed import Client, wait
    except ImportError:
        raise TopicLabError(
            'A scheduler needs Dask. In TopicLab\'s folder, run: pip install ".[cluster]"'
        ) from None
    try:
        client = Client(address, timeout=PATIENCE)
    except (OSError, ValueError):
        raise TopicLabError(
            "No Dask scheduler answers at {address}. Check the address and that it is running.",
            address=address,
        ) from None

    with client:
        # Sent once, as a task rather than as scattered data, so that it survives any worker.
        shared = client.compute(delayed([work], traverse=False, pure=False))
        waiting = {client.submit(_run, shared, item, pure=False) for item in items}
        while waiting:
            try:
                done, waiting = wait(waiting, PATIENCE, "FIRST_COMPLETED")
            except TimeoutError:
                if client.nthreads():
                    continue
                raise TopicLabError(
                    "The Dask scheduler at {address} has no workers. Start some and try again.",
                    address=address,
                ) from None
            yield from (future.result() for future in done)


def _run(work: list[Callable[[A], R]], item: A) -> R:
    # Never lifted: a worker's other threads may be in the middle of a fit.
    hold_to_one_thread()
    return work[0](item)
