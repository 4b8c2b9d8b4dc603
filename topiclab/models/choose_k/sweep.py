"""Fitting a range of K on one held-out split, several seeds each, and scoring every model."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

import numpy as np
import pandas as pd
from pydantic import Field

from topiclab.arrays import Floats, Ints
from topiclab.errors import TopicLabError
from topiclab.models.choose_k import criteria
from topiclab.models.choose_k.heldout import HeldOut, hold_out
from topiclab.models.choose_k.neighbours import NEAREST, Neighbours
from topiclab.models.choose_k.recommend import (
    BY_VECTORS,
    BY_WORDS,
    Recommendation,
    recommend,
    score,
    to_refine,
)
from topiclab.models.choose_k.structure import beats_chance
from topiclab.models.dask_fits import Workers
from topiclab.models.lda.fitting import Fitter, Learner, check_k, most_topics, workers_for
from topiclab.models.memo import Memo
from topiclab.models.threads import single_threaded
from topiclab.models.topics.result import top_columns
from topiclab.options import Options
from topiclab.progress import Progress, silent
from topiclab.text.words.matrix import TermMatrix
from topiclab.translations import translatable

SWEEPING = translatable("Fitting and scoring models")
REFINING = translatable("Refining round the best candidates")
SPACE_AXES = 64
"""Of the latent semantic space in which plain LDA's silhouettes are measured."""
LEAST_GAIN, ENOUGH_HELD_OUT = 0.02, 2000
"""With less gain than this at every K, over this many words, topics tell next to nothing."""
REFINEMENTS = (2, 1, 1)
"""How many of the leading candidates each round halves the steps beside."""


class SweepSettings(Options):
    """k_max: 50 if None, or less where the corpus is small.

    k_step: if None, steps that widen with K, refined round the best candidates.
    sample: the most documents that the sweep uses. The final model uses all.
    """

    k_min: int = 2
    k_max: int | None = None
    k_step: int | None = Field(default=None, ge=1)
    repeats: int = Field(default=3, ge=1, le=20)
    held_out: float = Field(default=0.1, gt=0, le=0.5)
    sample: int = Field(default=20_000, ge=100)


@dataclass(frozen=True)
class Fit:
    """What a sweep keeps of one model. `repeat` counts from 1."""

    k: int
    repeat: int
    scores: dict[str, float]
    top_words: list[list[str]]
    sizes: Floats
    main_topic: Ints


@dataclass(frozen=True)
class Curves:
    """table: a row for each `k` and `repeat`, and a column for each criterion."""

    table: pd.DataFrame


@dataclass(frozen=True)
class Sweep:
    """table: as in `Curves`. fits: one for each row of it.

    rows: the positions in the corpus of the fitted documents, which `Fit.main_topic` describes.
    held_out: how many documents were held out.
    modelled: how many there were to choose from; more than the two together if it took a sample.
    weights: those of the criteria in the score; by default, as they were in format 1.
    """

    table: pd.DataFrame
    fits: list[Fit]
    rows: Ints
    held_out: int
    modelled: int
    recommendation: Recommendation
    weights: dict[str, float] = field(
        default_factory=lambda: {"separation": 1.0, "npmi": 0.4, "overlap": -0.8}
    )

    @property
    def ks(self) -> list[int]:
        return sorted({fit.k for fit in self.fits})

    @property
    def sampled(self) -> bool:
        return len(self.rows) + self.held_out < self.modelled

    @property
    def repeats(self) -> int:
        return int(self.table["repeat"].max())

    def typical(self, k: int) -> Fit:
        """The fit of this K that agrees best with the other seeds."""
        return self.fits[self.table[self.table["k"] == k]["stability"].fillna(0).idxmax()]


