"""The one result type of every engine and method."""

from dataclasses import dataclass, field

import numpy as np

from topiclab.arrays import Floats, Ints


@dataclass(frozen=True)
class Topics:
    """K topics over V words, and their shares in D documents. Largest topic first.

    Arrays index topics from 0; everything shown to users numbers them from 1.

    phi (K x V): each topic's word distribution.
    theta (D x K): each modelled document's topic shares.
    rows (D): those documents' positions in the corpus.
    lengths (D): their numbers of counted words.
    word_counts (V): how often each word occurs.
    alpha, eta: the symmetric Dirichlet priors of theta and phi.
    reliability (K): how well each topic's documents stay together in the resampled fits, 0 to 1.
        In format 1, how alike its words were from other seeds.
    resampled (R x D): each document's main topic in R fits to resampled documents, given as the
        topic here that it matches, or -1. None for a model of format 1.
    fits: how many resampled fits were made. `resampled` has the first of them.
    themes (K): the name of the user's theme that each topic was held to, or ""; empty if none.
    phrases (K): those that name each topic, the best first; empty in format 1.
    versions: of TopicLab and its libraries when the model was fitted; empty in format 1.
    """

    phi: Floats
    theta: Floats
    words: list[str]
    rows: Ints
    lengths: Ints
    word_counts: Ints
    alpha: float
    eta: float
    engine: str
    seed: int
    method: str = "lda"
    reliability: Floats | None = None
    resampled: Ints | None = None
    fits: int = 0
    themes: list[str] = field(default_factory=list)
    phrases: list[list[str]] = field(default_factory=list)
    versions: dict[str, str] = field(default_factory=dict)

    @property
    def k(self) -> int:
        return len(self.phi)

    @property
    def main_topic(self) -> Ints:
        """(D) each modelled document's largest topic."""
        return np.asarray(self.theta.argmax(axis=1))

    @property
    def sizes(self) -> Floats:
        """(K) each topic's share of all counted words."""
        return topic_sizes(self.theta, self.lengths)

    def top_words(self, n: int = 10) -> list[list[str]]:
        """Each topic's `n` most probable words."""
        return [[self.words[w] for w in row] for row in top_columns(self.phi, n)]


def topic_sizes(theta: Floats, lengths: Ints) -> Floats:
    mass = np.einsum("d,dk->k", lengths, theta, dtype=np.float64)
    return np.asarray(mass / mass.sum())


def top_columns(scores: Floats, n: int) -> Ints:
    """The columns of each row's `n` highest scores, highest first."""
    n = min(n, scores.shape[1])
    best = np.sort(np.argpartition(-scores, n - 1, axis=1)[:, :n], axis=1)
    order = np.argsort(-np.take_along_axis(scores, best, axis=1), axis=1, kind="stable")
    return np.take_along_axis(best, order, axis=1)


def returning(main_topic: Ints, resampled: Ints, k: int) -> Floats:
    """(K) the mean Jaccard index between each topic's documents and its match's in other fits."""
    own, indexes = np.bincount(main_topic, minlength=k), []
    for theirs in resampled:
        both = np.bincount(main_topic[theirs == main_topic], minlength=k)
        either = own + np.bincount(theirs[theirs >= 0], minlength=k) - both
        indexes.append(both / np.maximum(either, 1))
    return np.asarray(np.mean(indexes, axis=0))
