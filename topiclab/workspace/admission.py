"""Shared mode's codes: the class code that lets people in, and each visitor's key to their shelf.

All of them follow from one secret in `TOPICLAB_HOME`, so they outlast a restart.
"""

import hashlib
import hmac
import re
import secrets
import time
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path

from filelock import FileLock

from topiclab.workspace import server
from topiclab.workspace.atomic import write_bytes
from topiclab.workspace.classroom import visitors, visitors_folder

_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""Without those that are mistaken for one another on a projector: I, L and 1, O and 0."""


def class_code() -> str:
    """Empty if the server asks for none."""
    chosen = server.options().class_code
    return _readable("class code", groups=2) if chosen is None else chosen


def same_code(typed: str, code: str) -> bool:
    return hmac.compare_digest(bare(typed).encode(), bare(code).encode())


def bare(code: str) -> str:
    """Without what people type differently: case, width, spaces and dashes."""
    return re.sub(r"[\s\-‐-―]", "", unicodedata.normalize("NFKC", code)).upper()


def ticket(secret: str) -> str:
    """What shows that the browser with this secret has given the present class code."""
    return _signature(f"ticket {secret} {bare(class_code())}").hex()


def visitor_folder(secret: str) -> Path:
    """Named by a hash, so that a path in an error message does not give the secret away.

    A secret that was given out for a key names its folder itself, and is signed.
    """
    named = visitors_folder() / secret[:32]
    if hmac.compare_digest(secret, _secret_for(named)):
        return named
    return visitors_folder() / hashlib.sha256(secret.encode()).hexdigest()[:32]


def visitor_key(folder: Path) -> str:
    """What leads back to these projects from any browser."""
    return _readable(f"key {folder.name}", groups=3)


def secret_for_key(typed: str) -> str | None:
    found = (folder for folder in visitors() if same_code(typed, visitor_key(folder)))
    return next(map(_secret_for, found), None)


class Guesses:
    """An address may guess wrongly `FREE` times at once, and then once every `PAUSE` seconds."""

    FREE, PAUSE = 10, 5.0

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._forgiven_at: dict[str, float] = {}

    def wait(self, address: str) -> float:
        """Seconds until the next guess is looked at."""
        now = self._clock()
        owed = self._forgiven_at.get(address, now) - now
        return max(0.0, owed - (self.FREE - 1) * self.PAUSE)

    def wrong(self, address: str) -> None:
        now = self._clock()
        self._forgiven_at = {each: at for each, at in self._forgiven_at.items() if at > now}
        self._forgiven_at[address] = self._forgiven_at.get(address, now) + self.PAUSE


def _secret_for(folder: Path) -> str:
    return folder.name + _signature(f"folder {folder.name}").hex()[:32]


def _readable(purpose: str, groups: int) -> str:
    letters = "".join(_LETTERS[byte % len(_LETTERS)] for byte in _signature(purpose))
    return "-".join(letters[4 * group : 4 * group + 4] for group in range(groups))


def _signature(text: str) -> bytes:
    return hmac.digest(_server_secret(visitors_folder()), text.encode(), "sha256")


@cache
def _server_secret(folder: Path) -> bytes:
    path = folder / "secret"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(folder / "secret.lock"):
        if not path.exists():
            write_bytes(path, secrets.token_bytes(32))
            path.chmod(0o600)
    return path.read_bytes()
