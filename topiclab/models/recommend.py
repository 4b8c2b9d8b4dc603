"""Reading a number of topics from a sweep's curves."""

from dataclasses import dataclass

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Recommendation:
    """shortlist: the recommended K, then up to three alternatives."""

    k: int
    shortlist: list[int]


def recommend(table: pd.DataFrame) -> Recommendation:
    means = table.groupby("k").mean()
    log = np.log(means["perplexity"])
    knee = np.interp(means.index, means.index[[0, -1]], log.iloc[[0, -1]]) - log
    parts = pd.concat([means["stability"], means["npmi"], knee], axis=1)
    blend = ((parts - parts.min()) / (parts.max() - parts.min())).sum(axis=1)
    best = blend.nlargest(4).index.tolist()
    return Recommendation(best[0], best)
