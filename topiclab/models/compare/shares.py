"""Topics' mean shares in groups of documents, with 95% intervals."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from topiclab.arrays import Floats, Ints


@dataclass(frozen=True)
class Shares:
    """documents (G): how many are in each group. share, low, high (G x K)."""

    labels: list[str]
    documents: Ints
    share: Floats
    low: Floats
    high: Floats


class Sample:
    """The documents that are in a group. Passages cut from one document count as that one.

    theta (D x K); codes (D): groups from 0, or -1 for none; sources (D): each passage's document.
    """

    def __init__(self, theta: Floats, codes: Ints, sources: Ints | None = None) -> None:
        self._theta, self._rows = theta, np.flatnonzero(codes >= 0)
        self.codes, self._unit = codes[self._rows], None
        if sources is not None and len(self._rows):
            pairs = sources[self._rows].astype(np.int64) * (codes.max() + 1) + self.codes
            _, first, self._unit = np.unique(pairs, return_index=True, return_inverse=True)
            self.codes = self.codes[first]

    def __iter__(self) -> Iterator[Floats]:
        """Each topic's shares in the documents. One at a time, since theta can be very large."""
        for column in self._theta.T:
            values = column[self._rows].astype(np.float64)
            if self._unit is not None:
                values = np.bincount(self._unit, values) / np.bincount(self._unit)
            yield values


def group_shares(sample: Sample, labels: list[str]) -> Shares:
    """Each interval is Jeffreys's for a proportion, extended to shares between 0 and 1.

    Most documents have almost none of a topic and a few have much, so mean +- 2 standard errors is
    far too narrow in a small group that happens to miss those few. Here half a document with the
    topic's least share anywhere, and half a one with its greatest, join each group, and the
    interval is that of the Beta distribution with the Bayesian bootstrap's mean and variance.
    """
    from scipy.special import betaincinv

    n = np.bincount(sample.codes, minlength=len(labels))
    columns = []
    for values in sample:
        least, spread = values.min(), max(np.ptp(values), 1e-12)
        scaled = (values - least) / spread
        total, squares = (np.bincount(sample.codes, x, len(n)) for x in (scaled, scaled**2))
        mean = (total + 0.5) / (n + 1)
        variance = ((squares + 0.5) / (n + 1) - mean**2) / (n + 2)
        size = mean * (1 - mean) / variance - 1
        low, high = betaincinv(mean * size, (1 - mean) * size, [[0.025], [0.975]])
        share = total / n
        columns.append(least + spread * np.array([share, low.clip(0, share), high.clip(share, 1)]))
    return Shares(labels, n, *np.stack(columns, axis=2))
