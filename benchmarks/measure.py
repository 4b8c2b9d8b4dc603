"""Time and memory of a whole process."""

import os
import subprocess
import sys
import time


def python(*arguments: object) -> tuple[float, float, int]:
    """Seconds, peak GB and exit status of Python with these arguments."""
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    return time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e9, status


def topiclab(*arguments: object) -> tuple[float, float]:
    seconds, peak, status = python("-m", "topiclab", *arguments)
    assert status == 0, f"topiclab {arguments} failed"
    return seconds, peak
