"""Whether a topic rises, falls, or differs between groups. docs/compare.md has the model."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from topiclab.arrays import Floats, Ints

LEVEL = 0.05
MOST_STRETCHES = 48
"""Time is cut into at most this many stretches, whose mean shares are the series."""

_DRIFTS = (0.3, 1, 3, 10, 30, 100, 1000, 10_000)
"""How large the variance of a topic's drift may be, over that of a stretch's sampling error."""
_MEMORIES = (0.01, 0.05, 0.15, 0.4, 1.0)
"""How long the drift may take to be forgotten, as a share of the whole time."""
_LASTING, _MODEST, _ENOUGH_STRETCHES = 0.4, 0.8, 30
"""A drift with this memory is unlikely to have a deviation of more than this times the topic's mean
share. A change that is both larger and as lasting is what a trend means. Few stretches
measure the deviation too poorly for this."""
_STEADY = 0.3
"""The prior probability that a topic does not drift at all."""


@dataclass(frozen=True)
class Series:
    """Units of text, gathered into n stretches of time.

    stretches (U): each unit's. sizes (n): how many units each holds.
    times (n): their mean dates, from 0 to 1. steps (n): their mean periods, which a trend follows.
    """

    stretches: Ints
    sizes: Ints
    times: Floats
    steps: Floats

    @classmethod
    def of(cls, days: Ints, steps: Ints) -> "Series":
        """Each date is a stretch of its own, unless there are too many."""
        _, stretches, sizes = np.unique(days, return_inverse=True, return_counts=True)
        if len(sizes) > MOST_STRETCHES:
            pooled = (np.cumsum(sizes) - sizes / 2) * MOST_STRETCHES // len(days)
            stretches = np.unique(pooled, return_inverse=True)[1][stretches]
        sizes = np.bincount(stretches)
        times = np.bincount(stretches, days - days.min()) / sizes
        return cls(
            stretches, sizes, times / max(times.max(), 1), np.bincount(stretches, steps) / sizes
        )


def trend(values: Floats, series: Series) -> tuple[Floats, Floats]:
    """The slope of each column of `values` (U x K) over the periods, and its two-sided p.

    A stretch's mean is a straight line, plus sampling error, plus a drift that it shares with the
    stretches near it. The size and memory of the drift are unknown, so the line is fitted under
    each of a grid of them, and the results are averaged by their posterior probabilities. The
    topics lend one another their evidence on the drift.
    """
    from scipy.special import softmax

    k = values.shape[1]
    if np.ptp(series.steps) < 1e-9 or len(values) < 3:
        return np.zeros(k), np.ones(k)
    means, within = _means_and_scatter(values, series.stretches)
    # Two dates cannot tell a change from drift, so they are compared as two samples.
    grid = [(0.0, 1.0), *product(_DRIFTS, _MEMORIES)][: None if len(means) > 2 else 1]
    fits = [_line(means, within, series, drift, memory) for drift, memory in grid]
    slopes, p, evidence, deviation = np.stack(fits, axis=1)
    lasting = np.array([memory >= _LASTING for _, memory in grid]) & (
        len(means) >= _ENOUGH_STRETCHES
    )
    evidence[lasting] -= (deviation[lasting] / (_MODEST * abs(means.mean(axis=0)) + 1e-12)) ** 4

    base = np.array([(1 - _STEADY) / (len(grid) - 1) if drift else _STEADY for drift, _ in grid])
    prior = base[:, None]
    for _ in range(3):
        posterior = softmax(np.log(prior) + evidence, axis=0)
        prior = base[:, None] + posterior.sum(axis=1, keepdims=True) - posterior
    return (posterior * slopes).sum(axis=0), (posterior * p).sum(axis=0).clip(0, 1)


def _means_and_scatter(values: Floats, codes: Ints) -> tuple[Floats, Floats]:
    """Each group's means (G x K), and the sums of squares round them (K)."""
    sizes = np.bincount(codes)
    means = np.column_stack([np.bincount(codes, column) for column in values.T]) / sizes[:, None]
    total = np.einsum("uk,uk->k", values, values, dtype=np.float64)
    return means, np.maximum(total - sizes @ means**2, 0)


def _line(means: Floats, within: Floats, series: Series, drift: float, memory: float) -> Floats:
    """Generalised least squares: (4 x K) the slopes, their p, the restricted log-likelihoods
    and the drift's standard deviations."""
    from scipy.stats import t as student

    lasting = np.exp(-abs(series.times[:, None] - series.times) / memory)
    root = np.linalg.cholesky(np.diag(1 / series.sizes) + drift / series.sizes.mean() * lasting)
    line = np.column_stack([np.ones(len(means)), series.steps - series.steps.mean()])
    line, means = np.linalg.solve(root, line), np.linalg.solve(root, means)
    covariance = np.linalg.inv(line.T @ line)
    fitted = covariance @ line.T @ means

    freedom = series.sizes.sum() - 2
    variance = (within + ((means - line @ fitted) ** 2).sum(axis=0)) / freedom + 1e-12
    p = 2 * student.sf(abs(fitted[1]) / np.sqrt(variance * covariance[1, 1]), freedom)
    volume = np.linalg.slogdet(covariance)[1] / 2 - np.log(np.diag(root)).sum()
    deviation = np.sqrt(variance * drift / series.sizes.mean())
    return np.array([fitted[1], p, volume - freedom / 2 * np.log(variance), deviation])


def spearman(values: Floats, times: Ints) -> Floats:
    """The rank correlation of each column with time; 0 for one that does not vary."""
    from scipy.stats import spearmanr

    varies = (np.ptp(values, axis=0) > 1e-9) & (np.ptp(times) > 0)
    return np.array(
        [spearmanr(v, times)[0] if ok else 0.0 for v, ok in zip(values.T, varies, strict=True)]
    )


def kruskal_wallis(values: Floats, codes: Ints) -> tuple[Floats, Floats]:
    """For each column, the share of its ranks' variance that lies between groups, and its p."""
    from scipy.stats import kruskal

    groups = [np.flatnonzero(codes == code) for code in np.unique(codes)]
    between, p = np.zeros(values.shape[1]), np.ones(values.shape[1])
    for topic in np.flatnonzero((np.ptp(values, axis=0) > 1e-9) & (len(groups) > 1)):
        h, p[topic] = kruskal(*(values[group, topic].astype(np.float64) for group in groups))
        between[topic] = h / (len(values) - 1)
    return between, p


def contrast(values: Floats, codes: Ints, pattern: Floats) -> tuple[Floats, Floats]:
    """Each column's correlation with a pattern (G x K) over the groups, and its two-sided p."""
    from scipy.stats import t as student

    sizes = np.bincount(codes)
    means, within = _means_and_scatter(values, codes)
    means, pattern = (each - sizes @ each / len(values) for each in (means, pattern))
    spread = np.sqrt((within + sizes @ means**2) * (sizes @ pattern**2))
    r = (sizes @ (means * pattern) / np.maximum(spread, 1e-12)).clip(-1 + 1e-12, 1 - 1e-12)
    freedom = max(len(values) - 2, 1)
    return r, 2 * student.sf(abs(r) * np.sqrt(freedom / (1 - r**2)), freedom)
