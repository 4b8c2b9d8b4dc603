"""The fast way: encode a sample, and predict the other vectors from their texts' tokens."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.sparse import csr_array, hstack

from topiclab.arrays import Floats, Ints
from topiclab.models.bert.space import unit

RIDGE = 1.0


def predicted_vectors(
    ids: Sequence[Ints], table: Floats, size: int, encode: Callable[[Ints], Floats]
) -> Floats:
    """A unit vector in float16 for every text, of which `encode` is asked for `size`.

    ids: each text's tokens. table (vocabulary x E): the tokens' vectors before any context.
    """
    features = _Features(ids, table)
    sample = np.sort(np.random.default_rng(0).permutation(len(ids))[:size])
    true = encode(sample)
    vectors = features.regress(sample, true.astype(np.float32))
    vectors[sample] = true
    return vectors


class _Features:
    """Of each text: TF-IDF of its tokens and token pairs, and the mean of its tokens' vectors."""

    def __init__(self, ids: Sequence[Ints], table: Floats) -> None:
        from sklearn.feature_extraction.text import TfidfTransformer

        singles, used = _counted(ids)
        pairs, _ = _counted([each[:-1].astype(np.int64) * len(table) + each[1:] for each in ids])
        both = csr_array(hstack([singles, pairs], format="csr"))
        both = both[:, np.bincount(both.indices, minlength=both.shape[1]) > 1]
        self.grams = csr_array(TfidfTransformer(sublinear_tf=True).fit_transform(both))
        self._singles = singles
        self._table = table[used] - singles.sum(axis=0) @ table[used] / singles.sum()

    def static(self, texts: Ints | slice) -> Floats:
        return unit(self._singles[texts] @ self._table)

    def regress(self, sample: Ints, true: Floats) -> Floats:
        """Ridge regression, solved over the sample's texts, which are fewer than the features."""
        from scipy.linalg import solve

        grams, static, mean = self.grams[sample], self.static(sample), true.mean(axis=0)
        kernel = static @ static.T
        for first in range(0, len(sample), 1024):
            kernel[first : first + 1024] += (grams[first : first + 1024] @ grams.T).toarray()
        kernel[np.diag_indices(len(sample))] += RIDGE
        dual = solve(kernel, true - mean, assume_a="pos", overwrite_a=True)
        present = np.unique(grams.indices)
        by_gram, by_static = grams[:, present].T @ dual, static.T @ dual

        vectors = np.empty((self.grams.shape[0], true.shape[1]), np.float16)
        for first in range(0, len(vectors), 8192):
            part = slice(first, first + 8192)
            predicted = self.grams[part][:, present] @ by_gram + self.static(part) @ by_static
            vectors[part] = unit(mean + predicted)
        return vectors


def _counted(texts: Sequence[Ints]) -> tuple[csr_array, Ints]:
    """Counts (texts x codes that occur), and those codes."""
    used, columns = np.unique(np.concatenate(texts), return_inverse=True)
    ends = np.cumsum([0, *map(len, texts)])
    counts = csr_array((np.ones(len(columns), np.float32), columns, ends), (len(texts), len(used)))
    counts.sum_duplicates()
    return counts, used
