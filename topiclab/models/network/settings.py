"""Settings of the word network."""

from topiclab.options import Options


class NetworkSettings(Options):
    min_support: float | None = None
