"""Shared mode: one server, and a shelf of projects for each visitor."""

import ipaddress
import math
from contextlib import suppress
from pathlib import Path

from topiclab.errors import TopicLabError
from topiclab.workspace import server
from topiclab.workspace.home import home

MB = 2**20


def is_shared() -> bool:
    return server.options().shared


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


def visitors_folder() -> Path:
    return home() / "visitors"


def visitors() -> list[Path]:
    """The folder of each visitor who has made a project."""
    return sorted(visitors_folder().glob("*/"))


def used_bytes(visitor: Path) -> int:
    total = 0
    for path in visitor.rglob("*"):
        with suppress(FileNotFoundError):  # A running job may have just replaced it.
            total += path.stat().st_size if path.is_file() else 0
    return total


def check_quota(folder: Path, adding: int = 0) -> None:
    """Refuse `adding` more bytes in `folder` if the visitor whose it is has no room for them."""
    quota, root = server.options().quota, visitors_folder()
    if not (is_shared() and quota and root in folder.parents):
        return
    needed = used_bytes(root / folder.relative_to(root).parts[0]) + adding
    if needed > quota * MB:
        raise TopicLabError(
            "Your projects would take {needed:,} MB, and this server gives each visitor {quota:,}"
            " MB. Delete a project on Home, or use a smaller file.",
            needed=math.ceil(needed / MB),
            quota=quota,
        )
