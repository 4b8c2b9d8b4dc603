"""What the files to double-click run: install the requirements once, and start the dashboard.

`python -m topiclab.launcher [OPTIONS]`, in TopicLab's folder, passes the options on to `topiclab`.
With `--check` its exit status only says whether this Python is a suitable one.

It runs before anything is installed, so it needs only the standard library. It speaks both
languages, since nobody has chosen one yet.
"""

import hashlib
import io
import os
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from topiclab.errors import TopicLabError, explain, missing_runtime
from topiclab.translations import LANGUAGES, Message, message, speaking

ROOT = Path(__file__).parents[1]
REQUIREMENTS = ("requirements.txt", "requirements-core.txt")
PYTHONS = ((3, 11), (3, 12), (3, 13))
PROBE = "import numba"
"""It fails where the Visual C++ runtime is missing."""

CAUSES = {
    r"No space left|WinError 112|Errno 28": message(
        "The disk is full. Free about 3 GB, and start TopicLab again."
    ),
    r"Long Path|WinError 206|File name too long": message(
        "A path is too long for this system. Set the environment variable TOPICLAB_INSTALL to a "
        "short folder, such as C:\\TopicLab, and start TopicLab again."
    ),
    r"WinError (5|32)\]|Errno 13\]": message(
        "A file could not be written. Close any other TopicLab window, check that an antivirus "
        "program is not blocking Python, and start TopicLab again."
    ),
    r"ConnectionError|ProxyError|SSLError|timed out|Connection broken|SOCKS|incomplete-download"
    r"|from versions: none": message(
        "The packages could not be downloaded. Check the internet connection and any proxy, and "
        "start TopicLab again. In mainland China a mirror of PyPI is faster: see docs/install.md."
    ),
    r"No matching distribution|Failed building wheel|subprocess-exited-with-error": message(
        "A package has no version for this computer. TopicLab needs 64-bit Windows 10 or later, "
        "or macOS 13 or later. If you use a mirror of PyPI, it may be out of date."
    ),
}
"""By what pip prints. The first that matches is taken: pip also blames a lost network on versions."""


def is_suitable() -> bool:
    """Whether the requirements have wheels for this Python."""
    if sys.platform == "win32" and sysconfig.get_platform() != "win-amd64":
        return False
    return sys.version_info[:2] in PYTHONS and not sysconfig.get_config_var("Py_GIL_DISABLED")


def environment() -> Path:
    """A short path: torch's own are long, and Windows allows 260 characters in all."""
    base = Path(os.environ.get("TOPICLAB_INSTALL") or "~/.topiclab").expanduser().absolute()
    return base / f"py{sys.version_info.major}{sys.version_info.minor}"


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def prepare(folder: Path) -> None:
    """Make `folder` an environment with the present requirements, unless it is one already."""
    wanted = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in REQUIREMENTS))
    stamp, python = folder / "installed.txt", python_in(folder)
    with _alone(folder.with_suffix(".lock")):
        if stamp.exists() and stamp.read_text() == wanted.hexdigest() and _runs(python, "pass"):
            return
        say(
            message(
                "Installing what TopicLab needs into {folder}. This happens once, and takes some "
                "minutes.",
                folder=str(folder),
            )
        )
        stamp.unlink(missing_ok=True)
        if not _runs(python, "import pip"):
            # An environment whose Python has been removed cannot be mended.
            afresh = ["--clear"] if (folder / "pyvenv.cfg").exists() else []
            _step(sys.executable, "-m", "venv", *afresh, folder)
        quiet = ["--disable-pip-version-check", "--no-warn-script-location"]
        _step(python, "-m", "pip", "install", *quiet, "-r", REQUIREMENTS[0])
        _step(python, "-c", PROBE)
        stamp.write_text(wanted.hexdigest())


def cause(output: str) -> Message:
    """Why a step failed, from what it printed."""
    if advice := missing_runtime(output):
        return advice
    for pattern, advice in CAUSES.items():
        if re.search(pattern, output):
            return advice
    return message("The installation failed. The lines above say why; please report them.")


def say(sentence: Message) -> None:
    print()
    for code in LANGUAGES:
        with speaking(code):
            print(sentence, flush=True)


def main(arguments: Sequence[str]) -> int:
    if arguments == ["--check"]:
        return 0 if is_suitable() else 1
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if not is_suitable():
            raise TopicLabError("TopicLab needs a 64-bit Python 3.11, 3.12 or 3.13.")
        prepare(folder := environment())
        say(message("Starting TopicLab. It opens in your browser."))
        # The code runs from where it lies, so no file of the environment names this folder.
        if subprocess.call([python_in(folder), "-m", "topiclab", *arguments], cwd=ROOT):
            raise TopicLabError(
                "TopicLab stopped; the lines above say why. To install it afresh, delete the "
                "folder {folder} and start again. Your projects are not in it.",
                folder=str(folder),
            )
    except KeyboardInterrupt:
        return 0
    except (TopicLabError, OSError) as error:
        say(explain(error))
        return 1
    return 0


def _runs(python: Path, code: str) -> bool:
    try:
        return subprocess.run([python, "-c", code], capture_output=True).returncode == 0
    except OSError:
        return False


def _step(*command: str | Path) -> None:
    """Run a command, showing what it prints."""
    lines = []
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env={**os.environ, "PYTHONIOENCODING": "utf-8"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            print(line, end="", flush=True)
            lines.append(line)
    if process.returncode:
        advice = cause("".join(lines))
        raise TopicLabError(advice.template, **advice.values)


@contextmanager
def _alone(path: Path) -> Iterator[None]:
    """Keeps a second double click from installing over the first. The lock ends with its process."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise TopicLabError(
                "TopicLab is being installed or started in another window. Wait for that one."
            ) from None
        yield


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
