"""The folder in which TopicLab keeps what it stores."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """Where everything is kept: `TOPICLAB_HOME`, or the user's data folder."""
    chosen = os.environ.get("TOPICLAB_HOME") or platformdirs.user_data_path("TopicLab", False)
    return Path(chosen).expanduser().absolute()
