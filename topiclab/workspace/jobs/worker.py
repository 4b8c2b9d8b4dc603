"""The process behind a job: `python -m topiclab.workspace.jobs.worker FOLDER [SLOTS [LOCK]]`.

With SLOTS it waits its turn in the queue. With LOCK it first waits for any job doing the same work.
"""

import sys
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock

from topiclab.workspace.jobs.queue import turn


def main(folder: str, slots: str = "", lock: str = "") -> None:
    with ExitStack() as held:
        if lock:
            held.enter_context(FileLock(lock, poll_interval=0.5))
        if slots:
            held.enter_context(turn(int(slots)))

        from topiclab.workspace.jobs.running import run

        run(Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
