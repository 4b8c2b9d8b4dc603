"""LDA on the joined clusters, and each text's own topic shares."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from topiclab.arrays import Floats, Ints
from topiclab.models.bert.clusters import Clusters, Geometry, joining, nearest
from topiclab.models.bert.space import Space
from topiclab.models.dask_fits import Workers
from topiclab.models.lda import consensus
from topiclab.models.lda.final import CHECKS
from topiclab.models.lda.fitting import LdaFitter, LdaSettings, check_k, workers_for
from topiclab.models.lda.seeded import Seeds, seeded_consensus, with_themes
from topiclab.models.threads import single_threaded
from topiclab.models.topics.result import Topics, topic_sizes
from topiclab.progress import Progress, silent
from topiclab.text.words.matrix import TermMatrix

PRIOR_WORDS = 10
"""A text's vector counts for as much as this many of its words."""
SWEEPS = 2
"""Of CVB0 from the broad groups. More find no better words, and make the topics depend on the seed."""
SHRINKAGE, TEMPERATURE = 0.3, 3.0


@dataclass(frozen=True)
class Rule:
    """From a text's vector and words to its topic shares, for fitted and new texts alike.

    With a `space`, a text's point has a linear score for each of G groups, and belongs to them by
    the softmax of those. Without one, it belongs to the group whose weights are nearest its vector.

    weights (G x d), bias (G). mixing (G x K): each group's topic shares. phi (K x V).
    """

    space: Space | None
    weights: Floats
    bias: Floats
    mixing: Floats
    phi: Floats

    def shares(self, vectors: Floats, counts: csr_array) -> Floats:
        """theta (texts x K). `counts` is over the model's words, and may have empty rows."""
        with single_threaded():
            if self.space is None:
                prior = self.mixing[nearest(vectors.astype(np.float32), self.weights)]
            else:
                points = self.space(vectors, counts)
                prior = softmax(points @ self.weights.T + self.bias, axis=1) @ self.mixing
            return own_shares(counts, self.phi, prior)


class BertFitter:
    """The `Fitter` of BERT-LDA, for a matrix and the clusters of its texts."""

    def __init__(
        self, matrix: TermMatrix, clusters: Clusters, settings: LdaSettings = LdaSettings()
    ) -> None:
        if clusters.geometry is None:
            settings = settings.replace(engine="gibbs")
        self._matrix, self._clusters, self._settings = matrix, clusters, settings
        self._lengths, self._word_counts = matrix.counts.sum(axis=1), matrix.counts.sum(axis=0)
        self.points = clusters.geometry.points if clusters.geometry else None

    def __call__(self, k: int, seed: int) -> Topics:
        return self.fit(k, seed)[0]

    def final(
        self,
        k: int,
        seed: int,
        progress: Progress = silent,
        seeds: Seeds | None = None,
        scheduler: str | None = None,
    ) -> tuple[Topics, Rule]:
        """From the consensus of resampled fits. The published recipe is only checked by some."""
        counts, geometry = self._matrix.counts, self._clusters.geometry
        check_k(counts, k)
        workers, groups = Workers(workers_for(counts, 2 * k), scheduler), None
        if geometry is None:
            texts, member = min(counts.shape[0], consensus.SAMPLE), self._refit
            fits = consensus.resample(
                member, texts, k, seed, range(CHECKS), workers, progress, (1, 1)
            )
        elif seeds:
            texts = len(geometry.sample)
            groups, fits = seeded_consensus(
                geometry.points, seeds.hits, texts, k, seed, workers, progress
            )
        else:
            texts, member = len(geometry.sample), partial(_regroup, geometry)
            most = consensus.MOST_FITS
            groups, fits = consensus.consensus(
                member, texts, k, seed, most, workers, progress, True
            )
        with single_threaded():
            topics, rule = self.fit(k, seed, groups)
        if seeds and groups is not None:
            topics = with_themes(topics, groups, seeds.names)
        return consensus.with_reliability(topics, fits), rule

    def _refit(self, drawn: Ints, k: int, seed: int) -> consensus.Predictor:
        """LDA on the same clusters, with the words of the drawn texts alone."""
        members, counts = self._clusters.members, self._matrix.counts
        used, own = np.unique(members[drawn], return_inverse=True)
        lda = self._joined(joining(own, len(used)) @ counts[drawn], self._settings)
        priors = np.full((len(self._clusters), k), 1 / k, np.float32)
        phi, priors[used] = lda.unsorted(k, seed)
        return lambda rows: own_shares(counts[rows], phi, priors[members[rows]])

    def fit(self, k: int, seed: int, groups: Ints | None = None) -> tuple[Topics, Rule]:
        """groups: K broad ones of the geometry's sample, in place of one run of k-means."""
        check_k(self._matrix.counts, k)
        clusters, geometry = self._clusters, self._clusters.geometry
        if geometry is None:
            joined = joining(clusters.members, len(clusters)) @ self._matrix.counts
            phi, joined_theta = self._joined(joined, self._settings).unsorted(k, seed)
            rule = Rule(None, clusters.centres, np.zeros(len(clusters)), joined_theta, phi)
            prior = joined_theta[clusters.members]
        else:
            rule, prior = self._guided(geometry, k, seed, groups)
        theta = own_shares(self._matrix.counts, rule.phi, prior)
        order = np.argsort(-topic_sizes(theta, self._lengths), kind="stable")
        rule = replace(rule, mixing=np.take(rule.mixing, order, axis=1), phi=rule.phi[order])
        topics = Topics(
            phi=rule.phi,
            theta=np.take(theta, order, axis=1),
            words=self._matrix.words,
            rows=self._matrix.rows,
            lengths=self._lengths,
            word_counts=self._word_counts,
            alpha=self._settings.alpha,
            eta=self._settings.eta,
            engine=self._settings.engine,
            seed=seed,
            method="bert-lda",
        )
        return topics, rule

    def _joined(self, counts: csr_array, settings: LdaSettings) -> LdaFitter:
        counts.sort_indices()
        return LdaFitter(
            TermMatrix(counts, self._matrix.words, np.arange(counts.shape[0]), {}), settings
        )

    def _guided(
        self, geometry: Geometry, k: int, seed: int, groups: Ints | None
    ) -> tuple[Rule, Floats]:
        """LDA started from K broad groups of the texts, and each text's prior topic shares."""
        sample = geometry.sample
        if groups is None:
            groups = broad_groups(geometry.smoothed, self._clusters.members[sample], k, seed)
        weights, bias = discriminant(geometry.points[sample], groups, k)
        belonging = softmax(geometry.points @ weights.T + bias, axis=1)
        # A cluster that straddles two groups is joined into two documents.
        pieces = np.unique(
            self._clusters.members * np.int64(k) + belonging.argmax(axis=1), return_inverse=True
        )[1]
        join = joining(pieces, pieces.max() + 1)
        in_pieces, settings = join @ belonging + 1e-6, self._settings
        keeps_start = settings.engine == "cvb0"
        if keeps_start:
            settings = settings.replace(iterations=settings.iterations or SWEEPS)
        lda = self._joined(join @ self._matrix.counts, settings)
        phi, joined_theta = lda.unsorted(k, seed, _shares(in_pieces))
        mixing = np.eye(k, dtype=np.float32) if keeps_start else _shares(in_pieces.T @ joined_theta)
        return Rule(geometry.space, weights, bias, mixing, phi), belonging @ mixing


