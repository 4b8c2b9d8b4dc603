"""The error that users are meant to read."""

from topiclab.translations import Message


class TopicLabError(Exception):
    """Bad input or settings. The text gives the value, the likely cause and what to do."""

    def __init__(self, template: str, /, **values: str | int | float) -> None:
        super().__init__(template)
        self.message = Message(template, values)

    def __str__(self) -> str:
        return str(self.message)
