"""TopicLab: how many topics a pile of Chinese or English text holds, and what they are."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from topiclab.errors import TopicLabError
from topiclab.version import __version__

if TYPE_CHECKING:
    from topiclab.api import Analysis, analyze, read

__all__ = ["Analysis", "TopicLabError", "__version__", "analyze", "read"]


def __getattr__(name: str) -> Any:
    """The API loads on first use, so that commands and waiting jobs start quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'topiclab' has no attribute {name!r}")
    return getattr(import_module("topiclab.api"), name)
