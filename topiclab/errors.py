"""The error that users are meant to read."""

import errno

from topiclab.translations import Message, message


class TopicLabError(Exception):
    """Bad input or settings. The text gives the value, the likely cause and what to do."""

    def __init__(self, template: str, /, **values: str | int | float) -> None:
        super().__init__(template)
        self.message = Message(template, values)

    def __str__(self) -> str:
        return str(self.message)


def explain(error: Exception) -> Message:
    """Any failure as a sentence or two for the user."""
    match error:
        case TopicLabError():
            return error.message
        case MemoryError():
            return message("The computer ran out of memory. Use fewer documents or fewer topics.")
        case OSError(errno=errno.ENOSPC):
            return message("The disk is full. Free some space and try again; nothing was lost.")
        case OSError(strerror=str(reason), filename=name) if name:
            return message("Cannot use {name}: {reason}.", name=str(name), reason=reason)
    return message(
        "TopicLab met a fault of its own ({cause}). Please report it.",
        cause=f"{type(error).__name__}: {error}"[:300],
    )
