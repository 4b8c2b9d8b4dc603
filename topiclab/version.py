"""The one place that holds TopicLab's version."""

__version__ = "0.1.0"
