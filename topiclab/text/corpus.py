"""Documents as they were read."""

from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True)
class Source:
    """A file as the user gave it."""

    name: str
    data: bytes


@dataclass(frozen=True)
class Corpus:
    """Documents with their dates and other fields. Never altered.

    texts: one string for each document.
    dates: ISO dates at the precision given ("2021", "2021-07", "2021-07-17"), or None.
    fields: the other columns, as strings ("" when empty), a row for each document.
    """

    texts: list[str]
    dates: list[str | None]
    fields: pd.DataFrame

    def __len__(self) -> int:
        return len(self.texts)
