"""Reading a number of topics from a sweep's curves. docs/choosing-k.md has the rule's record."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
import pandas as pd

from topiclab.models.criteria import CRITERIA

WEIGHTS = {"separation": 1.0, "npmi": 0.4, "overlap": -0.75}
"""Of the criteria in their own units, so that a K's score is the same in any range."""
APART = 1.25
"""Two values of K are different answers when one is more than this many times the other."""
CLOSE = 0.01
"""A different answer that scores within this of the best makes the choice a close one."""
LEVEL = 0.05
"""Another level must score within this of the best."""
LEAST_GAIN = 0.02
"""With less gain than this at every K, topics tell next to nothing about held-out words."""


@dataclass(frozen=True)
class Recommendation:
    """shortlist: the recommended K, then up to three different answers, best first.

    verdict: "none" if the text has no topic structure, "edge" if the best K ends a range that could
        go on, "close" if a different answer does about as well, and otherwise "clear".
    levels: a broad and a fine K, of which the recommended one is one, where the score has two peaks.
    """

    k: int
    shortlist: list[int]
    verdict: Literal["clear", "close", "edge", "none"]
    levels: tuple[int, int] | None = None


def score(table: pd.DataFrame) -> pd.Series:
    return sum(weight * table[name] for name, weight in WEIGHTS.items())


def recommend(table: pd.DataFrame) -> Recommendation:
    means = table.groupby("k").mean()
    scores = score(means)
    ranked = [int(k) for k in scores.sort_values(ascending=False, kind="stable").index]
    best, other_level = ranked[0], _other_level(scores, ranked)
    shortlist = [best]
    for k in filter(None, (other_level, *ranked)):
        if len(shortlist) < 4 and all(differ(k, taken) for taken in shortlist):
            shortlist.append(k)
    shortlist.sort(key=ranked.index)
    levels = (min(best, other_level), max(best, other_level)) if other_level else None

    if means["gain"].max() < LEAST_GAIN:
        return Recommendation(best, shortlist, "none")
    if best == scores.index[-1] or best == scores.index[0] > 2:
        return Recommendation(best, shortlist, "edge", levels)
    close = any(scores[best] - scores[k] < CLOSE for k in shortlist[1:])
    return Recommendation(best, shortlist, "close" if close else "clear", levels)


def differ(k: int, other: int) -> bool:
    return max(k, other) > APART * min(k, other)


def _other_level(scores: pd.Series, ranked: list[int]) -> int | None:
    """The best peak at half or twice the best K, or beyond, with a real dip in between."""
    best = ranked[0]
    for k in ranked:
        low, high = sorted((k, best))
        around = scores.loc[min(k - 1, k / APART) : max(k + 1, k * APART)]
        is_peak = scores[k] == around.max() and k != scores.index[-1]
        dip = scores[k] - scores.loc[low:high].min()
        if high >= 2 * low and is_peak and dip > CLOSE and scores[best] - scores[k] < LEVEL:
            return k
    return None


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
