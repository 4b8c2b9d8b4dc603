"""Where long work keeps its finished parts, so that it resumes and later work reuses them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Memo:
    """A part's name is a tuple of plain values. By default nothing is kept."""

    recall: Callable[[tuple[Any, ...], type[Any]], Any] = lambda name, kind: None
    remember: Callable[[tuple[Any, ...], Any], None] = lambda name, part: None

    def get(self, name: str, kind: type[T], make: Callable[[], T]) -> T:
        if (part := self.recall((name,), kind)) is None:
            self.remember((name,), part := make())
        return part
