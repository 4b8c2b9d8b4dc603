"""Sorting dated documents into periods."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from topiclab.arrays import Ints
from topiclab.errors import TopicLabError
from topiclab.models.compare.settings import PeriodLength
from topiclab.text.read.dates import read_dates

MOST_PERIODS = 5000
# Each unit is so many days or months. Day 0 was a Thursday, and weeks begin on Monday.
_UNITS = {
    "day": ("D", 1, 0),
    "week": ("D", 7, 3),
    "month": ("M", 1, 0),
    "quarter": ("M", 3, 0),
    "year": ("M", 12, 0),
    "decade": ("M", 120, 0),
}


@dataclass(frozen=True)
class Periods:
    """The periods that hold documents, earliest first.

    unit: None for periods between chosen dates.
    codes: each document's period; -1 if it has no date, or one too vague to fall in one period.
    steps: each period's place in time. A jump of more than 1 passes over empty periods.
    starts: each period's first day, if there is a unit.
    """

    unit: PeriodLength | None
    codes: Ints
    labels: list[str]
    steps: Ints
    starts: list[str]


class Timeline:
    """Documents' ISO dates. A year or a month stands for all the days in it."""

    def __init__(self, dates: Sequence[str | None]) -> None:
        self._of, distinct = pd.factorize(np.array(dates, object), sort=True)
        if not len(distinct):
            raise TopicLabError(
                "These documents have no dates. Choose the date column on the Corpus page."
            )
        self._distinct = distinct
        spans = [np.datetime64(date[:10]) for date in distinct]
        self._first = np.array(spans, "datetime64[D]")
        self._last = np.array([span + 1 for span in spans], "datetime64[D]") - 1

    @property
    def days(self) -> Ints:
        """Each document's first day, counted from 1970. An undated one has 0."""
        return np.append(self._first.astype(np.int64), 0)[self._of]

    def by(self, unit: PeriodLength) -> Periods:
        kind, size, shift = _UNITS[unit]
        first, last = (
            (days.astype(f"datetime64[{kind}]").astype(np.int64) + shift) // size
            for days in (self._first, self._last)
        )
        steps, codes = self._coded(first, last)
        days = (steps * size - shift).astype(f"datetime64[{kind}]").astype("datetime64[D]")
        starts = days.astype(str).tolist()
        return Periods(unit, codes, [_label(day, unit) for day in starts], steps, starts)

    def between(self, breaks: Sequence[str]) -> Periods:
        """A new period begins at each break. Each is named by its first and last dates."""
        try:
            edges = np.unique(np.array([np.datetime64(b) for b in breaks], "datetime64[D]"))
        except ValueError:
            raise _not_dates(", ".join(breaks)) from None
        first, last = (np.searchsorted(edges, d, side="right") for d in (self._first, self._last))
        steps, codes = self._coded(first, last)
        inside = [self._distinct[(first == step) & (last == step)] for step in steps]
        labels = ["–".join(dict.fromkeys(dates[[0, -1]])) for dates in inside]
        return Periods(None, codes, labels, steps, [])

    def suited(self, sources: Ints | None = None) -> Periods:
        """The finest of day, month and year that is well filled, or else a coarse unit.

        sources: the document that each was cut from, since passages of one count as one.
        """
        options = [self.by(unit) for unit in ("day", "month", "year", "decade")]
        enough = 0.9 * np.count_nonzero(self._of >= 0)
        usable = [each for each in options if np.count_nonzero(each.codes >= 0) >= enough]
        for each in usable:
            sizes = _sizes(each, sources)
            least = {"year": 3, "decade": 1}.get(each.unit or "", 10)
            filled = np.mean(np.diff(each.steps) == 1) >= 0.5 if len(sizes) > 1 else False
            few = 6 if each.unit == "decade" else 3
            if filled and few <= len(sizes) <= 250 and np.median(sizes) >= least:
                return each
        plain = [each for each in usable if each.unit != "decade"]
        return next((each for each in plain[::-1] if len(each.steps) > 1), plain[-1])

    def stages(self, count: int) -> Periods:
        """At most `count` runs of whole years, months or days, with about equally many documents."""
        options = [self.by(unit) for unit in ("year", "month", "day")]
        enough = 0.9 * np.count_nonzero(self._of >= 0)
        usable = [each for each in options if np.count_nonzero(each.codes >= 0) >= enough]
        units = next((each for each in usable if len(each.steps) >= count), usable[-1])
        sizes = _sizes(units, None)
        stage = ((np.cumsum(sizes) - sizes / 2) * count // sizes.sum()).astype(int)
        stage = np.unique(stage, return_inverse=True)[1]
        inside = [np.array(units.labels)[stage == each] for each in range(stage[-1] + 1)]
        labels = ["–".join(dict.fromkeys(names[[0, -1]].tolist())) for names in inside]
        return Periods(None, np.append(stage, -1)[units.codes], labels, np.arange(len(labels)), [])

    def _coded(self, first: Ints, last: Ints) -> tuple[Ints, Ints]:
        steps = np.unique(first[first == last])
        codes = np.where(first == last, np.searchsorted(steps, first), -1)
        return steps, np.append(codes, -1)[self._of]


def typed_breaks(text: str) -> tuple[str, ...]:
    """ISO dates from a list as people type it: "1978, 1992" or "2020年3月；2021年"."""
    text = re.sub(r"(?<=\d)\s+(?=\d{4})", ",", text)
    breaks = []
    for item in filter(None, map(str.strip, re.split(r"[,，;；、\n]", text))):
        if (date := read_dates([item], "ymd").values[0]) is None:
            raise _not_dates(item)
        breaks.append(date)
    return tuple(sorted(set(breaks)))


def _not_dates(text: str) -> TopicLabError:
    return TopicLabError(
        "“{text}” is not a date. Write years or dates with commas between them, such as"
        " 1978, 1992-06, 2001-12-11.",
        text=text[:80],
    )


def _sizes(periods: Periods, sources: Ints | None) -> Ints:
    codes = periods.codes if sources is None else periods.codes[np.unique(sources, True)[1]]
    return np.bincount(codes[codes >= 0], minlength=len(periods.steps))


def _label(day: str, unit: PeriodLength) -> str:
    if unit == "quarter":
        return f"{day[:4]}-Q{(int(day[5:7]) + 2) // 3}"
    if unit == "decade":
        return f"{day[:4]}–{day[:3]}9"
    return day[: {"year": 4, "month": 7}.get(unit, 10)]
