"""In shared mode, jobs wait here for a core. They import little else, to take little memory."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from topiclab.workspace.home import home


def place(pid: int) -> int | None:
    """Where the job of this process stands among those that wait, from 1; None if it does not."""
    # Takes no lock, since every page asks. Those who wait clear away the tickets of ended jobs.
    tickets = sorted(_queue().glob("*.ticket"))
    waiting = [ticket for ticket in tickets if not ticket.with_suffix(".running").exists()]
    return next((n for n, each in enumerate(waiting, 1) if each.stem.endswith(f"-{pid}")), None)


@contextmanager
def turn(slots: int) -> Iterator[None]:
    """Wait until this process is one of the `slots` earliest in the queue.

    A ticket is a locked file, so the system frees it when its holder ends, however it ends.
    """
    ticket = _queue() / f"{time.time_ns()}-{os.getpid()}.ticket"
    held = FileLock(ticket)
    with FileLock(_queue() / "counter"):
        held.acquire()
    try:
        while ticket not in _tickets()[:slots]:
            time.sleep(0.5)
        ticket.with_suffix(".running").touch()
        yield
    finally:
        held.release()


def _queue() -> Path:
    (folder := home() / "queue").mkdir(parents=True, exist_ok=True)
    return folder


def _tickets() -> list[Path]:
    """Those still held, earliest first. The others are removed."""
    held = []
    with FileLock(_queue() / "counter"):
        for ticket in sorted(_queue().glob("*.ticket")):
            try:
                FileLock(ticket, blocking=False).acquire().lock.release()
            except Timeout:
                held.append(ticket)
            else:
                with suppress(OSError):
                    ticket.unlink()
        for mark in _queue().glob("*.running"):
            if mark.with_suffix(".ticket") not in held:
                mark.unlink()
    return held
