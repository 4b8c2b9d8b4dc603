"""Where CVB0 starts: k-means clusters of the documents in latent semantic space."""

import threading

import numpy as np
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans, kmeans_plusplus
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from topiclab.arrays import Floats, Ints

SAMPLE = 30_000
"""The most documents that the SVD and k-means learn from. The rest are projected and assigned."""
ROUGH = 4000
"""The documents that the first, rough clusters are drawn from."""
FEWEST_AXES = 8
"""A few small, tight groups of texts can take the first axes from a large topic."""

_ONE_AT_A_TIME = threading.Lock()


class SemanticSpace:
    """Truncated SVDs of the sublinear TF-IDF matrix, shared by all fits of one matrix.

    They come in ranks of 16, 32, 64 and so on, each computed once. A fit therefore depends on its
    own K and seed, and not on which other K are fitted beside it.
    """

    def __init__(self, counts: csr_array) -> None:
        self._tfidf = TfidfTransformer(sublinear_tf=True).fit_transform(counts.astype(np.float32))
        self._sample = slice(None, None, -(-counts.shape[0] // SAMPLE))
        self._axes: dict[int, Floats] = {}

    def vectors(self, dimensions: int) -> Floats:
        """Unit vectors of the documents on the first `dimensions` axes."""
        rank = 16
        while rank < dimensions:
            rank *= 2
        with _ONE_AT_A_TIME:
            if rank not in self._axes:
                sample = self._tfidf[self._sample]
                most = min(rank, *sample.shape)
                self._axes[rank] = randomized_svd(sample, most, n_iter=3, random_state=0)[2]
        return np.asarray(normalize(self._tfidf @ self._axes[rank][:dimensions].T, copy=False))

    def clusters(self, k: int, seed: int) -> Ints:
        vectors = self.vectors(max(FEWEST_AXES, k))
        means = ward_kmeans(vectors[self._sample], k, seed)
        return np.asarray(means.labels_ if self._sample.step == 1 else means.predict(vectors))


def ward_kmeans(points: Floats, k: int, seed: int, iterations: int = 5) -> KMeans:
    """Too many clusters, merged down to K, miss fewer small topics than K at once would."""
    few = points[np.random.default_rng(seed).permutation(len(points))[: max(ROUGH, 8 * k)]]
    # In float64, which scikit-learn would otherwise convert to afresh for every centre.
    count = min(3 * k, len(few))
    seeds = kmeans_plusplus(few.astype(float), count, random_state=seed, n_local_trials=2)[1]
    rough = KMeans(count, init=few[seeds], max_iter=3).fit(few)
    sizes = np.bincount(rough.labels_, minlength=count)
    return KMeans(k, init=merged(rough.cluster_centers_, sizes, k), max_iter=iterations).fit(points)


def merged(centres: Floats, sizes: Ints, k: int) -> Floats:
    """The K centres left by Ward's method, which scipy cannot start from weighted points."""
    centres, weights = centres.astype(np.float64), sizes + 1e-9
    apart = cdist(centres, centres, "sqeuclidean")
    costs = apart / np.add.outer(1 / weights, 1 / weights)
    np.fill_diagonal(costs, np.inf)
    left = np.ones(len(centres), bool)
    for _ in range(len(centres) - k):
        a, b = divmod(costs.argmin(), len(costs))
        first, second = weights[a], weights[b]
        joint = (first + weights) * costs[a] + (second + weights) * costs[b] - weights * costs[a, b]
        costs[a] = costs[:, a] = joint / (first + second + weights)
        costs[b] = costs[:, b] = np.inf
        centres[a] = (first * centres[a] + second * centres[b]) / (first + second)
        weights[a], left[b] = first + second, False
    return centres[left].astype(np.float32)


def shares_from_clusters(clusters: Ints, k: int) -> Floats:
    """(D x K) half of each document to its cluster, and the other half spread evenly."""
    shares = np.full((len(clusters), k), 0.5 / k, np.float32)
    shares[np.arange(len(clusters)), clusters] += 0.5
    return shares
