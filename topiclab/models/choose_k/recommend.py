"""Reading a number of topics from a sweep's curves. docs/choose-k.md has the rule's record."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import Literal

import numpy as np
import pandas as pd

from topiclab.models.choose_k.criteria import CRITERIA

WEIGHTS = {"separation": 1.0, "npmi": 0.4, "overlap": -0.8}
"""Of the criteria in their own units, so that a K's score is the same in any range."""
APART = 1.25
"""Two values of K are different answers when one is more than this many times the other."""
TIE = 0.005
"""Of peaks within this of the highest, the smallest K wins."""
CLOSE = 0.01
"""A different answer that scores within this of the best makes the choice a close one."""
LEVEL = 0.05
"""Another level must score within this of the best."""
LEAST_GAIN = 0.02
"""With less gain than this at every K, topics tell next to nothing about held-out words."""


@dataclass(frozen=True)
class Recommendation:
    """shortlist: the recommended K, then up to three different answers, the better first.

    verdict: "none" if the text has no topic structure, "edge" if the best K ends a range that could
        go on, "close" if a different answer does about as well, and otherwise "clear".
    levels: a broad and a fine K, of which the recommended one is one, where the score has two peaks.
    """

    k: int
    shortlist: list[int]
    verdict: Literal["clear", "close", "edge", "none"]
    levels: tuple[int, int] | None = None

    @property
    def k_range(self) -> tuple[int, int]:
        """The lowest and the highest defensible K."""
        return min(self.shortlist), max(self.shortlist)


def score(table: pd.DataFrame) -> pd.Series:
    return sum(weight * table[name] for name, weight in WEIGHTS.items())


def recommend(table: pd.DataFrame) -> Recommendation:
    """The highest peak of the column `score`, or the smallest K among peaks that tie with it."""
    means = table.groupby("k")[["score", "gain"]].mean()
    scores = means["score"]
    ranked = [int(k) for k in scores.sort_values(ascending=False, kind="stable").index]
    peaks = [k for k in ranked if scores[k] == scores.loc[_around(k)].max()]
    best = min(k for k in peaks if scores[k] >= scores.max() - TIE)
    other = next((k for k in peaks if _is_another_level(scores, best, k)), None)
    levels = (min(best, other), max(best, other)) if other else None
    shortlist = [best]
    for k in filter(None, (other, *ranked)):
        if len(shortlist) < 4 and all(differ(k, taken) for taken in shortlist):
            shortlist.append(k)
    shortlist[1:] = sorted(shortlist[1:], key=ranked.index)

    if means["gain"].max() < LEAST_GAIN:
        return Recommendation(best, shortlist, "none")
    if best == scores.index[-1] or best == scores.index[0] > 2:
        return Recommendation(best, shortlist, "edge", levels)
    close = any(scores[best] - scores[k] < CLOSE for k in shortlist[1:])
    return Recommendation(best, shortlist, "close" if close else "clear", levels)


def differ(k: int, other: int) -> bool:
    return max(k, other) > APART * min(k, other)


def _around(k: int) -> slice:
    return slice(min(k - 1, ceil(k / APART)), max(k + 1, int(k * APART)))


def _is_another_level(scores: pd.Series, best: int, peak: int) -> bool:
    """At half or twice the best K, or beyond, with a real dip in between."""
    low, high = sorted((best, peak))
    dip = min(scores[low], scores[high]) - scores.loc[low:high].min()
    near = scores[best] - scores[peak] < LEVEL
    return bool(high >= 2 * low and near and dip > CLOSE and peak != scores.index[-1])


def to_refine(table: pd.DataFrame, leaders: int) -> list[int]:
    """The values halfway between the leading candidates and their neighbours on the grid."""
    wanted = recommend(table).shortlist[:leaders]
    gaps = pairwise(sorted(set(table["k"])))
    return [(a + b) // 2 for a, b in gaps if b - a > max(1, a // 25) and {a, b} & {*wanted}]


def optimum(table: pd.DataFrame, name: str) -> int | None:
    """A criterion's best K, if it is better than both ends of the range by more than seeds vary.

    An extreme at an end of the range is no optimum: a wider range might well move it.
    """
    values = table[name] * (-1 if CRITERIA[name].best == "lowest" else 1)
    by_k = values.groupby(table["k"])
    means, errors = by_k.mean().dropna(), by_k.sem().fillna(0)
    if means.empty:
        return None
    best = means.idxmax()
    ends = means.index[[0, -1]]
    inside = all(means[best] - means[end] > np.hypot(errors[best], errors[end]) for end in ends)
    return int(best) if inside else None
