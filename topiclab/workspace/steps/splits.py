"""Fitting a topic's documents into parts, by the method of its model."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from topiclab.arrays import Floats, Ints
from topiclab.errors import TopicLabError
from topiclab.models.choose_k.sweep import SweepSettings, sweep
from topiclab.models.lda.fitting import check_k, infer
from topiclab.models.lda.order import Arranged
from topiclab.models.topics.edits import Split
from topiclab.models.topics.result import Topics
from topiclab.models.topics.shares import with_parts
from topiclab.models.topics.view import Division
from topiclab.text.words.matrix import count_known
from topiclab.workspace.steps.bert import BertModel
from topiclab.workspace.steps.methods import method
from topiclab.workspace.steps.text import COPIES, CORPUS, MATRIX, TOKENS
from topiclab.workspace.steps.topics import TOPICS, named_fit
from topiclab.workspace.steps.vectors import VECTORS
from topiclab.workspace.study import Study, digest

FEWEST_DOCUMENTS = 20
MOST_SUGGESTED = 10


@dataclass(frozen=True)
class Parting:
    """The rule that gives any text its part. columns: the model's words that `phi` is over."""

    split: Split
    columns: Ints
    phi: Floats
    alpha: float
    bert: BertModel | None

    def part_of(self, counts: csr_array, vectors: Floats | None) -> Ints:
        """counts: over the model's words. vectors: the texts', under a method that has them."""
        counts = counts[:, self.columns]
        if self.bert and vectors is not None:
            return np.asarray(self.bert.rule.shares(vectors, counts).argmax(axis=1), np.int16)
        return np.asarray(infer(counts, self.phi, self.alpha).argmax(axis=1), np.int16)


@dataclass(frozen=True)
class FittedSplit:
    parting: Parting
    division: Division


def split_key(study: Study, splits: Sequence[Split], last: int) -> str:
    """A split rests on the model, and on the splits that made the topic which it divides."""
    line, wanted = [splits[last]], set(splits[last].topics)
    for split in reversed(splits[:last]):
        if wanted.intersection(split.parts):
            line.append(split)
            wanted.update(split.topics)
    return digest((study.key(TOPICS), line))


def fitted_splits(study: Study, topics: Topics, splits: Sequence[Split]) -> list[FittedSplit]:
    """Each is fitted once, and stored."""
    done: list[FittedSplit] = []
    for place, split in enumerate(splits):
        key = split_key(study, splits, place)
        if (fitted := study.recall("splits", key, FittedSplit)) is None:
            fitted = _fit(study, topics, split, _documents(study, topics, done, split.topics))
            study.remember("splits", key, fitted)
        done.append(fitted)
    return done


def suggested_parts(
    study: Study, topics: Topics, splits: Sequence[Split], whole: tuple[int, ...]
) -> int:
    """The lowest number that the rule for K can defend, since a part can be split again."""
    matrix = _documents(study, topics, fitted_splits(study, topics, splits), whole).without_copies()
    most = int(np.clip(min(matrix.counts.shape) // 10, 2, MOST_SUGGESTED))
    settings = SweepSettings(k_max=most, k_step=1, repeats=2, sample=3000)
    learner = method(study).learner(study, lambda *_: None)
    advice = sweep(matrix, learner, settings, study.settings.seed).recommendation
    if advice.verdict == "none":
        raise TopicLabError(
            "This topic shows no parts: within it, words go together hardly more than by chance."
            " To split it all the same, type a number of parts."
        )
    return advice.k_range[0]


def _documents(
    study: Study, topics: Topics, earlier: Sequence[FittedSplit], whole: tuple[int, ...]
) -> Arranged:
    """Those that the model put in the topic. Corrections never change a split's parts."""
    splits = [each.parting.split for each in earlier]
    shares = with_parts(topics.theta, splits, [each.division.part for each in earlier])
    own = shares[:, np.subtract(whole, 1)].sum(axis=1)
    shares[:, [n - 1 for group in (whole, *(split.topics for split in splits)) for n in group]] = 0
    matrix, texts = study.get(MATRIX), study.get(CORPUS).texts
    inside = np.flatnonzero(np.isin(matrix.rows, topics.rows[own >= shares.max(axis=1)]))
    if len(inside) < FEWEST_DOCUMENTS:
        raise TopicLabError(
            "A split needs at least {least} documents, and this topic has {n}.",
            least=FEWEST_DOCUMENTS,
            n=len(inside),
        )
    own_texts = [texts[row] for row in matrix.rows[inside].tolist()]
    return Arranged.of(matrix.part(inside), study.get(COPIES).groups[inside], own_texts)


def _fit(study: Study, topics: Topics, split: Split, ordered: Arranged) -> FittedSplit:
    check_k(ordered.matrix.counts, len(split.parts))
    parts, rule = named_fit(study.replace(themes=()), ordered, len(split.parts))
    assert parts.resampled is not None and parts.reliability is not None
    columns = pd.Index(topics.words).get_indexer(parts.words)
    parting = Parting(split, columns, parts.phi, parts.alpha, rule)

    counts = count_known(study.get(TOKENS), topics.words, study.settings.filter)[topics.rows]
    part = parting.part_of(counts, study.get(VECTORS).at(topics.rows) if rule else None)
    resampled = np.tile(part, (len(parts.resampled), 1))
    resampled[:, np.searchsorted(topics.rows, parts.rows)] = parts.resampled
    phi = np.full((parts.k, len(topics.words)), 1e-12, np.float32)
    phi[:, columns] = parts.phi
    return FittedSplit(parting, Division(phi, parts.reliability, parts.phrases, part, resampled))