def k_grid(matrix: TermMatrix, settings: SweepSettings) -> list[int]:
    """The values of K that a sweep fits first."""
    first, last = settings.k_min, settings.k_max
    check_k(matrix.counts, first)
    if last is None:
        supported = min(50, len(matrix.rows) // 8, len(matrix.words) // 8)
        last = min(max(supported, first + 2), most_topics(matrix.counts))
    if last < first:
        raise TopicLabError(
            "The range of K runs from {first} down to {last}. Put the smaller number first.",
            first=first,
            last=last,
        )
    if settings.k_step:
        check_k(matrix.counts, last - (last - first) % settings.k_step)
        return list(range(first, last + 1, settings.k_step))
    check_k(matrix.counts, last)
    ladder = [2]
    while ladder[-1] < last:
        ladder.append(ladder[-1] + max(1, ladder[-1] // 6))
    return sorted({first, last, *(k for k in ladder if first < k < last)})


def sweep(
    matrix: TermMatrix,
    learner: Learner,
    settings: SweepSettings = SweepSettings(),
    seed: int = 0,
    progress: Progress = silent,
    memo: Memo = Memo(),
    scheduler: str | None = None,
) -> Sweep:
    """Each fit depends on its K and seed alone, so the order and the workers change nothing.

    matrix: in a shuffled order, and without near-copies.
    scheduler: the address of a Dask cluster to fit on, instead of this machine's cores.
    """
    grid = k_grid(matrix, settings)
    split = hold_out(matrix, settings.held_out, seed, settings.sample)
    if settings.k_max is None:  # Holding documents out leaves a tiny corpus fewer topics.
        grid = [k for k in grid if k <= most_topics(split.train.counts)] or grid[:1]
    check_k(split.train.counts, grid[-1])
    fitter = learner(split.train)
    weights = BY_WORDS if fitter.points is None else BY_VECTORS
    work = partial(_fit, fitter, _Judges.of(split, fitter.points), seed)
    fits: dict[int, list[Fit]] = {}
    rows: dict[int, list[dict[str, float]]] = {}

    def table() -> pd.DataFrame:
        result = pd.DataFrame([row for k in sorted(rows) for row in rows[k]])
        result.insert(2, "score", score(result, weights))
        return result

    def run(ks: Sequence[int], stage: str) -> None:
        tasks = [(k, repeat + 1) for k in ks for repeat in range(settings.repeats)]
        known = {task: fit for task in tasks if (fit := memo.recall(task, Fit))}
        missing = [task for task in tasks if task not in known]
        fresh = Workers(workers_for(split.train.counts, max(ks)), scheduler).run(work, missing)
        done, total = 0, max(1, sum(_cost(k) for k, _ in missing))
        progress(0, stage)
        for fit in chain(known.values(), fresh):
            if (fit.k, fit.repeat) not in known:
                memo.remember((fit.k, fit.repeat), fit)
                done += _cost(fit.k)
            fits.setdefault(fit.k, []).append(fit)
            if complete := len(fits[fit.k]) == settings.repeats:
                fits[fit.k].sort(key=lambda each: each.repeat)
                rows[fit.k] = _rows(fits[fit.k])
            progress(done / total, stage, Curves(table()) if complete else None)

    run(grid, SWEEPING)
    for leaders in () if settings.k_step else REFINEMENTS:
        if finer := to_refine(table(), leaders):
            run(finer, REFINING)
    ordered = [fit for k in sorted(fits) for fit in fits[k]]
    advice = recommend(table(), _has_structure(matrix, split, table()["gain"].max(), seed))
    held_out, modelled = split.seen.shape[0], len(matrix.rows)
    return Sweep(table(), ordered, split.train.rows, held_out, modelled, advice, weights)


def _has_structure(matrix: TermMatrix, split: HeldOut, gain: float, seed: int) -> bool:
    """A few held-out words can be predicted well by luck, so a small corpus is tested otherwise."""
    if split.unseen.sum() >= ENOUGH_HELD_OUT:
        return gain >= LEAST_GAIN
    with single_threaded():
        return beats_chance(matrix.counts, seed)


def _cost(k: int) -> int:
    """A fit's time, roughly: a fixed part and a part for each topic."""
    return 8 + k


@dataclass(frozen=True)
class _Judges:
    """What all of a sweep's models are scored on."""

    split: HeldOut
    coherence: criteria.Coherence
    neighbours: Neighbours
    points: Floats

    @classmethod
    def of(cls, split: HeldOut, points: Floats | None) -> "_Judges":
        from topiclab.models.lda.initialisation import SemanticSpace

        counts = split.train.counts
        if points is None:
            with single_threaded():
                points = SemanticSpace(counts).vectors(SPACE_AXES)
        neighbours = Neighbours.by_words(counts, max(3, int(NEAREST * counts.shape[0])))
        return cls(split, criteria.Coherence(counts), neighbours, points)


def _fit(fitter: Fitter, judges: _Judges, seed: int, task: tuple[int, int]) -> Fit:
    k, repeat = task
    topics = fitter(k, seed + repeat - 1)
    sizes, top = topics.sizes, top_columns(topics.phi, 10)
    scores = criteria.distances(topics.phi, sizes * topics.lengths.sum() / topics.lengths.max())
    scores |= judges.split.scores(topics.phi, topics.alpha)
    main_topic = topics.main_topic
    scores["separation"] = judges.neighbours.separation(main_topic)
    scores["silhouette"] = criteria.silhouette(judges.points, main_topic)
    scores["perplexity_var"] = scores["perplexity"] / max(scores["variance_js"], 1e-30)
    scores["npmi"] = float(np.mean([judges.coherence.npmi(columns) for columns in top]))
    words = [[topics.words[column] for column in columns] for columns in top]
    return Fit(topics.k, repeat, scores, words, sizes, main_topic.astype(np.int16))


def _rows(fits: Sequence[Fit]) -> list[dict[str, float]]:
    stability = criteria.stability([fit.main_topic for fit in fits])
    return [
        {"k": fit.k, "repeat": fit.repeat, **fit.scores, "stability": agreement}
        for fit, agreement in zip(fits, stability, strict=True)
    ]
