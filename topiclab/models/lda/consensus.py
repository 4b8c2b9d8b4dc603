"""The model that users read: fitted on all documents, and checked against other seeds."""

from dataclasses import replace

import numpy as np

from topiclab.arrays import Floats
from topiclab.models.lda.fitting import Fitter
from topiclab.models.threads import in_parallel
from topiclab.models.topics.result import Topics
from topiclab.progress import Progress, silent
from topiclab.translations import translatable

STARTS = 4
FITTING = translatable("Fitting the topics")


def fit_final(
    fitter: Fitter, k: int, seed: int, workers: int, progress: Progress = silent
) -> Topics:
    """Of `STARTS` fits from consecutive seeds, the one most like the others.

    Its `reliability` says how closely each of its topics came back in them.
    """
    progress(0, FITTING)
    fits: list[Topics] = []
    for topics in in_parallel(lambda start: fitter(k, seed + start), range(STARTS), workers):
        fits.append(topics)
        progress(len(fits) / STARTS, FITTING)
    fits.sort(key=lambda topics: topics.seed)
    returns = [
        np.mean([matched_overlap(one.phi, other.phi) for other in fits if other is not one], axis=0)
        for one in fits
    ]
    best = int(np.argmax([back @ one.sizes for one, back in zip(fits, returns, strict=True)]))
    return replace(fits[best], reliability=returns[best])


def matched_overlap(phi: Floats, other: Floats) -> Floats:
    """(K) the probability that each topic shares with its partner, sum of min(p, q), 0 to 1.

    Partners are one to one, chosen to make the total as large as it can be.
    """
    from scipy.optimize import linear_sum_assignment
    from scipy.spatial.distance import cdist

    overlap = 1 - cdist(phi, other, "cityblock") / 2
    return np.asarray(overlap[linear_sum_assignment(overlap, maximize=True)].clip(0, 1))
