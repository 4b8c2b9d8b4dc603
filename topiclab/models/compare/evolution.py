"""Topics fitted to each stage of time on its own, and linked to those of the next."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from topiclab.arrays import Floats, Ints
from topiclab.errors import TopicLabError
from topiclab.models.compare.periods import Periods
from topiclab.models.lda.consensus import fit_final
from topiclab.models.lda.fitting import Learner, most_topics, workers_for
from topiclab.models.topics.view import automatic_names
from topiclab.progress import Progress, silent
from topiclab.text.words.matrix import TermMatrix
from topiclab.translations import translatable

FITTING = translatable("Fitting topics to each stage")
FEWEST_DOCUMENTS = 10
MOST_DOCUMENTS = 20_000
"""A larger stage is fitted on a random sample of this many."""


@dataclass(frozen=True)
class Stage:
    """phi (k x V) is over the whole corpus's words. sizes (k) add up to 1."""

    label: str
    documents: int
    phi: Floats
    sizes: Floats
    names: list[str]


@dataclass(frozen=True)
class Evolution:
    """background (V): the words' shares in the whole corpus."""

    stages: list[Stage]
    background: Floats


def evolve(
    matrix: TermMatrix,
    periods: Periods,
    learner: Learner,
    k: int,
    seed: int = 0,
    progress: Progress = silent,
) -> Evolution:
    """A small stage gets fewer than `k` topics: one for each five documents."""
    if len(periods.labels) < 2:
        raise TopicLabError("All the dates fall in one stage, so there is no change to trace.")
    word_counts, stages = matrix.counts.sum(axis=0), []
    for code, label in enumerate(periods.labels):
        progress(code / len(periods.labels), FITTING)
        inside = np.flatnonzero(periods.codes == code)
        sample = np.sort(np.random.default_rng(seed).permutation(inside)[:MOST_DOCUMENTS])
        part, columns = _part(matrix, sample)
        count = min(k, len(sample) // 5, most_topics(part.counts))
        if count < 2:
            raise TopicLabError(
                "The stage {stage} has {count} documents, too little text for topics of its own."
                " Choose fewer or longer stages, with at least {least} documents each.",
                stage=label,
                count=len(inside),
                least=FEWEST_DOCUMENTS,
            )
        topics = fit_final(learner(part), count, seed, workers_for(part.counts, count))
        phi = np.zeros((count, len(matrix.words)), np.float32)
        phi[:, columns] = topics.phi
        names = automatic_names(topics.phi, part.words, topics.word_counts)
        stages.append(Stage(label, len(inside), phi, topics.sizes, names))
    return Evolution(stages, word_counts / word_counts.sum())


def likeness(phi: Floats, other: Floats, background: Floats) -> Floats:
    """(k x k') the cosine between what sets each topic apart: sqrt(phi) above sqrt(background).

    Words that every topic uses would make all topics alike under the plain cosine.
    """
    first, second = (np.maximum(np.sqrt(p) - np.sqrt(background), 0) for p in (phi, other))
    norms = np.outer(np.linalg.norm(first, axis=1), np.linalg.norm(second, axis=1))
    return np.asarray(first @ second.T / np.maximum(norms, 1e-12))


def links(evolution: Evolution, least: float) -> pd.DataFrame:
    """Columns stage, source, target (all from 0), similarity, and event.

    A topic is linked to its closest in the next stage and in the one before, if they are at least
    `least` alike.
    """
    rows = []
    for stage, (one, following) in enumerate(pairwise(evolution.stages)):
        alike = likeness(one.phi, following.phi, evolution.background)
        closest = (alike == alike.max(axis=0)) | (alike == alike.max(axis=1, keepdims=True))
        linked = closest & (alike >= least)
        for source, target in np.argwhere(linked).tolist():
            splits, merges = linked[source].sum() > 1, linked[:, target].sum() > 1
            event = "split" if splits else "merge" if merges else "continuation"
            rows.append((stage, source, target, alike[source, target], event))
    return pd.DataFrame(rows, columns=["stage", "source", "target", "similarity", "event"])


def _part(matrix: TermMatrix, documents: Ints) -> tuple[TermMatrix, Ints]:
    counts = matrix.counts[documents]
    columns = np.flatnonzero(counts.sum(axis=0))
    words = [matrix.words[column] for column in columns]
    return TermMatrix(counts[:, columns], words, matrix.rows[documents], {}), columns