def _regroup(geometry: Geometry, drawn: Ints, k: int, seed: int) -> consensus.Predictor:
    """Broad groups of the drawn texts, and the group that each text's own point then falls in."""
    from topiclab.models.lda.initialisation import ward_kmeans

    groups = ward_kmeans(geometry.smoothed[drawn], k, seed, iterations=8).labels_
    weights, bias = discriminant(geometry.points[drawn], groups, k)
    one_hot = np.eye(k, dtype=np.float16)
    return lambda rows: one_hot[(geometry.points[rows] @ weights.T + bias).argmax(axis=1)]


def broad_groups(points: Floats, members: Ints, k: int, seed: int) -> Ints:
    """k-means. Ten starts are tried on the small clusters' means, and the best is refined."""
    from sklearn.cluster import KMeans

    members = np.unique(members, return_inverse=True)[1]
    sizes = np.bincount(members)
    if len(sizes) < 5 * k:
        return np.asarray(KMeans(k, n_init=10, random_state=seed).fit_predict(points))
    means = joining(members, len(sizes)) @ points / sizes[:, None].astype(np.float32)
    rough = KMeans(k, n_init=10, random_state=seed).fit(means, sample_weight=sizes)
    return np.asarray(KMeans(k, init=rough.cluster_centers_, max_iter=20).fit_predict(points))


def discriminant(points: Floats, groups: Ints, k: int) -> tuple[Floats, Floats]:
    """Fisher's weights (K x d) and bias (K), softened so that they give graded shares."""
    sizes = np.bincount(groups, minlength=k) + 1e-9
    means = joining(groups, k) @ points / sizes[:, None]
    within = points - means.astype(np.float32)[groups]
    covariance = within.T @ within / len(points)
    round_part = max(np.trace(covariance), 0.1) / len(covariance) * np.eye(len(covariance))
    weights = np.linalg.solve((1 - SHRINKAGE) * covariance + SHRINKAGE * round_part, means.T).T
    bias = np.log(sizes) - np.einsum("kd,kd->k", weights, means) / 2
    return (weights / TEMPERATURE).astype(np.float32), (bias / TEMPERATURE).astype(np.float32)


def own_shares(counts: csr_array, phi: Floats, prior: Floats) -> Floats:
    """theta (D x K) by EM under fixed topics, with `prior` (D x K) worth `PRIOR_WORDS` words."""
    by_word, theta = np.ascontiguousarray(phi.T), np.array(prior, np.float32)
    for first in range(0, len(theta), 1024):
        part, shares = counts[first : first + 1024].astype(np.float32), theta[first : first + 1024]
        texts = np.repeat(np.arange(len(shares)), np.diff(part.indptr))
        repeats, pseudo_counts, words = part.data, PRIOR_WORDS * shares, by_word[part.indices]
        for _ in range(8):
            part.data = repeats / np.einsum("ek,ek->e", shares[texts], words)
            shares[:] = _shares(pseudo_counts + shares * (part @ by_word))
    return theta


def _shares(rows: Floats) -> Floats:
    return np.asarray(rows / rows.sum(axis=1, keepdims=True), np.float32)
