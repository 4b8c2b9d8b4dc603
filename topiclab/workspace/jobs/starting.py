"""Starting workers. A server keeps one waiting, so that a job does not begin with seconds of imports."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from queue import Empty, SimpleQueue

from topiclab.workspace import classroom

_spare: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()


def keep_a_spare() -> None:
    """From now on. It ends with this process, since its input then closes."""
    _spare.put(_worker())


def start_worker(arguments: Sequence[str]) -> int:
    """Runs `worker.work` in another process, and returns that one's id."""
    try:
        spare = _spare.get_nowait()
    except Empty:
        spare = None
    process = spare if spare and _takes(spare, arguments) else _worker(*arguments)

    def see_out() -> None:
        process.wait()
        if spare:  # Only now, so that its successor takes no core from the job.
            keep_a_spare()

    threading.Thread(target=see_out, daemon=True).start()
    return process.pid


def _takes(spare: subprocess.Popen[bytes], arguments: Sequence[str]) -> bool:
    """False if it has died."""
    assert spare.stdin
    try:
        with spare.stdin as pipe:
            pipe.write(json.dumps(arguments).encode())
    except OSError:
        return False
    return spare.poll() is None


def _worker(*arguments: str) -> subprocess.Popen[bytes]:
    # The package need not be installed: `streamlit run app.py` finds it beside the script.
    paths = [str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH", "")]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, paths))}
    if classroom.is_shared():  # One job a core, and one core a job.
        environment |= {"TOPICLAB_WORKERS": "1", "OMP_NUM_THREADS": "1"}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "topiclab.workspace.jobs.worker", *arguments],
        stdin=subprocess.DEVNULL if arguments else subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=environment,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
