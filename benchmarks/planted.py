"""Synthetic corpora drawn from LDA itself, so that their number of topics is known."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from topiclab.text.words.matrix import TermMatrix


def planted(k: int, seed: int) -> tuple[TermMatrix, np.ndarray]:
    """A term matrix and its documents' main topics.

    The seed also draws the corpus's size, its documents' length and mixing, how unequal the topics
    are (up to five to one), and how much of the text is words that all topics share.
    """
    random = np.random.default_rng(seed)
    documents, words = random.integers(60, 120) * k + 300, 600 + 60 * k
    length, mixing = random.choice([20, 50, 120]), random.choice([0.05, 0.1, 0.2])
    weights = np.geomspace(1, random.choice([1, 2, 5]), k)
    shared = random.choice([0, 0.2]) * random.dirichlet(np.ones(words))
    phi = (1 - shared.sum()) * random.dirichlet(np.full(words, 0.03), k) + shared
    theta = random.dirichlet(mixing * weights / weights.mean(), documents)
    counts = random.multinomial(random.poisson(length, documents) + 2, theta @ phi)
    counts = csr_array(counts[:, counts.any(axis=0)].astype(np.int32))
    names = [f"w{column}" for column in range(counts.shape[1])]
    return TermMatrix(counts, names, np.arange(documents), {}), theta.argmax(axis=1)


def planted_cases(first_seed: int = 0) -> Iterator[tuple[str, int, TermMatrix, np.ndarray]]:
    for seed, k in enumerate([3, 4, 6, 8, 10, 13, 17, 22, 27, 35], first_seed):
        yield f"planted_k{k}_seed{seed}", k, *planted(k, seed)
