"""Fitting LDA: one function in front of three engines."""

from collections.abc import Callable
from typing import Literal, Protocol, TypeAlias

import numpy as np
from pydantic import Field
from scipy.sparse import csr_array

from topiclab.arrays import Floats
from topiclab.errors import TopicLabError
from topiclab.models.threads import cores, single_threaded
from topiclab.models.topics.result import Topics, topic_sizes
from topiclab.options import Options
from topiclab.text.words.matrix import TermMatrix

MAX_TOPICS = 500
MAX_SHARES = 100_000_000
"""Documents times topics: the size of theta, which has to fit in memory."""
ITERATIONS = {"cvb0": 40, "gibbs": 300, "gensim": 10}
TOLERANCE = 0.005
"""CVB0 has converged when a sweep moves less than this share of the tokens."""
ROUGH = 0.02
"""The same for the many fits of a sweep or a consensus. They then take under half the sweeps,
for a perplexity at most 1% higher."""
FIT_MEMORY = 2**30
"""Bytes that one fit's responsibilities may take. Past that, CVB0 works in blocks."""
MEMORY = 2 * 2**30
"""Bytes that the fits running at one time may take together."""


class Fitter(Protocol):
    """points (D x d): the documents in the method's own space of meaning, if it has one."""

    points: Floats | None

    def __call__(self, k: int, seed: int) -> Topics:
        """Topics of one matrix. May be called from several threads at once."""


Learner: TypeAlias = Callable[[TermMatrix], Fitter]
"""A method of finding topics. It does the work that all fits of a matrix share, once."""


class LdaSettings(Options):
    """iterations: the most sweeps (cvb0), iterations (gibbs) or passes (gensim)."""

    engine: Literal["cvb0", "gibbs", "gensim"] = "cvb0"
    alpha: float = Field(default=0.1, ge=1e-4, le=100)
    eta: float = Field(default=0.01, ge=1e-4, le=100)
    iterations: int | None = Field(default=None, ge=1, le=100_000)


def most_topics(counts: csr_array) -> int:
    """The largest K that these documents can carry: two documents and two words a topic."""
    documents, words = counts.shape
    return int(min(MAX_TOPICS, MAX_SHARES // max(1, documents), documents // 2, words // 2))


def check_k(counts: csr_array, k: int) -> None:
    if k < 2:
        raise TopicLabError("A model needs at least 2 topics, not {k}.", k=k)
    if k > (limit := min(MAX_TOPICS, MAX_SHARES // counts.shape[0])):
        raise TopicLabError("{k} topics is over the limit of {most}.", k=k, most=limit)
    if k > most_topics(counts):
        raise TopicLabError(
            "{k} topics is more than {documents} documents with {words} different words can carry."
            " Choose at most {most} topics, or add documents.",
            k=k,
            documents=counts.shape[0],
            words=counts.shape[1],
            most=most_topics(counts),
        )


def workers_for(counts: csr_array, k: int) -> int:
    """How many fits of this size to run at once: one a core, as far as `MEMORY` allows."""
    row = 4 * (k + 8)
    each = min(row * counts.nnz, FIT_MEMORY) + row * (4 * counts.shape[0] + 12 * counts.shape[1])
    return int(max(1, min(cores(), MEMORY // each)))


class LdaFitter:
    """The `Fitter` of plain LDA."""

    points: Floats | None = None

    def __init__(
        self,
        matrix: TermMatrix,
        settings: LdaSettings = LdaSettings(),
        tolerance: float = TOLERANCE,
    ) -> None:
        from topiclab.models.lda.cvb0 import Entries
        from topiclab.models.lda.initialisation import SemanticSpace

        self._matrix, self._settings, self._tolerance = matrix, settings, tolerance
        self._lengths, self._word_counts = matrix.counts.sum(axis=1), matrix.counts.sum(axis=0)
        if settings.engine == "cvb0":
            self._entries, self._space = Entries.of(matrix.counts), SemanticSpace(matrix.counts)

    def __call__(self, k: int, seed: int, start: Floats | None = None) -> Topics:
        """`start` (D x K), the documents' first topic shares, replaces CVB0's own start."""
        check_k(self._matrix.counts, k)
        phi, theta = self.unsorted(k, seed, start)
        order = np.argsort(-topic_sizes(theta, self._lengths), kind="stable")
        return Topics(
            phi=phi[order],
            theta=np.take(theta, order, axis=1),
            words=self._matrix.words,
            rows=self._matrix.rows,
            lengths=self._lengths,
            word_counts=self._word_counts,
            alpha=self._settings.alpha,
            eta=self._settings.eta,
            engine=self._settings.engine,
            seed=seed,
        )

    def unsorted(self, k: int, seed: int, start: Floats | None = None) -> tuple[Floats, Floats]:
        """phi and theta, with the topics in the order of `start`."""
        from topiclab.models.lda.cvb0 import fit_cvb0
        from topiclab.models.lda.initialisation import shares_from_clusters
        from topiclab.models.lda.library_engines import fit_gensim, fit_gibbs

        engine, alpha, eta = self._settings.engine, self._settings.alpha, self._settings.eta
        iterations = self._settings.iterations or ITERATIONS[engine]
        if engine != "cvb0":
            peer = fit_gibbs if engine == "gibbs" else fit_gensim
            return peer(self._matrix.counts, k, alpha, eta, iterations, seed)
        if start is None:
            start = shares_from_clusters(self._space.clusters(k, seed), k)
        return fit_cvb0(self._entries, start, alpha, eta, iterations, self._tolerance, FIT_MEMORY)


def fit_lda(
    matrix: TermMatrix,
    k: int,
    settings: LdaSettings = LdaSettings(),
    seed: int = 0,
    start: Floats | None = None,
) -> Topics:
    """One LDA model. For many models of one matrix, `LdaFitter` shares their common work."""
    with single_threaded():
        return LdaFitter(matrix, settings)(k, seed, start)


def infer(counts: csr_array, phi: Floats, alpha: float, tolerance: float = 1e-3) -> Floats:
    """theta (D x K) of new documents under fixed topics. An empty document gets equal shares."""
    from topiclab.models.lda.cvb0 import fold_in

    return fold_in(counts, phi, alpha, tolerance)
