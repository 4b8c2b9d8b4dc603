"""A consensus in which the first topics are held to the user's themes, and the rest are found."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import linear_sum_assignment

from topiclab.arrays import Floats, Ints
from topiclab.models.bert.clusters import joining
from topiclab.models.bert.space import unit
from topiclab.models.choose_k.criteria import crosstab
from topiclab.models.dask_fits import Workers
from topiclab.models.lda import consensus
from topiclab.models.threads import single_threaded
from topiclab.models.topics.result import Topics
from topiclab.progress import Progress, silent

FITS, ITERATIONS = 48, 8
ANCHOR = 0.5
"""The weight in a theme's centre of the documents that hold its words, beside 1 for its members."""
BONUS = 0.15
"""Added to a document's cosine with a theme whose words it holds."""


def seeded_consensus(
    points: Floats,
    hits: Ints,
    documents: int,
    k: int,
    seed: int,
    workers: Workers,
    progress: Progress = silent,
) -> tuple[Ints, consensus.Resampled]:
    """As `consensus.consensus`. Group t is theme t.

    points (D x d): unit vectors. hits (D x T): how many of each theme's words a document holds.
    """
    themes = hits.shape[1]
    claims = (hits / np.maximum(hits.sum(axis=1, keepdims=True), 1)).astype(np.float32)
    overall = (claims**2).T @ points

    def member(drawn: Ints, count: int, own_seed: int) -> consensus.Predictor:
        # A rare theme's few documents may all have been left out.
        anchors = unit((claims[drawn] ** 2).T @ points[drawn] + 1e-3 * overall)
        centres = _centres(points[drawn], claims[drawn], anchors, k, own_seed)
        return lambda rows: np.eye(k, dtype=np.float16)[
            _nearest(points[rows], claims[rows], centres)
        ]

    fits = consensus.resample(member, documents, k, seed, range(FITS), workers, progress, (1, 1))
    votes = sum(shares[:, :themes].astype(np.float32) for shares in fits.shares)
    groups = np.argmax(votes, axis=1)
    free = np.flatnonzero(FITS - np.sum(votes, axis=1) > np.max(votes, axis=1))
    if len(free) >= k - themes > 0:
        with single_threaded():
            others = [shares[free, themes:] for shares in fits.shares]
            groups[free] = themes + consensus.agreed_groups(
                others, k - themes, seed, by_rarity=True
            )
    return groups, fits


def _centres(points: Floats, claims: Floats, anchors: Floats, k: int, seed: int) -> Floats:
    """Cosine k-means. The free centres start as the clusters that the themes explain least."""
    from topiclab.models.lda.initialisation import ward_kmeans

    themes, centres = len(anchors), anchors
    if k > themes:
        rough = unit(ward_kmeans(points, min(k, len(points)), seed).cluster_centers_)
        taken = linear_sum_assignment(anchors @ rough.T, maximize=True)[1]
        centres = np.vstack([anchors, np.delete(rough, taken, axis=0)])
    for _ in range(ITERATIONS):
        centres = unit(joining(_nearest(points, claims, centres), len(centres)) @ points)
        centres[:themes] = unit(centres[:themes] + ANCHOR * anchors)
    return centres


def _nearest(points: Floats, claims: Floats, centres: Floats) -> Ints:
    cosines = points @ centres.T
    cosines[:, : claims.shape[1]] += BONUS * claims
    return np.asarray(cosines.argmax(axis=1))


def with_themes(topics: Topics, groups: Ints, names: list[str]) -> Topics:
    """Fitting sorts topics by size, so each theme is found again by its documents."""
    table, counted = (
        np.zeros((topics.k, topics.k)),
        crosstab(groups, topics.main_topic[: len(groups)]),
    )
    table[: counted.shape[0], : counted.shape[1]] = counted
    themes = [""] * topics.k
    for name, topic in zip(names, linear_sum_assignment(table, maximize=True)[1], strict=False):
        themes[topic] = name
    return replace(topics, themes=themes)


@dataclass(frozen=True)
class Seeds:
    """The themes that match anything: their names, and their hits (D x T) in a matrix's documents."""

    names: list[str]
    hits: Ints
