"""The LDA model that users read: fitted to all documents, from the consensus of resampled fits."""

from dataclasses import replace
from functools import partial

import numpy as np

from topiclab.arrays import Floats, Ints
from topiclab.models.dask_fits import Workers
from topiclab.models.lda import consensus
from topiclab.models.lda.fitting import (
    ITERATIONS,
    ROUGH,
    LdaFitter,
    LdaSettings,
    fit_lda,
    infer,
    workers_for,
)
from topiclab.models.lda.order import Arranged
from topiclab.models.lda.seeded import Seeds, seeded_consensus, with_themes
from topiclab.models.threads import single_threaded
from topiclab.models.topics.result import Topics, topic_sizes
from topiclab.progress import Progress, silent
from topiclab.text.words.matrix import TermMatrix

WORK = 4e8
"""Entries times (K + 8) that the resampled fits may take together, beyond the fewest."""
CHECKS = 4
"""The resampled fits of an engine that takes no start, and so has no consensus."""
WORDS_A_SWEEP = 4
SEEDED_AXES = 32


def fit_final(
    arranged: Arranged,
    k: int,
    settings: LdaSettings = LdaSettings(),
    seed: int = 0,
    progress: Progress = silent,
    seeds: Seeds | None = None,
    scheduler: str | None = None,
) -> Topics:
    matrix, documents = arranged.matrix, drawn_from(arranged, k)
    counts = matrix.counts[:documents]
    member = partial(_member, matrix, settings)
    workers = Workers(workers_for(counts, 2 * k), scheduler)
    if seeds:
        topics, fits = _seeded(matrix, seeds, documents, k, settings, seed, workers, progress)
    elif settings.engine != "cvb0":
        fits = consensus.resample(
            member, documents, k, seed, range(CHECKS), workers, progress, (1, 1)
        )
        topics = fit_lda(matrix, k, settings, seed)
    else:
        most = int(
            np.clip(WORK / (counts.nnz * (k + 8)), consensus.FEWEST_FITS, consensus.MOST_FITS)
        )
        groups, fits = consensus.consensus(member, documents, k, seed, most, workers, progress)
        with single_threaded():
            topics = _polished(matrix, consensus.pooled_shares(groups, k, fits), settings, seed)
    return arranged.restored(consensus.with_reliability(topics, fits))


def drawn_from(arranged: Arranged, k: int) -> int:
    """How many of the first documents the resampled fits draw from: no copies, if enough remain."""
    enough = arranged.distinct >= 2 * k
    return min(arranged.distinct if enough else len(arranged.matrix.rows), consensus.SAMPLE)


def final_sweeps(lengths: Ints, settings: LdaSettings) -> int:
    """Long documents mix topics, which takes sweeps to sort out. Short ones hold too little to
    correct the consensus, and only wander from it."""
    most = settings.iterations or ITERATIONS["cvb0"]
    return int(min(most, max(2, np.median(lengths) // WORDS_A_SWEEP)))


def _seeded(
    matrix: TermMatrix,
    seeds: Seeds,
    documents: int,
    k: int,
    settings: LdaSettings,
    seed: int,
    workers: Workers,
    progress: Progress,
) -> tuple[Topics, consensus.Resampled]:
    from topiclab.models.lda.initialisation import SemanticSpace

    with single_threaded():
        points = SemanticSpace(matrix.counts).vectors(max(SEEDED_AXES, 3 * k))
        groups, fits = seeded_consensus(points, seeds.hits, documents, k, seed, workers, progress)
        # More sweeps would let a topic wander from its theme.
        held = settings.replace(iterations=2)
        topics = _polished(matrix, consensus.pooled_shares(groups, k, fits), held, seed)
    return with_themes(topics, groups, seeds.names), fits


def _member(
    matrix: TermMatrix, settings: LdaSettings, drawn: Ints, k: int, seed: int
) -> consensus.Predictor:
    part = matrix.part(drawn)
    columns = np.flatnonzero(matrix.counts[drawn].sum(axis=0))
    phi, _ = LdaFitter(part, settings, ROUGH).unsorted(k, seed)
    return lambda rows: infer(matrix.counts[rows][:, columns], phi, settings.alpha, ROUGH)


def _polished(matrix: TermMatrix, shares: Floats, settings: LdaSettings, seed: int) -> Topics:
    """From the first documents' `shares`. All then get theirs as new documents would."""
    counts, first = matrix.counts, len(shares)
    if first < counts.shape[0]:
        rough = (counts[:first].T @ shares).T + settings.eta
        rest = infer(counts[first:], rough / rough.sum(axis=1, keepdims=True), settings.alpha)
        shares = np.vstack([shares, rest])
    sweeps = final_sweeps(counts.sum(axis=1), settings)
    topics = fit_lda(matrix, shares.shape[1], settings.replace(iterations=sweeps), seed, shares)
    theta = infer(counts, topics.phi, settings.alpha)
    order = np.argsort(-topic_sizes(theta, topics.lengths), kind="stable")
    return replace(topics, phi=topics.phi[order], theta=np.take(theta, order, axis=1))
