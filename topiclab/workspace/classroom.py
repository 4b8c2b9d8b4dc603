"""Shared mode: one server, and a shelf of projects for each visitor."""

import hashlib
import ipaddress
import os
from contextlib import suppress
from pathlib import Path

from topiclab.errors import TopicLabError
from topiclab.workspace.home import home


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
