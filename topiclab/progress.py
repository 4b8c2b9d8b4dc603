"""How long-running functions say how far they are."""

from typing import Any, Protocol


class Progress(Protocol):
    def __call__(self, fraction: float, stage: str, partial: Any = None) -> None:
        """Report `fraction` (0 to 1) of `stage`, a `translatable` template without fields.

        `partial` is an optional result so far, a frozen dataclass, for pages to draw live.
        """


def silent(fraction: float, stage: str, partial: Any = None) -> None:
    """The default `Progress`: reports nowhere."""
