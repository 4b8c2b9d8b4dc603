"""Settings of trends and group comparisons."""

from topiclab.options import Options


class TrendSettings(Options):
    group_column: str | None = None
