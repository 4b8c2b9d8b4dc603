"""What the user has answered under "Help me choose"."""

from topiclab.options import Options


class Answers(Options):
    """Saved with the project. They are part of no result's key."""
