"""Settings of the classifier."""

from topiclab.options import Options


class ClassifySettings(Options):
    label_column: str | None = None
