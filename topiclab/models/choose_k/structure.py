"""Whether words go together in documents more than they would if they were dealt at random."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from topiclab.arrays import Ints

SHUFFLES = 39
"""The corpus has to beat them all, which 1 in 40 corpora of random words does."""
MOST_ENTRIES = 40_000
AXES = 3


def beats_chance(counts: csr_array, seed: int = 0) -> bool:
    """By the strength of the leading axes of the documents' words. `counts` is in shuffled order.

    A shuffle keeps each document's number of different words, and each word's of documents.
    """
    counts = counts[: max(50, np.searchsorted(counts.indptr, MOST_ENTRIES))]
    documents = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    words, random = counts.indices.astype(np.int64), np.random.default_rng(seed)
    own = _strength(documents, words)
    for shuffle in range(SHUFFLES):
        for _ in range(2 if shuffle else 12):
            words = _swapped(documents, words, random)
        if _strength(documents, words) >= own - 1e-6:
            return False
    return True


def _strength(documents: Ints, words: Ints) -> float:
    """The sum of the largest squared singular values of binary TF-IDF, after the first."""
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.utils.extmath import randomized_svd

    present = csr_array((np.ones(len(words), np.float32), (documents, words)))
    weighted = TfidfTransformer().fit_transform(present)
    widths = randomized_svd(weighted, min(1 + AXES, *present.shape), n_iter=7, random_state=0)[1]
    return float(np.sum(widths[1:] ** 2))


def _swapped(documents: Ints, words: Ints, random: np.random.Generator) -> Ints:
    """Random pairs of entries exchange words, unless a document would get one that it has."""
    width, pairs = words.max() + 1, len(words) // 2
    one, other = random.permutation(len(words))[: 2 * pairs].reshape(2, -1)
    proposed = [documents[one] * width + words[other], documents[other] * width + words[one]]
    cells = pd.Series(np.concatenate([*proposed, documents * width + words]))
    allowed = ~cells.duplicated(keep=False).to_numpy()[: 2 * pairs].reshape(2, -1).any(axis=0)
    one, other, swapped = one[allowed], other[allowed], words.copy()
    swapped[one], swapped[other] = words[other], words[one]
    return swapped
