"""Whether a topic rises, falls, or differs between groups."""

from collections.abc import Iterable
from math import factorial

import numpy as np

from topiclab.arrays import Floats, Ints

LEVEL = 0.05


def series_trend(series: Floats) -> tuple[float, float]:
    """Spearman's correlation of a series with time, and its two-sided p.

    Neighbouring periods resemble each other, which makes chance runs look like trends. So the n
    periods count as n (1 - r) / (1 + r), r being the lag-one autocorrelation of the ranks round
    their straight line, corrected for its bias in short series.
    """
    from scipy.special import stdtr
    from scipy.stats import rankdata

    if np.ptp(series) < 1e-9:
        return 0.0, 1.0
    n, time, ranks = len(series), np.arange(len(series)), rankdata(series)
    rho = float(np.corrcoef(time, ranks)[0, 1])
    rest = ranks - np.polyval(np.polyfit(time, ranks, 1), time)
    r = rest[1:] @ rest[:-1] / max(rest @ rest, 1e-9)
    r = float(np.clip(r + (2 + 4 * r) / n, 0, 0.99))
    freedom = max(n * (1 - r) / (1 + r) - 2, 2)
    p = 2 * stdtr(freedom, -abs(rho) * np.sqrt(freedom / max(1 - rho**2, 1e-12)))
    # No order of n periods is less likely than 1 in n!.
    return rho, max(float(p), 2 / factorial(min(n, 100)))


def spearman(values: Floats, times: Ints) -> tuple[float, float]:
    """The rank correlation of documents' shares with their periods, and its two-sided p."""
    from scipy.special import ndtr
    from scipy.stats import rankdata

    if np.ptp(values) < 1e-9 or not np.ptp(times):
        return 0.0, 1.0
    rho = float(np.corrcoef(rankdata(values), rankdata(times))[0, 1])
    return rho, float(2 * ndtr(-abs(rho) * np.sqrt(len(values) - 1)))


def kruskal_wallis(values: Floats, codes: Ints) -> tuple[float, float]:
    """The share of the ranks' variance that lies between groups (epsilon squared), and its p."""
    from scipy.special import chdtrc
    from scipy.stats import rankdata

    sizes = np.bincount(codes)
    if np.ptp(values) < 1e-9 or len(sizes) < 2:
        return 0.0, 1.0
    ranks = rankdata(values) - (len(values) + 1) / 2
    between = float((np.bincount(codes, ranks) ** 2 / sizes).sum() / (ranks @ ranks))
    return between, float(chdtrc(len(sizes) - 1, (len(values) - 1) * between))


def corrected(results: Iterable[tuple[float, float]]) -> tuple[Floats, Floats, Floats]:
    """Each topic's statistic and p, and its q by Benjamini and Hochberg."""
    from scipy.stats import false_discovery_control

    statistic, p = np.array(list(results)).T
    return statistic, p, false_discovery_control(p)
