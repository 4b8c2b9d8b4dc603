"""How the dashboard was started. None of it is a project's setting, since projects are imported."""

import os

from pydantic import Field

from topiclab.options import Options


class ServerOptions(Options):
    """shared: each visitor has projects of their own.

    class_code: what a visitor must give first. None stands for the saved code, and "" for no code.
    quota: each visitor's disk space in MB; 0 for no limit.
    scheduler: a Dask cluster's address.
    """

    shared: bool = False
    class_code: str | None = None
    quota: int = Field(default=500, ge=0)
    scheduler: str | None = None


_chosen: ServerOptions | None = None


def use(chosen: ServerOptions) -> None:
    """Set by `topiclab` for its process, and by a job from its request."""
    global _chosen
    _chosen = chosen


def options() -> ServerOptions:
    """Under a plain `streamlit run app.py`, they come from the user's environment."""
    return _chosen or ServerOptions(
        shared=os.environ.get("TOPICLAB_SHARED") == "1",
        scheduler=os.environ.get("TOPICLAB_SCHEDULER"),
    )
