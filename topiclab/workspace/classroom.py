"""Shared mode: one server, a shelf of projects for each visitor, and a queue for jobs.

Waiting jobs import only this module, so that twenty of them take little memory.
"""

import hashlib
import ipaddress
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from topiclab.errors import TopicLabError


def home() -> Path:
    """Where everything is kept: `TOPICLAB_HOME`, or the user's data folder."""
    chosen = os.environ.get("TOPICLAB_HOME") or platformdirs.user_data_path("TopicLab", False)
    return Path(chosen).expanduser().absolute()


def is_shared() -> bool:
    return os.environ.get("TOPICLAB_SHARED") == "1"


def check_private(host: str) -> None:
    """Outside shared mode every visitor sees every project, so only this machine may visit."""
    with suppress(ValueError):
        if host == "localhost" or ipaddress.ip_address(host).is_loopback:
            return
    raise TopicLabError(
        "Listening on {host} would show your projects to everyone who can reach it."
        " To serve several people, run: topiclab --shared --host {host}",
        host=host,
    )


def visitor_folder(secret: str) -> Path:
    """Named by a hash, so that a path in an error message does not give the secret away."""
    return home() / "visitors" / hashlib.sha256(secret.encode()).hexdigest()[:32]


def place(pid: int) -> int | None:
    """Where the job of this process stands among those that wait, from 1; None if it does not."""
    waiting = [ticket for ticket in _tickets() if not ticket.with_suffix(".running").exists()]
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
