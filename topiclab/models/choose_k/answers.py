"""What the user has answered under "Help me choose"."""

from pydantic import Field

from topiclab.options import Options

MOST_QUESTIONS = 10


class Answer(Options):
    """Whether two topics of the sweep's typical model of `k` are one subject; None if unsure.

    topics: their indexes. words: their top words, by which the model is recognised.
    """

    k: int
    topics: tuple[int, int]
    words: tuple[str, ...]
    same: bool | None = None


class Answers(Options):
    """Saved with the project. They are part of no result's key."""

    given: tuple[Answer, ...] = Field(default=(), max_length=100)
